import { expect, it } from "vitest";
import { systemByCode } from "#core/geodesy/catalogue.ts";
import { BLANK_ROW, readControlRows, rowOfPoint, withPasted, withPoints } from "#core/survey/control-rows.ts";

const habits = { notation: "degrees", decimalComma: false } as const;
const system = systemByCode(4547);
const CP1 = { name: "CP1", north: 3362400.12345, east: 541200.5, height: null };

it("keeps every digit through unlocking and saving", () => {
  expect(rowOfPoint(CP1)).toEqual({ name: "CP1", north: "3362400.12345", east: "541200.500", height: "" });
  expect(readControlRows({ system, rows: [rowOfPoint(CP1), BLANK_ROW] }, habits).points).toEqual([CP1]);
});

it("takes rows from a spreadsheet, and marks a header and a name used twice", () => {
  const pasted = withPasted({ system, rows: [BLANK_ROW] }, "Name\tN\tE\r\nA\t1,5\t2\t3\r\n a\t4\t\r\n", 0, "name");
  const { points, problems } = readControlRows(pasted, habits);
  expect(points[1]).toEqual({ name: "A", north: 1.5, east: 2, height: 3 });
  expect(problems).toEqual([{ north: "notNumber", east: "notNumber" }, {}, { name: "namedTwice", east: "empty" }]);
});

it("converts points into the system of a list that has some, and refuses those of no known relation", () => {
  const list = { system, rows: [rowOfPoint(CP1)] };
  // The same meridian, with zone 38 before the easting.
  const points = [{ name: "CP2", north: 3362500, east: 38_541_300, height: null }];
  expect(withPoints(list, { system: systemByCode(4526), points }).rows[1]).toMatchObject({ east: "541300.000" });
  expect(() => withPoints(list, { system: null, points })).toThrow(
    expect.objectContaining({ code: "controlNotConvertible" }),
  );
});
