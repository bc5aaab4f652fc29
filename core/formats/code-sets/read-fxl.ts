import { SaxesParser } from "saxes";
import { READ_LIMITS } from "#core/formats/read-limits.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import { type CodeRule, type CodeSet, type Mark, PLAIN_COLOUR } from "#core/survey/codes/code-set.ts";
import type { Note } from "#core/survey/note.ts";

const GEOMETRIES: Record<string, CodeRule["geometry"] | undefined> = {
  PointFeatureDefinition: "point",
  BlockFeatureDefinition: "point",
  LineFeatureDefinition: "line",
  PolygonFeatureDefinition: "area",
};
const CONTROLS: [RegExp, Mark][] = [
  [/^Start(Join\w*)?$/i, "begin"],
  [/^End(Join\w*)?$/i, "end"],
  [/^Close/i, "close"],
  [/^Start\w*Arc/i, "arcStart"],
  [/^End\w*Arc/i, "arcEnd"],
];

/** A colour is AARRGGBB, where an alpha of FE means "by layer". Black and white would each vanish in one theme. */
function colourOf(argb = ""): string | undefined {
  const rgb = /^(?!fe)[0-9a-f]{2}([0-9a-f]{6})$/.exec(argb.toLowerCase())?.[1];
  return rgb && (/^(0{6}|f{6})$/.test(rgb) ? PLAIN_COLOUR : `#${rgb}`);
}

/** Trimble's feature library. Its symbols, line styles and attributes are not taken. */
export function readFxl(text: string): Pick<CodeSet, "rules" | "marks"> & { notes: Note[] } {
  const elements: [name: string, attributes: Record<string, string | undefined>][] = [];
  const parser = new SaxesParser();
  let depth = 0;
  parser.on("doctype", (doctype) => {
    if (doctype.includes("<!ENTITY")) throw new Refusal("xmlEntities");
  });
  parser.on("opentag", ({ name, attributes }) => {
    if (++depth > READ_LIMITS.depth) throw new Refusal("nestedTooDeep", { limit: READ_LIMITS.depth }, parser.line);
    elements.push([name, attributes]);
  });
  parser.on("closetag", () => depth--);
  try {
    parser.write(text.trimStart()).close();
  } catch (error) {
    throw error instanceof Refusal ? error : new Refusal("codeSetDamaged", {}, parser.line);
  }
  const named = (wanted: string) => elements.flatMap(([name, attributes]) => (name === wanted ? [attributes] : []));
  const layerColours = new Map(named("LayerDefinition").map(({ Name, Color }) => [Name, colourOf(Color)]));

  const marks: CodeSet["marks"] = { begin: [], end: [], close: [], arcStart: [], arcEnd: [] };
  const unused: string[] = [];
  for (const { Code = "", Type = "" } of named("ControlCodeDefinition")) {
    const mark = CONTROLS.find(([type]) => type.test(Type))?.[1];
    if (Code) (mark ? marks[mark] : unused).push(mark ? Code : `${Code} (${Type})`);
  }
  const rules = elements.flatMap(([name, { Code: code, Name = "", Layer = "", Color }]) => {
    const geometry = Object.hasOwn(GEOMETRIES, name) && GEOMETRIES[name];
    if (!geometry || !code) return [];
    const colour = colourOf(Color) ?? layerColours.get(Layer) ?? PLAIN_COLOUR;
    return { code, aliases: [], description: Name, layer: Layer === "0" ? "" : Layer, geometry, symbol: null, colour };
  });
  const notes: Note[] = [{ code: "codeLibraryPartly", level: "info" }];
  if (unused.length > 0)
    notes.push({ code: "codeControlsUnused", level: "warning", params: { codes: unused.join(", ") } });
  return { rules, marks, notes };
}
