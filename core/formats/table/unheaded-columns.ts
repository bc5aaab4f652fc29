import type { Note } from "#core/survey/note.ts";
import type { ColumnRole } from "#core/survey/read-settings.ts";
import type { Profile } from "./guess-pair.ts";
import type { Heading } from "./headings.ts";
import { GREATEST_HEIGHT } from "./other-columns.ts";
import { excerpt } from "./rows.ts";

/** How a format lays out a table that has no header. */
export interface Custom {
  /** The column of the easting, which the northing follows. */
  eastFirstAt?: number;
  nameAt?: number;
  codeAt?: number;
}

/**
 * Gives the height, the name and the code that no heading gave, by their places around the coordinates, which
 * start at `first`. It asks wherever another column would do as well, unless the format's `custom` settles it.
 */
export function guessOtherColumns(
  columns: ColumnRole[],
  first: number,
  profiles: Profile[],
  headings: Heading[],
  custom: Custom,
): { notes: Note[]; questions: Note[] } {
  const isCustomary = first === custom.eastFirstAt;
  const free = () => [...columns.keys()].filter((at) => columns[at] === "attribute");
  const assign = (role: ColumnRole, column = -1) => {
    const isOpen = !columns.includes(role) && free().includes(column);
    if (isOpen) columns[column] = role;
    return isOpen;
  };

  const third = profiles[first + 2];
  const mayBeHeight = (at: number) => !headings[at]?.otherQuantity;
  const guessedHeight =
    third && (third.numeric || !third.filled) && mayBeHeight(first + 2) && assign("height", first + 2);
  if (isCustomary) assign("code", custom.codeAt);
  // In `1,101,north,east,height,TREE` the words are the code, and the first column only counts the rows.
  const wordsAfter = free().find((at) => at > first && profiles[at]!.filled && !profiles[at]!.numeric);
  const counts = profiles[0]!.counting || profiles[0]!.cells.join() === "1";
  const isNumbered = first === 2 && counts && wordsAfter && profiles[1]!.filled && !profiles[1]!.fractional;
  const guessedName = (isNumbered && assign("name", 1)) || assign("name", first > 0 ? 0 : custom.nameAt);
  const codes = free().filter((at) => !profiles[at]!.fractional && !(isNumbered && at === 0));
  const guessedCode = assign("code", profiles[codes[0] ?? -1]?.numeric ? (wordsAfter ?? codes[0]) : codes[0]);

  const [notes, questions]: [Note[], Note[]] = [[], []];
  if (isCustomary) return { notes, questions };
  const describe = (at: number) => ({ column: at + 1, value: excerpt(profiles[at]!.cells[0] ?? "") });
  const lengths = free().filter(
    (at) => mayBeHeight(at) && profiles[at]!.fractional && profiles[at]!.magnitude <= GREATEST_HEIGHT,
  );
  // Numbers that come after the code are the quality of the fix.
  const isBeforeText = (at: number) => profiles.slice(first, at).every(({ numeric, filled }) => numeric || !filled);
  const rival = guessedHeight ? lengths.find(isBeforeText) : undefined;
  if (rival !== undefined)
    questions.push({ code: "heightGuessed", level: "warning", params: { ...describe(rival), taken: first + 3 } });
  else if (!columns.includes("height") && lengths[0] !== undefined)
    questions.push({ code: "heightNotFound", level: "warning", params: describe(lengths[0]) });

  const texts = free().filter((at) => profiles[at]!.filled && !profiles[at]!.fractional);
  const [name, code] = [columns.indexOf("name") + 1, columns.indexOf("code") + 1];
  if ((guessedName || guessedCode) && texts[0] !== undefined) {
    const params = { name: name || "—", code: code || "—", ...describe(texts[0]) };
    (texts[0] < first ? questions : notes).push({ code: "nameAndCodeGuessed", level: "warning", params });
  }
  return { notes, questions };
}
