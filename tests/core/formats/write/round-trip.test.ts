import fc from "fast-check";
import { expect, test } from "vitest";
import { readImport } from "#core/formats/import-files.ts";
import { featuresOf } from "#tests/core/survey/support.ts";
import { exported, layerOf } from "./support.ts";

const SETTINGS = { seed: 20_380, numRuns: 150 };

const digits = (min, max, mostDecimals) =>
  fc
    .tuple(
      fc.integer({ min, max }),
      fc.string({ unit: fc.constantFrom(..."0123456789".split("")), maxLength: mostDecimals }),
    )
    .map(([whole, fraction]) => (fraction ? `${whole}.${fraction}` : `${whole}`));

const PLAIN = ["P", "0", "01", "1E5", "-5", "=1+1", "+", "-", "@", "<b>", "&", "点", "Репер", " "];
const PUNCTUATION = ["1.5", ",", ";", '"', "'", "\n", "\t", "|", "，", "#1", "😀"];
/** An import trims its cells. */
const textOf = (pieces) => fc.array(fc.constantFrom(...pieces), { maxLength: 4 }).map((some) => some.join("").trim());

const PLACES = [
  ["4526", digits(3_380_000, 3_390_000, 5), digits(38_500_000, 38_510_000, 5)],
  ["2264", digits(700_000, 710_000, 4), digits(2_100_000, 2_110_000, 4)],
  ["4326", digits(-34, -33, 10), digits(-71, -70, 10)],
];

const surveys = (places, text, attributes) =>
  fc.constantFrom(...places).chain(([system, north, east]) => {
    const row = fc.tuple(
      text,
      text,
      north,
      east,
      fc.oneof(digits(-50, 900, 4), fc.constant("")),
      ...attributes.map(() => text),
    );
    return fc.array(row, { minLength: 1, maxLength: 8 }).map((rows) => ({ rows, system, attributes }));
  });

async function expectRoundTrip(format, fileName, { rows, system, attributes }, options, settings = {}) {
  const layer = layerOf(rows, system, { attributes });
  const { bytes } = await exported(format, [layer], options);
  const source = {
    name: fileName,
    size: bytes.length,
    read: async (offset, length) => bytes.subarray(offset, offset + length),
    async *stream() {
      yield bytes;
    },
  };
  const { review, layers } = await readImport({ sources: [source], settings, system: layer.system });
  expect(review.refusal).toBeNull();
  expect(featuresOf(layers[0].table).map(comparable)).toEqual(featuresOf(layer.table).map(comparable));
}

/** A missing height has no decimals to speak of. */
function comparable({ name, code, attributes, vertices: [{ north, east, height, decimals }] }) {
  return { name, code, attributes, north, east, height, decimals: decimals.slice(0, height === null ? 2 : 3) };
}

const language = fc.constantFrom("en-US", "zh-CN", "ru-RU");
const anyText = textOf([...PLAIN, ...PUNCTUATION]);
/** A workbook is read like a CSV that Excel saved again, so the apostrophe before a formula is taken off. */
const workbookText = anyText.filter((text) => !/^'+[=+\-@\t]/.test(text));

test.each([
  ["csv", anyText],
  ["xlsx", workbookText],
])("%s comes back as it went out, with no settings", async (format, text) => {
  const tables = surveys(PLACES, text, ["RMS", "备注"]);
  await fc.assert(
    fc.asyncProperty(tables, language, (survey, language) =>
      expectRoundTrip(format, `a.${format}`, survey, { language }),
    ),
    SETTINGS,
  );
});

test("a custom format reads what it wrote", async () => {
  const layouts = fc.record({
    columns: fc.shuffledSubarray(["name", "north", "east", "height", "code"], { minLength: 5 }),
    delimiter: fc.constantFrom(",", ";", "\t", " ", "|"),
    decimalMark: fc.constantFrom(".", ","),
    encoding: fc.constantFrom("utf-8", "utf-16le", "gb18030"),
  });
  const grids = surveys(PLACES.slice(0, 2), anyText, []);
  await fc.assert(
    fc.asyncProperty(grids, layouts, (survey, layout) => expectRoundTrip("csv", "a.txt", survey, { layout }, layout)),
    SETTINGS,
  );
});

test("CASS comes back as it went out", async () => {
  await fc.assert(
    fc.asyncProperty(surveys(PLACES.slice(0, 1), textOf(PLAIN), []), (survey) =>
      expectRoundTrip("cass", "a.dat", survey, {}, { encoding: "gbk" }),
    ),
    SETTINGS,
  );
});
