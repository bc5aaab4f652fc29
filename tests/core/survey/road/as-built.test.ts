import { expect, it } from "vitest";
import { asBuiltCsv, asBuiltReport } from "#core/formats/reports/as-built-report.ts";
import { systemByCode } from "#core/geodesy/catalogue.ts";
import { withUnit } from "#core/geodesy/definition.ts";
import { checkAsBuilt } from "#core/survey/road/as-built.ts";
import { csvRows, layerOf } from "#tests/core/formats/write/support.ts";
import { withProfile } from "./support.ts";

const system = systemByCode(4547);
const design = withProfile(
  [
    { station: 0, elevation: 50 },
    { station: 1000, elevation: 60 },
  ],
  {
    system,
    templates: [{ fill: 2, cut: 1, parts: [{ width: 4, slope: -2 }] }],
  },
);
const criteria = { above: 0.01, below: 0.02, reach: 10 };
const check = (rows, own = system, more = {}) =>
  checkAsBuilt(
    design,
    { table: layerOf(rows, null, { attributes: ["QC"] }).table, system: own, geographic: false },
    { ...criteria, ...more },
    {},
  );

const ROWS = [
  ["high", "", "1200", "5003", "51.951", ""],
  ["just", "", "1100", "4998", "50.970", ""],
  ["=low<b>", "", "1300", "5000", "52.979", ""],
  ["bank", "", "1400", "5006", "55.920", ""],
  ["toe", "", "1500", "4992", "52.900", ""],
  ["flat", "", "1600", "5001", "", ""],
  ["far", "", "1700", "5011", "57", ""],
  ["past", "", "2001", "5000", "60", ""],
  ["blunder", "", "1050", "5000", "99", "rejected"],
];

it("gives each point its station, offset and cut or fill, and leaves out a rejected one", () => {
  const { shots, counts, notes } = check(ROWS);
  expect(
    shots.map(({ name, along, offset, difference, outcome, basis }) => [
      name,
      along,
      offset,
      difference && Number(difference.toFixed(6)) + 0,
      outcome,
      basis,
    ]),
  ).toEqual([
    ["just", 100, -2, 0.01, "within", "section"],
    ["high", 200, 3, 0.011, "cut", "section"],
    ["=low<b>", 300, 0, -0.021, "fill", "section"],
    ["bank", 400, 6, 0, "within", "cut"],
    ["toe", 500, -8, -0.02, "within", "fill"],
    ["flat", 600, 1, null, "unjudged", "section"],
    ["far", 700, 11, null, "away", "tooFar"],
    ["past", NaN, NaN, null, "away", "offEnd"],
  ]);
  expect(counts).toEqual({ cut: 1, fill: 1, within: 3, unjudged: 1, away: 2 });
  expect(notes.map(({ code }) => code)).toEqual(["road.tally.unlevelled", "road.tally.rejected"]);
  expect(check(ROWS, system, { from: { value: 150 }, to: { value: 250 } }).counts).toMatchObject({ cut: 1, away: 7 });
});

it("brings points in feet into the road's metres, heights too", () => {
  const inFeet = [1200, 5003, 51.951].map((metres) => (metres / 0.3048).toFixed(5));
  const [shot] = check([["P", "", ...inFeet, ""]], withUnit(system, "foot")).shots;
  expect([shot.along, shot.offset, shot.difference]).toEqual([200, 3, 0.011].map((value) => expect.closeTo(value, 5)));
});

it("keeps a point's name as text in both reports", () => {
  const order = { design, result: check(ROWS), criteria, depth: 0, say: (key) => key };
  expect(csvRows(asBuiltCsv(order))[3].slice(0, 12)).toEqual([
    "'=low<b>",
    "",
    "outcome.fill",
    "basis.section",
    "0+300.000",
    "0.000",
    "1300.000",
    "5000.000",
    "52.979",
    "53.000",
    "",
    "0.021",
  ]);
  const page = asBuiltReport(order, { language: "en-US", road: "<i>", layer: "", madeAt: "", remarks: [] });
  expect([page.includes("=low&#60;b&#62;"), page.includes("<i>")]).toEqual([true, false]);
});
