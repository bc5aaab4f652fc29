import { expect, test } from "vitest";
import { readCell, spellingOf } from "#core/survey/table/read-cell.ts";

const read = (typed, type, spelling = { decimalComma: false }) =>
  Object.values(readCell(typed, { type, choices: ["Sound", "Гнилой"] }, spelling))[0];

test.each([
  ["12.50", "12.50"],
  ["12,5", "12.5"],
  [" −0,125 ", "-0.125"],
  ["+,5", "0.5"],
  ["１２。５", "12.5"],
  ["1\u00a0234,5", "1234.5"],
  ["1,234.50", "1234.50"],
  ["1.234,5", "1234.5"],
  ["1,234,567", "1234567"],
  ["1.234", "1.234"],
  ["1,5E-07", "1.5e-07"],
  ["1,234", "commaUnclear"],
  ["1,234,5", "notNumber"],
  ["12 34", "notNumber"],
  ["10²", "notNumber"],
  ["0x10", "notNumber"],
  ["1e999", "notNumber"],
  ["-", "notNumber"],
  ["  ", ""],
])("the number %j is %j", (typed, stored) => expect(read(typed, "number")).toBe(stored));

test.each([
  ...[
    "2024-05-03",
    "2024/5/3",
    "2024.5.3",
    "20240503",
    "2024年5月3日",
    "２０２４－０５－０３",
    "03.05.2024",
    "3.5.2024 г.",
    "3 мая 2024 года",
    "3rd May 2024",
    "03-MAY-2024",
    "May 3, 2024",
  ].map((typed) => [typed, "2024-05-03"]),
  ["25/12/2024", "2024-12-25"],
  ["12/25/2024", "2024-12-25"],
  ["5/5/2024", "2024-05-05"],
  ["29.02.2024 9:05", "2024-02-29T09:05"],
  ["12/25/2024 12:30:15 AM", "2024-12-25T00:30:15"],
  ["2024-05-03T10:20:30.5+0800", "2024-05-03T10:20:30.5+08:00"],
  ["03/05/2024", "dateUnclear"],
  ["24.05.03", "shortYear"],
  ["29.02.2023", "noSuchDay"],
  ["2024-13-01", "noSuchDay"],
  ["2024-05-03 24:00", "noSuchDay"],
  ["45415", "notDate"],
  ["3 marble 2024", "notDate"],
])("the date %j is %j", (typed, stored) => expect(read(typed, "date")).toBe(stored));

test("a choice is taken in any letter case, and nothing else is", () => {
  expect([" sound", "ГНИЛОЙ", "Soun"].map((typed) => read(typed, "choice"))).toEqual(["Sound", "Гнилой", "notChoice"]);
});

test("plain cells of one source settle its unclear ones, unless they disagree", () => {
  expect(read("21,537", "number", spellingOf(["21,537", "9,5"], false))).toBe("21.537");
  expect(read("21,537", "number", spellingOf([], true))).toBe("21.537");
  expect(read("03/05/2024", "date", spellingOf(["25/12/2024"], false))).toBe("2024-05-03");
  expect(read("03/05/2024", "date", spellingOf(["12/25/2024"], false))).toBe("2024-03-05");
  expect(read("03/05/2024", "date", spellingOf(["12/25/2024", "25/12/2024"], false))).toBe("dateUnclear");
});
