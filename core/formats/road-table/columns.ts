import { cellAt, type Row } from "#core/formats/table/rows.ts";
import { type Header, SECOND } from "./header.ts";

const HAND = /^(?:l|r|lt|rt|left|right|c?cw|[+-]?1|0|[左右].?|(?:в|на)?(?:лев|прав)\p{L}*|[лп])$/iu;
const PLUS = /(?:^|\s)(?:\+|плюс)$/iu;
const MINUTES = /(?:[分′'’]|min\p{L}*\.?|мин\p{L}*\.?)\)?$/iu;
const SECONDS = /(?:[秒″"”]|''|sec\p{L}*\.?|сек\p{L}*\.?)\)?$/iu;

const valuesOf = (rows: Row[], column: number) => rows.map(({ cells }) => cellAt(cells, column)).filter(Boolean);

/** Settles the columns whose meaning shows only in their cells. */
export function withCellsSeen(header: Header, rows: Row[]): Header {
  const [columns, texts] = [new Map(header.columns), [...header.texts]];
  const rename = (from: string, to: string) => columns.set(to, columns.get(from)!).delete(from);
  for (const [field, second] of Object.entries(SECOND[header.table] ?? {})) {
    // A heading that is merged over two columns is stored in the first alone.
    const next = (columns.get(field)?.[0] ?? NaN) + 1;
    if (texts[next] !== "" || columns.has(second) || !valuesOf(rows, next).some((text) => /\d/.test(text))) continue;
    columns.set(second, [next]);
    texts[next] = texts[next - 1]!;
  }
  if (columns.has("direction")) {
    const meant = valuesOf(rows, columns.get("direction")![0]!).every((text) => HAND.test(text)) ? "turn" : "azimuth";
    if (columns.has(meant)) columns.delete("direction");
    else rename("direction", meant);
  }
  // With a value for each curve, it is where the curves start, and not the road.
  const starts = columns.has("startStation") ? valuesOf(rows, columns.get("startStation")![0]!) : [];
  const isRoadsOwn = starts.length === 1 && valuesOf(rows.slice(0, 1), columns.get("startStation")![0]!).length === 1;
  if (isRoadsOwn && !columns.has("station")) rename("startStation", "station");
  columns.delete("startStation");
  return { ...header, columns, texts };
}

/** The columns that one value is spread over: a picket and its plus, or degrees, minutes and seconds. */
export function spanOf({ texts }: Header, field: string, column: number): number[] {
  const [next = "", third = ""] = texts.slice(column + 1);
  if (field === "azimuth" && MINUTES.test(next))
    return [column, column + 1, ...(SECONDS.test(third) ? [column + 2] : [])];
  return PLUS.test(next) ? [column, column + 1] : [column];
}

/** What follows from the columns that are read, or has no bearing on them. */
const HARMLESS = new RegExp(
  [
    "remark|note|comment|descr|code|external|ordinate|chord|delta|defl|distance|straight|bearing|azimuth|grade|speed",
    "superelev|elev|height|tangent$|^(?:no|n|#|№|e|z|h|k|[tc]s|s[ct]|p[ct]|mc|zh|hy|qz|yh|hz|zy|yz|[нк]?пк|[нк]к+|ск|[бд])$",
    "备注|说明|序号|外距|校正|切曲差|转角|偏角|间距|直线|方位|切线|坡|高程|超高|加宽|中点",
    "примеч|биссектр|домер|угол|угла|расстоян|прям|румб|азимут|уклон|тангенс|вираж|уширен|отметк|круговойкривой",
  ].join("|"),
  "u",
);

/** The headings of the columns of numbers that were not understood. Any of them may be a spiral or a radius. */
export function unknownColumns(header: Header, rows: Row[]): string[] {
  const { table, columns, texts } = header;
  const used = [...columns].flatMap(([field, all]) =>
    (field === "name" || (field === "radius" && table === "profile") ? all : all.slice(0, 1)).flatMap((column) =>
      spanOf(header, field, column),
    ),
  );
  // A station or an angle can be no spiral, though an angle can be a degree of curve.
  const isSize = (text: string) =>
    /[1-9]/.test(text) && !/\d\+\d/.test(text) && !(/[°度]/.test(text) && columns.has("radius"));
  return texts.flatMap((text, column) => {
    const key = text.toLowerCase().replaceAll(/[([（].*?[)\]）]|, ?\p{L}+$|[^\p{L}#№]/gu, "");
    if (used.includes(column) || HARMLESS.test(key) || !valuesOf(rows, column).some(isSize)) return [];
    return text.replaceAll(/\s+/g, " ") || `#${column + 1}`;
  });
}
