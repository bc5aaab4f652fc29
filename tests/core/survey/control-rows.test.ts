import { expect, it } from "vitest";
import { readControlHeader } from "#core/formats/pairs/control-header.ts";
import { systemByCode } from "#core/geodesy/catalogue.ts";
import { BLANK_ROW, readControlRows, rowOfPoint, withPasted, withPoints } from "#core/survey/control-rows.ts";

const habits = { notation: "degrees", decimalComma: false } as const;
const system = systemByCode(4547);
const CP1 = { name: "CP1", north: 3362400.12345, east: 541200.5, height: null };

it("keeps every digit through unlocking and saving", () => {
  expect(rowOfPoint(CP1)).toEqual({ name: "CP1", north: "3362400.12345", east: "541200.500", height: "" });
  expect(readControlRows({ system, rows: [rowOfPoint(CP1), BLANK_ROW] }, habits).points).toEqual([CP1]);
});

const paste = (text, field = "name") =>
  withPasted({ system, rows: [BLANK_ROW] }, text, { at: 0, field: field as never }, readControlHeader);

it.each([
  "A\t1,5\t2\t3\r\nB\t4\t5\t6\r\n",
  "Name\tEasting\tNorthing\tElevation\nA\t2\t1.5\t3\nB\t5\t4\t6",
  "A,1.5,2,3\nB,4,5,6",
  "Имя;X;Y;H\nA;1,5;2;3\nB;4;5;6",
  "A  1.5 2 3\nB  4 5 6",
])("takes rows pasted as %j", (text) => {
  expect(readControlRows(paste(text), habits).points).toEqual([
    { name: "A", north: 1.5, east: 2, height: 3 },
    { name: "B", north: 4, east: 5, height: 6 },
  ]);
});

it("keeps a pasted column whole, and marks a name used twice", () => {
  expect(paste("3 362 400,1\n3 362 500,2", "north").rows[1]).toEqual({ ...BLANK_ROW, north: "3 362 500,2" });
  expect(readControlRows(paste("A\t1\t2\n a\t4\t"), habits).problems).toEqual([
    {},
    { name: "namedTwice", east: "empty" },
  ]);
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
