import { cellAt, excerpt, isComment, type Row } from "#core/formats/table/rows.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import { codeKey, type CodeRule, PLAIN_COLOUR } from "#core/survey/codes/code-set.ts";
import type { Note } from "#core/survey/note.ts";
import { SYMBOL_NAMES } from "#core/survey/symbols.ts";

const HEADINGS = {
  code: /^((field|feature|point)?codes?|编码|代码|地物编码|简码|(полевой)?код(точки|объекта)?)$/,
  aliases: /^(alias(es)?|synonyms?|别名|синонимы?|псевдонимы?)$/,
  description: /^(desc(ription)?|name|meaning|描述|说明|名称|地物名称|описание|наименование|название)$/,
  layer: /^((cad)?layer(name)?|图层(名称?)?|слой)$/,
  geometry: /^((geometry|feature|entity)?type|geometry|shape|(几何|地物)?类型|几何|геометрия|тип(геометрии|объекта)?)$/,
  symbol: /^(symbol|block|符号|(условный)?знак|символ)$/,
  colour: /^(colou?r|颜色|цвет)$/,
} satisfies Record<keyof CodeRule, RegExp>;
type Field = keyof typeof HEADINGS;

const GEOMETRIES = {
  point: /^(points?|spot|pt|p|点(状)?|точка|точечный)?$/,
  line: /^((poly)?lines?|linestring|l|线(状)?|(поли)?линия|линейный)$/,
  area: /^(areas?|polygons?|a|面(状)?|площадь|площадной|полигон|контур)$/,
} satisfies Record<CodeRule["geometry"], RegExp>;

/** AutoCAD's colours 1 to 8 by number and by name. Its white and black are a grey that shows on either ground. */
const COLOURS: [RegExp, string][] = [
  [/^(1|red|红色?|красный)$/, "#ff0000"],
  [/^(2|yellow|黄色?|ж[её]лтый)$/, "#ffff00"],
  [/^(3|green|绿色?|зел[её]ный)$/, "#00ff00"],
  [/^(4|cyan|青色?|голубой)$/, "#00ffff"],
  [/^(5|blue|蓝色?|синий)$/, "#0000ff"],
  [/^(6|magenta|洋红色?|пурпурный)$/, "#ff00ff"],
  [/^(7|8|white|black|gr[ae]y|[白黑灰]色?|белый|ч[её]рный|серый)?$/, PLAIN_COLOUR],
];

const folded = (cell: string) =>
  codeKey(cell)
    .toLowerCase()
    .replaceAll(/[\s_.:*-]/g, "");
const matching = <Key extends string>(patterns: Record<Key, RegExp>, cell: string) =>
  (Object.keys(patterns) as Key[]).find((key) => patterns[key].test(folded(cell)));

function colourOf(cell: string): string | undefined {
  const [, hex] = /^#?([0-9a-f]{6})$/.exec(folded(cell)) ?? [];
  return hex ? `#${hex}` : COLOURS.find(([name]) => name.test(folded(cell)))?.[1];
}

/** The header is the first row that names a code column, whatever lies above it. */
export const headerOf = (rows: Row[]) =>
  rows.find(({ cells }) => cells.some((cell) => matching(HEADINGS, cell) === "code"));

export function rulesOfTable(rows: Row[]): { rules: CodeRule[]; notes: Note[] } {
  const header = headerOf(rows);
  if (!header) throw new Refusal("codeTableNoHeader");
  const fields = header.cells.map((cell) => matching(HEADINGS, cell));
  const notes: Note[] = [];
  const unused = header.cells.filter(
    (cell, column) => cell && (!fields[column] || fields.indexOf(fields[column]) < column),
  );
  if (unused.length > 0)
    notes.push({ code: "codeColumnsUnused", level: "info", params: { columns: excerpt(unused.join(", ")) } });

  const body = rows.filter(({ line, cells }) => line > header.line && cells.some(Boolean) && !isComment(cells));
  const rules = body.flatMap(({ line, cells }) => {
    const cell = (field: Field) => cellAt(cells, fields.indexOf(field));
    const note = (code: string, level: Note["level"], value: string): [] => {
      notes.push({ code, level, line, params: { value: excerpt(value) } });
      return [];
    };
    if (cells.join() === header.cells.join()) return [];
    if (!cell("code")) return note("codeRowNoCode", "skipped", cells.join(" "));
    const geometry = matching(GEOMETRIES, cell("geometry"));
    if (!geometry) return note("codeRowGeometry", "skipped", cell("geometry"));

    const symbol = SYMBOL_NAMES.find((name) => name === folded(cell("symbol"))) ?? null;
    if (!symbol && cell("symbol")) note("codeRowSymbol", "warning", cell("symbol"));
    const colour = colourOf(cell("colour"));
    if (!colour) note("codeRowColour", "warning", cell("colour"));
    return {
      code: cell("code"),
      aliases: splitWords(cell("aliases")),
      description: cell("description"),
      layer: cell("layer"),
      geometry,
      symbol,
      colour: colour ?? PLAIN_COLOUR,
    };
  });
  return { rules, notes };
}

export const splitWords = (text: string): string[] => text.split(/[,;|，；、]/).flatMap((word) => word.trim() || []);
