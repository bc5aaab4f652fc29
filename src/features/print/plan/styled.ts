import { WGS84 } from "#core/geodesy/known-systems.ts";
import type { CodeRule } from "#core/survey/codes/code-set.ts";
import type { Space } from "#core/survey/drawing/space.ts";
import type { FeatureTable } from "#core/survey/features.ts";
import { type Appearance, PAPER, stylerOf } from "#core/survey/style/appearance.ts";
import { classesOf } from "#core/survey/style/classes.ts";
import type { LayerStyle } from "#core/survey/style/layer-style.ts";
import type { Paint, PlanLayer, Sample } from "./features.ts";
import type { LegendRow } from "./legend.ts";

/** A layer as plain data, which can be sent to a worker. */
export interface StoredLayer {
  name: string;
  table: FeatureTable;
  space: Space;
  style: LayerStyle;
  /** A byte per row: zero for those that are filtered out. */
  shown: Uint8Array | null;
  /** The column that colours it, and what the legend calls each class. */
  classes: { column: string; names: string[] } | null;
  rules: CodeRule[];
  /** For the groups that the product named, and not the user. */
  groupNames?: Record<string, string>;
  /** The colours of its picture, and what each stands for. Null for features, whose groups are listed. */
  key: { colour: string; text: string }[] | null;
}

/** In millimetres. */
const USUAL_WEIGHT = 0.25;
const HAIRLINE = 0.09;
const REACH = { symbol: 1.2, point: 0.4 };

const naturalOrder = new Intl.Collator("en", { numeric: true });
const byText = (a: LegendRow, b: LegendRow) => naturalOrder.compare(a.text, b.text);

/** A fence is better shown by its line than by the shots along it, or by its caption. */
const tellingOf = ({ shape }: Sample) => (shape === "text" ? 0 : shape === "point" ? 1 : 2);

const patchOf = (colour: string): Sample => ({
  shape: "area",
  paint: { colour, fill: colour, outlined: false, weight: HAIRLINE, reach: 0, group: "" },
  count: 0,
});

/** The layer under the same style as on the map, with pen widths in place of pixels. */
export function styled({ name, table, space, style, shown, classes, rules, groupNames, key }: StoredLayer): PlanLayer {
  const { appearanceAt, labelAt } = stylerOf(table, style, space, PAPER);
  const classIndexes = classesOf(table, style.colouring, space)?.indexes;
  const opacity = style.opacity ?? 1;
  const faded = (colour: string) =>
    colour.slice(0, 7) +
    Math.round(Number.parseInt(colour.slice(7) || "ff", 16) * opacity)
      .toString(16)
      .padStart(2, "0");
  const paints = new Map<Appearance, Paint>();

  function paintOf(row: number): Paint | null {
    const appearance = shown?.[row] === 0 ? null : appearanceAt(row);
    if (!appearance) return null;
    if (!paints.has(appearance)) {
      const { colour, fill, unoutlined, weight, dashes, symbol, group } = appearance;
      paints.set(appearance, {
        colour: faded(colour),
        fill: fill ? faded(fill) : undefined,
        outlined: !unoutlined,
        weight: Math.max(weight ?? USUAL_WEIGHT, HAIRLINE),
        dashes,
        symbol,
        reach: symbol ? REACH.symbol : REACH.point,
        group: group ? (groupNames?.[group] ?? group) : "",
        colourClass: classIndexes?.[row],
      });
    }
    return paints.get(appearance)!;
  }

  /** A row for each colour class, or else for each group, and then one for each symbol. */
  function legendOf(samples: Sample[]): LegendRow[] {
    const rowsBy = (nameOf: (paint: Paint) => string, among: Sample[]) =>
      [...new Map(among.map((sample) => [nameOf(sample.paint), sample]))].map(([text, sample]) => ({ text, sample }));
    const best = samples.toSorted((a, b) => tellingOf(a) - tellingOf(b) || a.count - b.count);
    const isSymbol = ({ shape, paint }: Sample) => shape === "point" && paint.symbol !== undefined;
    const symbols = rowsBy(({ group, symbol }) => {
      const meant = rules.filter((rule) => rule.symbol === symbol && (rule.layer || rule.code) === group);
      return meant.map(({ description, code }) => description || code).join(", ") || group;
    }, best.filter(isSymbol)).sort(byText);

    if (samples.length === 0) return [];
    if (key)
      return [
        { text: name, sample: best.at(-1) },
        ...key.map(({ colour, text }) => ({ text, sample: patchOf(colour) })),
      ];
    if (classes) {
      const plain = best.map((sample) => ({ ...sample, paint: { ...sample.paint, symbol: undefined, reach: 0.8 } }));
      const rows = rowsBy(({ colourClass }) => classes.names[colourClass!]!, plain);
      const inked = symbols.map((row) => ({
        ...row,
        sample: { ...row.sample, paint: { ...row.sample.paint, colour: PAPER.ink } },
      }));
      rows.sort((a, b) => a.sample.paint.colourClass! - b.sample.paint.colourClass!);
      return [{ text: `${name} · ${classes.column}` }, ...rows, ...inked];
    }
    const groups = rowsBy(
      ({ group }) => group,
      best.filter((sample) => !isSymbol(sample)),
    ).sort(byText);
    const own = [...groups, ...symbols].find(({ text }) => !text);
    return [{ text: name, sample: own?.sample }, ...[...groups, ...symbols].filter(({ text }) => text)];
  }

  return {
    table,
    system: space.system ?? (space.geographic ? WGS84 : null),
    opacity,
    paintOf,
    labelOf: labelAt,
    legendOf,
  };
}
