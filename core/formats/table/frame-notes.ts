import type { WrittenUnit } from "#core/formats/reader.ts";
import type { Note } from "#core/survey/note.ts";
import type { ColumnRole } from "#core/survey/read-settings.ts";
import { type Frame, holdsMeasures, isColumnNumbering } from "./frame.ts";
import type { Profile } from "./guess-pair.ts";
import { isKnownHeading, readHeading } from "./headings.ts";
import { commonest, excerpt, filledWidth, isComment } from "./rows.ts";

/** Says what was passed over above the table. A line with numbers in it may have been a point, so it is quoted. */
export function titleNotes({ titles }: Pick<Frame, "titles">): Note[] {
  const [first] = titles;
  if (!first) return [];
  const withNumbers = titles.filter((row) => holdsMeasures(row) && !isComment(row.cells) && !isColumnNumbering(row));
  return [
    { code: "titleLines", level: "info", params: { count: titles.length }, line: first.line },
    ...withNumbers.slice(0, 10).map(({ cells, line }): Note => {
      return { code: "titleWithNumbers", level: "warning", params: { text: excerpt(cells.join(" ")) }, line };
    }),
  ];
}

/** From a line such as "Units: US survey feet". */
export function unitInTitles({ titles }: Pick<Frame, "titles">): WrittenUnit | undefined {
  const statements = titles.map(({ cells }) => /(?:\bunits?\b|单位|единиц\p{L}*)(.{0,30})/iu.exec(cells.join(" ")));
  const unitOf = (statement = "") => {
    const { unit, words } = readHeading(statement);
    // 单位 also means "organization", and a title may give the unit of errors or of chainage.
    return words !== "" && /.metre$/.test(unit ?? "") ? undefined : unit;
  };
  return statements.map((statement) => unitOf(statement?.[1])).find(Boolean);
}

/** Asks when the header and the rows disagree in a way that would put every value under the wrong heading. */
export function frameDoubts(
  { header, body }: Frame,
  columns: ColumnRole[],
  profiles: Profile[],
  delimiter: string | undefined,
): Note[] {
  if (!header || delimiter === undefined) return [];
  const named = filledWidth(header.cells);
  const found = commonest(body.filter(holdsMeasures).map(({ cells }) => filledWidth(cells))) ?? named;
  const lastNumber = columns.findLastIndex((role) => !["name", "code", "attribute"].includes(role));

  const numbersSpill = found > header.cells.length && profiles[lastNumber + 1]?.numeric;
  const headingSplit = delimiter === " " && found < named && !header.cells.slice(0, lastNumber).every(isKnownHeading);
  const headingMissing = found < named && lastNumber >= found && !body.some(({ cells }) => cells.length > lastNumber);
  const firstIsCoordinate = columns[0] === "name" && profiles[0]!.fractional;
  if (!numbersSpill && !headingSplit && !(headingMissing && firstIsCoordinate)) return [];
  return [{ code: "headerWidthDiffers", level: "warning", params: { named, found }, line: header.line }];
}
