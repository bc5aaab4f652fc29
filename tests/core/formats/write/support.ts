import iconv from "iconv-lite";
import Papa from "papaparse";
import { SaxesParser } from "saxes";
import { exportLayers } from "#core/formats/export-layers.ts";
import { parseSystem } from "#core/geodesy/parse-system.ts";
import { FeatureTableBuilder } from "#core/survey/feature-table-builder.ts";
import { sqlite } from "#server/platform/sqlite-files.ts";

const encodeText = (text, encoding) => iconv.encode(text, encoding);

const decimalsOf = (digits) => digits.split(".")[1]?.length ?? 0;

/** Rows are `[name, code, north, east, height, ...attributes]`, with numbers spelt as a file has them. */
export function layerOf(rows, system = null, { name = "Site", attributes = [], ...more } = {}) {
  const builder = new FeatureTableBuilder(attributes);
  for (const [point, code, north, east, height, ...values] of rows) {
    const numbers = [Number(north), Number(east), height === "" ? NaN : Number(height)];
    builder.addPoint(point, code, ...numbers, ...[north, east, height].map(decimalsOf), values);
  }
  const parsed = typeof system === "string" ? parseSystem(system) : system;
  const coordinates = parsed?.kind === "geographic" ? "geographic" : "grid";
  return { name, table: builder.finish(), coordinates, system: parsed, ...more };
}

export async function exported(format, layers, { system, ...more } = {}) {
  const chunks = [];
  const { count, notes } = await exportLayers({
    format,
    layers,
    system: typeof system === "string" ? parseSystem(system) : system,
    language: "en-US",
    sink: { write: async (bytes) => void chunks.push(Buffer.from(bytes)) },
    encodeText,
    sqlite,
    ...more,
  });
  const bytes = Buffer.concat(chunks);
  const note = (code) => notes.find((each) => each.code === code)?.params;
  return { count, notes, note, codes: notes.map(({ code }) => code), bytes, text: bytes.toString() };
}

export const csvRows = (text, delimiter = ",") => Papa.parse(text, { delimiter, skipEmptyLines: true }).data;

/** Throws on XML that is not well formed. */
export function xmlTree(text) {
  const parser = new SaxesParser();
  const open = [{ children: [], text: "" }];
  parser.on("opentag", ({ name, attributes }) => {
    const element = { name, attributes, children: [], text: "" };
    open.at(-1).children.push(element);
    open.push(element);
  });
  parser.on("text", (value) => (open.at(-1).text += value));
  parser.on("closetag", () => open.pop());
  parser.write(text).close();
  return open[0];
}

export const elementsOf = (parent, name) =>
  parent.children.flatMap((child) => (child.name === name ? [child] : elementsOf(child, name)));

/** Whatever lies between two groups of code 0, as its type and its values by group code. */
export function dxfRecords(text) {
  const lines = text.split("\r\n");
  const records = [];
  for (let i = 0; i + 1 < lines.length; i += 2) {
    if (!/^\d+$/.test(lines[i])) throw new Error(`Line ${i + 1} is not a group code: ${lines[i]}`);
    if (lines[i] === "0") records.push({ type: lines[i + 1] });
    else records.at(-1)[lines[i]] = lines[i + 1];
  }
  return records;
}

/** In EPSG:4547. */
export const AWKWARD_ROWS = [
  ["001", "TREE", "4543984.8819", "502087.72065", "21.500", "0.010", "007"],
  ["=1+1", "<b>", "4543990.000", "502090.10", "-3.250", "-5", "@SUM(A1)"],
  ["控制点1", "道路", "4543995", "502095", "", "", 'a "b", c'],
  ["Репер №2", "", "4544000.5", "502100.5", "0.000", "1E5", "two\nlines"],
];
export const awkwardLayer = () => layerOf(AWKWARD_ROWS, "EPSG:4547", { attributes: ["RMS", "备注"] });
