import { type Stated, statedSystem } from "#core/formats/vector/stated-system.ts";
import { labelOf } from "#core/formats/vector/text.ts";
import { WGS84 } from "#core/geodesy/known-systems.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import type { ColumnType } from "#core/survey/columns.ts";
import type { VectorLayer } from "#core/formats/vector-reader.ts";
import type { Transform } from "./read-objects.ts";

/** MapInfo's names in lower case, without `Windows` or `CodePage`. */
const CHARSETS = new Map([
  ["latin1", "1252"],
  ["latin2", "1250"],
  ["cyrillic", "1251"],
  ["greek", "1253"],
  ["turkish", "1254"],
  ["hebrew", "1255"],
  ["arabic", "1256"],
  ["balticrim", "1257"],
  ["vietnamese", "1258"],
  ["thai", "874"],
  ["simpchinese", "936"],
  ["tradchinese", "950"],
  ["japanese", "932"],
  ["korean", "949"],
]);
const UNIT_HINTS = new Map<string, VectorLayer["unitHint"]>([
  ["mm", "millimetre"],
  ["cm", "centimetre"],
  ["in", "inch"],
]);

/** "Neutral" says nothing. */
export function charsetIn(start: string): string | undefined {
  const name = /^\s*charset\s+"(?:windows|codepage)?([^"]*)"/im.exec(start)?.[1]?.toLowerCase();
  return labelOf(CHARSETS.get(name ?? "") ?? name?.replace(/^iso8859_/, "iso-8859-"));
}

/** With no clause, or no datum in it, the numbers are degrees on a datum that is not named. */
async function systemOf(clause: string | undefined): Promise<Stated & Pick<VectorLayer, "unitHint">> {
  if (!clause || /^coordsys earth(?: projection 1 ?, ?0)?(?: bounds.*)?$/i.test(clause))
    return { system: WGS84, isAssumed: true };
  if (/^coordsys (?:nonearth|layout)/i.test(clause))
    return { unitHint: UNIT_HINTS.get(/units "(\w+)"/i.exec(clause)?.[1] ?? "") };
  return statedSystem(clause);
}

function columnOf(line: string): { name: string; type: ColumnType; kind: string } {
  const [, name = line, written = ""] = /^("[^"]*"|\S+)\s+([a-z]+)/i.exec(line) ?? [];
  const kind = written.toLowerCase();
  const type = /^(?:integer|smallint|largeint|decimal|float)$/.test(kind)
    ? "number"
    : kind.startsWith("date")
      ? "date"
      : "text";
  return { name: name.replaceAll('"', ""), type, kind };
}

export async function readHeader(text: string) {
  if (!/^\s*(?:version|charset|delimiter|coordsys|columns)\s/i.test(text.slice(0, 1000)))
    throw new Refusal("notThisFormat", { format: "MapInfo MIF" });
  const data = /^[ \t]*data[ \t]*\r?$/im.exec(text);
  const head = text.slice(0, data?.index);
  const columns = /^[ \t]*columns[ \t]+(\d+)/im.exec(head);
  if (!data) throw new Refusal("textCutShort");
  const clauses = head.slice(0, columns?.index);
  const lines = columns
    ? head
        .slice(columns.index + columns[0].length)
        .split(/[\r\n]+/)
        .map((line) => line.trim())
        .filter(Boolean)
    : [];
  if (lines.length !== Number(columns?.[1] ?? 0)) throw new Refusal("mifUnexpected", { text: columns![0].trim() });

  const clause = (word: string) =>
    clauses
      .split(/^(?=[ \t]*(?:version|charset|delimiter|unique|index|coordsys|transform)\b)/im)
      .map((each) => each.trim())
      .find((each) => each.toLowerCase().startsWith(word));
  const factors = clause("transform")
    ?.slice("transform".length)
    .trim()
    .split(/[\s,]+/)
    .map(Number) ?? [1, 1, 0, 0];
  if (factors.length !== 4 || !factors.every(Number.isFinite))
    throw new Refusal("mifUnexpected", { text: "Transform" });
  return {
    dataStart: data.index + data[0].length,
    columns: lines.map(columnOf),
    delimiter: /"(\\t|[^"])"/.exec(clause("delimiter") ?? "")?.[1]?.replace("\\t", "\t") ?? "\t",
    // A multiplier of zero stands for one.
    transform: [factors[0] || 1, factors[1] || 1, factors[2], factors[3]] as Transform,
    stated: await systemOf(clause("coordsys")?.replaceAll(/\s+/g, " ")),
  };
}
