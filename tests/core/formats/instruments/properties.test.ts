import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { observationsOf } from "#core/survey/quality/observations.ts";
import { GSI, JOBXML, MRK, NMEA, ODM, POS, read, RW5, SOUNDINGS } from "./support.ts";

const FILES = Object.entries({
  "a.nmea": NMEA,
  "a.pos": POS,
  "a.mrk": MRK,
  "a.gsi": GSI,
  "a.rw5": RW5,
  "a.jxl": JOBXML,
  "gcp_list.txt": ODM,
  "soundings.csv": SOUNDINGS,
});
const RUNS = { seed: 5, numRuns: 150 };
const positionsOf = ({ layers }) => layers.flatMap(({ features }) => features.map(({ path }) => path));

describe.each(FILES)("%s", (name, text) => {
  it("never gives a position that the whole file does not, wherever it is cut", async () => {
    const whole = positionsOf(await read(name, text));
    const alsoRight = name === "a.rw5" ? ["114.3 30.5 25"] : [];
    const cut = fc.asyncProperty(fc.integer({ min: 1, max: text.length }), async (length) => {
      const got = positionsOf(
        await read(name, text.slice(0, length), { settings: name.endsWith("txt") ? { format: "odm" } : {} }),
      );
      // A cut may cost a point its height.
      expect(
        got.filter((path) => ![...whole, ...alsoRight].some((known) => `${known} `.startsWith(`${path} `))),
      ).toEqual([]);
    });
    await fc.assert(cut, RUNS);
  });

  it("is read or refused, whatever is altered", async () => {
    const piece = fc.oneof(
      fc.string({ unit: "binary", maxLength: 3 }),
      fc.constantFrom("", "\n", ",", "-", "9".repeat(400), "1e999"),
    );
    const changes = fc.array(fc.tuple(fc.nat(text.length), fc.nat(6), piece), { minLength: 1, maxLength: 5 });
    const altered = fc.asyncProperty(changes, async (list) => {
      const content = list.reduce((sum, [at, cut, put]) => sum.slice(0, at) + put + sum.slice(at + cut), text);
      const { layers, refusal } = await read(name, content);
      expect(layers.length > 0).toBe(refusal === undefined);
      for (const { table } of layers) expect([...table.north, ...table.east].every(Number.isFinite)).toBe(true);
    });
    await fc.assert(altered, RUNS);
  });

  it.each([" ", "1", ",", "$GPGGA,", "% ", "\r"])("gets through a long run of %j", async (filler) => {
    const { review } = await read(name, text + filler.repeat(300_000 / filler.length));
    expect(review.report.kept > 0 || review.refusal !== null).toBe(true);
  });

  it("reads the same with a byte order mark and other line ends", async () => {
    const changed = `\ufeff${text.replaceAll(/\r?\n/g, text.includes("\r") ? "\n" : "\r\n")}\n\n`;
    expect((await read(name, changed)).points).toEqual((await read(name, text)).points);
  });
});

it.each(FILES.filter(([name]) => /nmea|pos|mrk|rw5|jxl/.test(name)))(
  "gives the verdict the quality in %s",
  async (name, text) => {
    const { solution, horizontalRms, verticalRms, times } = observationsOf((await read(name, text)).table, 1);
    expect([solution[0] > 0, horizontalRms[0], verticalRms[0]]).toEqual([true, 0.015, 0.031]);
    expect(Math.floor(times.milliseconds[0] / 1000) * 1000).toBe(Date.UTC(2024, 4, 17, 3, 15, 20));
  },
);
