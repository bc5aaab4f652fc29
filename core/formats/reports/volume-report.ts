import type { TextParams } from "#core/geodesy/refusal.ts";
import type { LengthUnit } from "#core/geodesy/system.ts";
import { METRES_PER_UNIT } from "#core/geodesy/units.ts";
import type { VolumeRecord } from "#core/survey/bulk/manifest.ts";
import type { Quantity } from "#core/survey/surface/quantities.ts";
import { markup, tableMarkup } from "./markup.ts";
import { reportPage } from "./page.ts";
import { spreadsheetText } from "./spreadsheet.ts";

/** Gives the text of `notes.terrain.<key>`. */
export type Say = (key: string, params?: TextParams) => string;

const FEET_IN_A_CUBIC_YARD = 27;

/** Earth is reckoned in cubic yards where lengths are in feet. */
export function volumeUnitOf(unit: LengthUnit | null): { mark: string; factor: number } {
  return !unit || unit === "metre"
    ? { mark: unit ? "m³" : "³", factor: 1 }
    : { mark: "yd³", factor: 1 / FEET_IN_A_CUBIC_YARD };
}

const SUMMED = ["cut", "fill", "area", "cutArea", "fillArea", "wholeArea"] as const;

export const totalOf = (quantities: Quantity[], name = ""): Quantity =>
  ({
    name,
    ...Object.fromEntries(SUMMED.map((key) => [key, quantities.reduce((sum, each) => sum + each[key], 0)])),
  }) as Quantity;

export const shareLacking = ({ area, wholeArea }: Quantity): number => Math.max(1 - area / wholeArea, 0);

/** In a cubic unit of length. Zero where the density or the unit is unknown. */
export const tonnesOf = ({ unit, density }: Pick<VolumeRecord, "unit" | "density">): number =>
  density && unit ? density * METRES_PER_UNIT[unit] ** 3 : 0;

/** Each figure's heading, and its digits for a quantity. */
export function volumeColumns(
  { unit, density }: Pick<VolumeRecord, "unit" | "density">,
  say: Say,
): [heading: string, digits: (of: Quantity) => string][] {
  const { mark, factor } = volumeUnitOf(unit);
  const [cubic, square] = unit
    ? [say(`unit.${mark}`), say(unit === "metre" ? "unit.m²" : "unit.ft²")]
    : [say("unit.cubic"), say("unit.square")];
  const column = (
    key: string,
    own: string,
    places: number,
    valueOf: (of: Quantity) => number,
  ): ReturnType<typeof volumeColumns>[number] => [
    `${say(`heading.${key}`)}, ${own}`,
    (quantity) => (Number(valueOf(quantity).toFixed(places)) + 0).toFixed(places),
  ];
  const tonnes = tonnesOf({ unit, density });
  return [
    column("cut", cubic, 2, ({ cut }) => cut * factor),
    column("fill", cubic, 2, ({ fill }) => fill * factor),
    column("net", cubic, 2, ({ cut, fill }) => (cut - fill) * factor),
    ...(tonnes ? [column("mass", say("unit.t"), 1, ({ cut, fill }) => (cut - fill) * tonnes)] : []),
    column("area", square, 2, ({ area }) => area),
    column("noData", "%", 1, (quantity) => 100 * shareLacking(quantity)),
  ];
}

export function volumeFacts({ surface, base, unit, system, density }: VolumeRecord, say: Say): [string, string][] {
  const named = (source: VolumeRecord["surface"]) => say("report.version", source);
  const level = `${say("report.level")} ${typeof base === "number" ? base.toFixed(3) : ""} ${unit ? say(`unit.${unit}`) : ""}`;
  const facts: [string, string | null | false][] = [
    ["surface", named(surface)],
    ["base", base === "toe" ? say("report.toe") : typeof base === "number" ? level.trim() : named(base)],
    ["system", system],
    ["density", density !== undefined && String(density)],
  ];
  return facts.flatMap(([key, value]) => (value ? [[say(`report.${key}`), value]] : []));
}

export function volumeTable(
  record: Pick<VolumeRecord, "unit" | "density" | "quantities">,
  say: Say,
): { fields: string[]; data: string[][] } {
  const [columns, { quantities }] = [volumeColumns(record, say), record];
  const rows = quantities.length > 1 ? [...quantities, totalOf(quantities, say("report.total"))] : quantities;
  return {
    fields: [say("heading.boundary"), ...columns.map(([heading]) => heading)],
    data: rows.map((quantity) => [
      quantity.name || say("report.whole"),
      ...columns.map(([, digits]) => digits(quantity)),
    ]),
  };
}

export function volumeCsv(record: VolumeRecord, say: Say): string {
  const { fields, data } = volumeTable(record, say);
  return spreadsheetText(fields, data);
}

interface Trimmings {
  name: string;
  language: string;
  remarks: string[];
  /** The cut-and-fill map as a `data:` address, with the depth at which its colours are deepest. */
  map?: { address: string; depth: string };
}

export function volumeReport(record: VolumeRecord, say: Say, { name, language, remarks, map }: Trimmings): string {
  const { fields, data } = volumeTable(record, say);
  const facts = [
    [say("report.name"), name],
    ...volumeFacts(record, say),
    [say("report.made"), `${record.madeAt.slice(0, 16).replace("T", " ")} UTC`],
  ];
  const picture =
    map &&
    markup`<h2>${say("report.map")}</h2><img class="plan" style="max-height:130mm;object-fit:contain" alt="" src="${map.address}"><small>${say("report.mapKey", { depth: map.depth })}</small>`;
  const body = markup`<dl>${facts.map(([label, value]) => markup`<dt>${label}</dt><dd>${value}</dd>`)}</dl>
<h2>${say("report.quantities")}</h2>${tableMarkup(fields, data, 1)}<p><small>${say("report.method")}</small></p>
${remarks.map((remark) => markup`<p class="failed">${remark}</p>`)}${picture}`;
  const signatures = ["surveyedBy", "checkedBy", "date"].map((key) => say(`report.${key}`));
  return reportPage({ language, subject: name, title: say("report.title"), body, signatures });
}
