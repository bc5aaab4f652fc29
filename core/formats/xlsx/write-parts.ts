import { XML_DECLARATION } from "#core/formats/export/xml-text.ts";

const SCHEMAS = "http://schemas.openxmlformats.org";
const RELATIONSHIPS = `${SCHEMAS}/officeDocument/2006/relationships`;
const CONTENT_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml";
export const SPREADSHEET = `${SCHEMAS}/spreadsheetml/2006/main`;

/** Positions in `cellXfs`. A number with n decimals has the style `number + n`. */
export const STYLES = { text: 1, heading: 2, number: 3 };
const MOST_DECIMALS = 20;
const TEXT_FORMAT = 49;
const FIRST_CUSTOM_FORMAT = 164;

function stylesPart(): string {
  const decimals = Array.from({ length: MOST_DECIMALS + 1 }, (_, places) => places);
  const formats = decimals.map((n) => `<numFmt numFmtId="${FIRST_CUSTOM_FORMAT + n}" formatCode="${(0).toFixed(n)}"/>`);
  const style = (format: number, font = 0) =>
    `<xf numFmtId="${format}" fontId="${font}" fillId="0" borderId="0" xfId="0" applyNumberFormat="1" applyFont="1"/>`;
  const styles = [
    style(0),
    style(TEXT_FORMAT),
    style(TEXT_FORMAT, 1),
    ...decimals.map((n) => style(FIRST_CUSTOM_FORMAT + n)),
  ];
  const font = '<sz val="11"/><name val="Calibri"/>';
  return [
    `<styleSheet xmlns="${SPREADSHEET}"><numFmts count="${formats.length}">${formats.join("")}</numFmts>`,
    `<fonts count="2"><font>${font}</font><font><b/>${font}</font></fonts>`,
    '<fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>',
    '<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>',
    '<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>',
    `<cellXfs count="${styles.length}">${styles.join("")}</cellXfs>`,
    '<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>',
  ].join("");
}

function relationshipsPart(targets: [type: string, path: string][]): string {
  const entries = targets.map(
    ([type, path], i) => `<Relationship Id="rId${i + 1}" Type="${RELATIONSHIPS}/${type}" Target="${path}"/>`,
  );
  return `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${entries.join("")}</Relationships>`;
}

/** Within `xl/`. */
export function sheetPath(index: number): string {
  return `worksheets/sheet${index + 1}.xml`;
}

/** Every part of a workbook but its sheets, by path (ECMA-376). */
export function workbookParts(sheetNames: string[]): [path: string, xml: string][] {
  const override = (path: string, type: string) =>
    `<Override PartName="/xl/${path}" ContentType="${CONTENT_TYPE}.${type}+xml"/>`;
  const types = [
    '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>',
    '<Default Extension="xml" ContentType="application/xml"/>',
    override("workbook.xml", "sheet.main"),
    override("styles.xml", "styles"),
    ...sheetNames.map((_, i) => override(sheetPath(i), "worksheet")),
  ];
  const sheets = sheetNames.map((name, i) => `<sheet name="${name}" sheetId="${i + 1}" r:id="rId${i + 1}"/>`);
  const sheetTargets = sheetNames.map((_, i): [string, string] => ["worksheet", sheetPath(i)]);
  return Object.entries({
    "[Content_Types].xml": `<Types xmlns="${SCHEMAS}/package/2006/content-types">${types.join("")}</Types>`,
    "_rels/.rels": relationshipsPart([["officeDocument", "xl/workbook.xml"]]),
    "xl/workbook.xml": `<workbook xmlns="${SPREADSHEET}" xmlns:r="${RELATIONSHIPS}"><sheets>${sheets.join("")}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": relationshipsPart([...sheetTargets, ["styles", "styles.xml"]]),
    "xl/styles.xml": stylesPart(),
  }).map(([path, xml]) => [path, XML_DECLARATION + xml]);
}
