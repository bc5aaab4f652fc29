import fc from "fast-check";
import { expect, it } from "vitest";
import { fixture, refusalOf } from "./support.ts";

it.each(["plane-1.2.las", "plane-1.2.laz", "lzw-alpha.tif", "jpeg-mask.tif", "heights.tif"])(
  "gives a refusal or a layer that can be stored for %s with any byte altered",
  async (name) => {
    const anyPlace = fc.noBias(fc.nat(fixture(name).length - 1));
    const outcomes = new Set<string>();
    for (const [at, byte] of fc.sample(fc.tuple(anyPlace, fc.constantFrom(0, 1, 127, 255)), {
      seed: 7,
      numRuns: 100,
    })) {
      const outcome = await refusalOf({ [name]: fixture(name).fill(byte, at, at + 1) }).catch(String);
      // Our own stored form being refused is a fault too.
      if (/Error|packDamaged/.test(outcome ?? "")) outcomes.add(`${byte} at ${at}: ${outcome}`);
    }
    expect([...outcomes]).toEqual([]);
  },
);

it("refuses LZW with a code that stands for nothing yet", async () => {
  const bytes = fixture("lzw-alpha.tif");
  // After the code that clears the table, 300 where there are 258 at most.
  bytes.set([0x80, 0x4b, 0x25, 0x80], bytes.indexOf(Buffer.of(0x80, 0), 400));
  expect(await refusalOf({ "a.tif": bytes })).toBe("fileDamaged");
});

it.each([
  ["plane-1.2.las", 138, 127],
  ["heights.tif", 239, 127],
  ["lzw-alpha.tif", 38, 0],
])("refuses %s with an impossible size in its header", async (name, at, byte) => {
  expect(await refusalOf({ [name]: fixture(name).fill(byte, at, at + 1) })).toBe("fileDamaged");
});
