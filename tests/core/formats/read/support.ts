import { strToU8, zipSync } from "fflate";
import iconv from "iconv-lite";
import { readImport } from "#core/formats/import-files.ts";
import { parseSystem } from "#core/geodesy/parse-system.ts";
import { featureAt } from "#core/survey/feature-table.ts";

export const GRID = "EPSG:4547";
/** Around the three points, whose degrees are those of the field files. */
export const SITE = [114.29, 30.49, 114.31, 30.51];

const ROWS = [
  { p: "P1", n: "3375600.250", e: "528400.125", z: "21.500", d: "CL", b: "30.50019217", l: "114.29583788" },
  { p: "P2", n: "3375607.798", e: "528411.378", z: "21.637", d: "EP", b: "30.500259988", l: "114.295955305" },
  { p: "P3", n: "3375616.180", e: "528422.631", z: "21.774", d: "BLDG", b: "30.500335329", l: "114.296072753" },
];
export const POSITIONS = [
  [3375600.25, 528400.125, 21.5],
  [3375607.798, 528411.378, 21.637],
  [3375616.18, 528422.631, 21.774],
];

/** The three points, each written by `line`. */
export const lines = (line, ending = "\r\n") => ROWS.map((row, nth) => line(row, nth) + ending).join("");
export const PNEZD = lines(({ p, n, e, z, d }) => `${p},${n},${e},${z},${d}`);
export const HEADER = "Point,Northing,Easting,Elevation,Description\r\n";
export const comma = (text) => text.replaceAll(".", ",");

export function sourceOf(content, { name = "points.csv", encoding = "utf8", chunkBytes = Infinity } = {}) {
  const bytes = typeof content === "string" ? iconv.encode(content, encoding) : content;
  return {
    name,
    size: bytes.length,
    read: async (offset, length) => bytes.subarray(offset, offset + length),
    async *stream() {
      for (let at = 0; at < bytes.length; at += chunkBytes) yield bytes.subarray(at, at + chunkBytes);
    },
  };
}

export function requestOf(content, options = {}) {
  const { crs, settings = {}, project, footprint, elsewhere } = options;
  return {
    sources: [sourceOf(content, options)],
    settings,
    system: typeof crs === "string" ? parseSystem(crs) : crs,
    project: { system: project ? parseSystem(project) : null, sites: [footprint, elsewhere].filter(Boolean) },
  };
}

const label = ({ code, line }) => (line ? `${code}@${line}` : code);

export async function read(content, options = {}) {
  const { review, layers } = await readImport(requestOf(content, options));
  const table = layers[0]?.table;
  const features = Array.from({ length: table?.count ?? 0 }, (_, row) => featureAt(table, row));
  return {
    review,
    features,
    positions: features.map(({ vertices: [{ north, east, height }] }) => [north, east, height]),
    names: features.map(({ name }) => name),
    codes: features.map(({ code }) => code),
    questions: review.questions.map(({ code }) => code),
    fixes: review.fixes.map(({ note }) => note.code),
    notes: review.report.notes.map(label),
    skipped: review.report.notes.filter(({ level }) => level === "skipped").map(label),
    refusal: review.refusal?.code,
  };
}

function cellXml(value, place) {
  if (value === null) return "";
  if (typeof value === "number") return `<c r="${place}"><v>${value}</v></c>`;
  if (typeof value === "string") return `<c r="${place}" t="inlineStr"><is><t>${value}</t></is></c>`;
  return `<c r="${place}"${value.xml}</c>`;
}

/** A cell is a number, a text, null, or `{ xml }` with what follows its address. Style 1 is a date. */
export function workbook(sheets, hidden: string[] = []) {
  const main = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"';
  const relations = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
  const names = Object.keys(sheets);
  const each = (xml) => names.map(xml).join("");
  const rowXml = (row, at) =>
    `<row r="${at + 1}">${row.map((value, column) => cellXml(value, String.fromCharCode(65 + column) + (at + 1))).join("")}</row>`;
  const parts = {
    "xl/workbook.xml": `<workbook ${main} xmlns:r="${relations}"><sheets>${each(
      (name, at) =>
        `<sheet name="${name}" sheetId="${at + 1}" state="${hidden.includes(name) ? "hidden" : "visible"}" r:id="r${at}"/>`,
    )}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">${each(
      (_, at) => `<Relationship Id="r${at}" Type="${relations}/worksheet" Target="worksheets/sheet${at}.xml"/>`,
    )}<Relationship Id="s" Type="${relations}/styles" Target="styles.xml"/></Relationships>`,
    "xl/styles.xml": `<styleSheet ${main}><cellXfs count="2"><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs></styleSheet>`,
  };
  for (const [at, name] of names.entries())
    parts[`xl/worksheets/sheet${at}.xml`] =
      `<worksheet ${main}><sheetData>${sheets[name].map(rowXml).join("")}</sheetData></worksheet>`;
  return zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)])));
}
