import { expect, test } from "vitest";
import { writtenDigits } from "#core/survey/digits.ts";
import { COMPUTED } from "#core/survey/features.ts";

test.each([
  "21.500",
  "38528400.125",
  "0.0000001",
  "-0.000",
  "7",
  "-67.43280641243774",
  "3375600.100000000000",
  "0.1000000000000000000",
])("%s is written as it was read", (written) =>
  expect(writtenDigits(Number(written), written.split(".")[1]?.length ?? 0, 4)).toBe(written),
);

test("a computed number takes the caller's places, and no sign when it rounds to zero", () => {
  expect([writtenDigits(1 / 3, COMPUTED, 4), writtenDigits(-1e-9, COMPUTED, 4)]).toEqual(["0.3333", "0.0000"]);
});

test("a missing number is empty, not zero", () => expect(writtenDigits(NaN, 3, 3)).toBe(""));
