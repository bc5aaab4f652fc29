import { kindOf } from "#core/formats/export/geometry.ts";
import { Tally } from "#core/formats/export/tally.ts";
import { createNamer } from "#core/formats/export/unique-names.ts";
import type { PlotLabel } from "#core/survey/plot.ts";
import type { OutputLayer } from "#core/formats/writer.ts";
import { lookAt } from "#core/survey/feature-table.ts";
import type { Note } from "#core/survey/note.ts";
import { isHidden } from "#core/survey/style/groups.ts";
import { bulkReader } from "#core/survey/text-column.ts";
import { type CadColour, cadColour, INK } from "./write-colours.ts";

/** Features, and each kind of their labels, on a layer that can be frozen by itself. */
export interface CadLayer {
  name: string;
  colour: CadColour;
  labels: Partial<Record<PlotLabel, string>>;
}

export interface LayerPlan {
  table: { name: string; colour: CadColour; off?: boolean; unplotted?: boolean }[];
  /** For each of the export's layers, the CAD layer of each row. */
  layerAt: ((row: number) => CadLayer)[];
  notes: Note[];
}

interface Wanted {
  title: string;
  isGroup: boolean;
  off: boolean;
  unplotted: boolean;
  /** How many features have each. */
  colours: Map<string, number>;
  labels: Set<PlotLabel>;
  planned?: CadLayer;
}

const UNCODED = "POINTS";
/** Free-text descriptions would otherwise make layers by the hundred thousand, which no CAD program opens. */
const MOST_CODES = 2000;
const MOST_GROUPS = 20_000;
/** AutoCAD allows 255, and the suffixes need room. */
const LONGEST_NAME = 200;
/** Renamed layers, which a client will ask about by name. */
const MOST_LISTED = 50;
const COLOURS = [7, 1, 3, 5, 6, 4, 30, 200, 92, 14, 150, 42];
const SUFFIXES: Record<PlotLabel, string> = { name: "NAME", code: "CODE", height: "ELEV" };

function legalName(code: string): string {
  const legal = code.replace(/[<>/\\":;?*|=`,^\p{Cc}]/gu, "_").trim();
  return Array.from(legal).slice(0, LONGEST_NAME).join("").trim() || "_";
}

/** A feature goes on its group's layer, else its code's, else POINTS or, if it is no point, one named as its own layer. */
export function planLayers(layers: OutputLayer[], labelsAt: (nth: number, row: number) => PlotLabel[]): LayerPlan {
  const wanted = new Map<string, Wanted>();
  const overflow = new Tally("exportDxfTooManyCodes");
  let [codes, groups] = [0, 0];
  const owners = layers.map(({ table, name, hiddenGroups }, nth) => {
    const [codeAt, hidden] = [bulkReader(table.codes), new Set(hiddenGroups)];
    return Array.from({ length: table.count }, (_, row) => {
      const { group, colour, unplotted = false } = lookAt(table, row);
      let title = group || codeAt(row);
      if (title && !wanted.has(title) && (group ? ++groups > MOST_GROUPS : ++codes > MOST_CODES)) {
        overflow.add(title);
        title = "";
      } else if (!title && kindOf(table, row) !== "point") title = name;
      if (!wanted.has(title))
        wanted.set(title, {
          title,
          isGroup: !!group,
          off: true,
          unplotted: true,
          colours: new Map(),
          labels: new Set(),
        });
      const owner = wanted.get(title)!;
      owner.off &&= isHidden(group, hidden);
      // A namesake from another drawing, or a surveyed code, must not vanish from the plot.
      owner.unplotted &&= unplotted;
      if (colour) owner.colours.set(colour, (owner.colours.get(colour) ?? 0) + 1);
      for (const label of labelsAt(nth, row)) owner.labels.add(label);
      return owner;
    });
  });

  // AutoCAD never plots Defpoints, so only a drawing's own layer may be called that. Legal names choose first.
  const all = [...wanted.values()];
  const nameFor = createNamer(
    all.some(({ title, isGroup }) => isGroup && /^defpoints$/i.test(title)) ? [] : ["Defpoints"],
  );
  const rank = ({ title }: Wanted) => (title ? Number(legalName(title) !== title) : 2);
  const renamed = new Tally("exportDxfLayersRenamed", "info", MOST_LISTED);
  all
    .sort((a, b) => rank(a) - rank(b))
    .forEach((each, i) => {
      const name = nameFor(each.title ? legalName(each.title) : UNCODED);
      if (each.title && name !== each.title) renamed.add(`${each.title} → ${name}`);
      const [commonest] = [...each.colours].sort((a, b) => b[1] - a[1]);
      const usual = each.isGroup ? INK : { index: COLOURS[i % COLOURS.length]! };
      each.planned = { name, colour: commonest ? cadColour(commonest[0]) : usual, labels: {} };
    });
  const table = all.flatMap(({ planned, labels, off, unplotted }): LayerPlan["table"] => {
    const { name, colour } = planned!;
    for (const label of labels) planned!.labels[label] = nameFor(`${name}-${SUFFIXES[label]}`);
    return [name, ...Object.values(planned!.labels)].map((each) => ({ name: each, colour, off, unplotted }));
  });
  return {
    // Every drawing has a layer 0.
    table: table.some(({ name }) => name === "0") ? table : [{ name: "0", colour: INK }, ...table],
    layerAt: owners.map((own) => (row) => own[row]!.planned!),
    notes: [...renamed.notes(), ...overflow.notes({ limit: MOST_CODES, layer: wanted.get("")?.planned!.name ?? "" })],
  };
}
