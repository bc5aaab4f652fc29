import { expect, it } from "vitest";
import { groupedCode, plainCode } from "#core/contract/invitation-code.ts";

it.each([
  ["as shown", "AB2C-KM7X-9QRT"],
  ["in small letters with spaces", " ab2c km7x 9qrt\n"],
  ["with a word processor's dashes", "AB2C–KM7X—9QRT."],
  ["in full width", "ＡＢ２Ｃ－ＫＭ７Ｘ－９ＱＲＴ"],
  ["with Cyrillic look-alikes", "ав2с-КМ7Х-9QRт"],
  ["as its link", "https://survey.example.test/join/AB2C-KM7X-9QRT?language=ru-RU"],
])("reads a code typed %s", (_, typed) => {
  expect(plainCode(typed)).toBe("AB2CKM7X9QRT");
});

it("shows a code in fours", () => {
  expect(groupedCode("AB2CKM7X9QRT")).toBe("AB2C-KM7X-9QRT");
});
