import { expect, it } from "vitest";
import { failsCheckDigit, groupedIccid, isIccid, plainIccid } from "#core/contract/iccid.ts";

it.each([
  ["8944 5001 0219 8304 826", "8944500102198304826"],
  [" 89445-00102–19830\u00a04826\u200b\n", "8944500102198304826"],
  ["8944500102198304826f", "8944500102198304826"],
  ["８９８６　００ｂ１　１９１２　３４５６　７８９０", "898600B1191234567890"],
  ["8986 0117 8510 2345 678n", "8986011785102345678N"],
  ["8986 0412 1018 7012 345F", "8986041210187012345F"],
  ["897010112345678901", "897010112345678901"],
])("reads %j", (typed, plain) => {
  expect([plainIccid(typed), isIccid(plain)]).toEqual([plain, true]);
});

it.each([
  ["an IMEI", "356938035643809"],
  ["another start", "9944500102198304826"],
  ["a Chinese one that is short", "898600B11912345678"],
  ["a Chinese one that is long", "898600B11912345678901"],
  ["letters O for an operator's zeros", "8986OOB1191234567890"],
  ["a Cyrillic letter", "898600В1191234567890"],
  ["a letter outside China", "89445001021983A4826"],
  ["a spreadsheet's rounding", "8.94450E+18"],
])("refuses %s", (_, typed) => {
  expect(isIccid(plainIccid(typed))).toBe(false);
});

it("doubts any one wrong digit, but never a Chinese card", () => {
  // 8, 9 and then zeros: the doubled 9 counts 9, and 8 + 9 + 3 is 20.
  const right = "8900000000000000003";
  const slips = Array.from(right, (digit, at) => right.slice(0, at) + ((Number(digit) + 1) % 10) + right.slice(at + 1));
  expect(slips.filter((slip) => !failsCheckDigit(slip))).toEqual([]);
  // With twenty digits it is the 8 that is doubled: 7 + 9 + 4.
  const sound = [right, "89000000000000000004", "89860000000000000000", "89860000000000000001"];
  expect(sound.filter(failsCheckDigit)).toEqual([]);
});

it("groups in fours", () => {
  expect(groupedIccid("898600B1191234567890")).toBe("8986 00B1 1912 3456 7890");
});
