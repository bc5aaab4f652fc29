import { UNIT_MARKS } from "#core/geodesy/units.ts";
import { lengthDigits } from "#core/survey/quality/wording.ts";
import { type AsBuilt, type Criteria, OUTCOMES, type Shot } from "#core/survey/road/as-built.ts";
import type { Design } from "#core/survey/road/design.ts";
import type { Say } from "#core/survey/road/stake-list.ts";
import { markup, tableMarkup } from "./markup.ts";
import { reportPage } from "./page.ts";
import { spreadsheetText } from "./spreadsheet.ts";

export interface AsBuiltOrder {
  design: Design;
  result: AsBuilt;
  criteria: Criteria;
  /** Of the pavement. */
  depth: number;
  say: Say;
}

const digits = (value: number | null, signed = false) =>
  value === null || Number.isNaN(value) ? "" : lengthDigits(value, signed);

function cellsOf({ design, say }: AsBuiltOrder, shot: Shot) {
  const { name, code, along, offset, north, east, measured, height, difference, outcome, basis } = shot;
  return {
    point: name,
    code,
    result: say(`outcome.${outcome}`),
    basis: say(`basis.${basis}`),
    station: Number.isNaN(along) ? "" : design.chainage.textAt(along, { decimalPoint: true }),
    offset: digits(offset),
    north: digits(north),
    east: digits(east),
    measured: digits(measured),
    design: digits(height),
    cut: digits(difference !== null && difference >= 0 ? difference : null),
    fill: digits(difference !== null && difference < 0 ? -difference : null),
  };
}

const WORDS = ["point", "code", "result", "basis", "station"] as const;
const LENGTHS = ["offset", "north", "east", "measured", "design", "cut", "fill"] as const;

export function asBuiltCsv(order: AsBuiltOrder): string {
  const { design, result, criteria, depth, say } = order;
  const inUnit = (key: string) => `${say(`heading.${key}`)} (${UNIT_MARKS[design.unit]})`;
  const fields = [...WORDS.map((key) => say(`heading.${key}`)), ...[...LENGTHS, "above", "below", "depth"].map(inUnit)];
  const limits = [criteria.above, criteria.below, depth].map((value) => digits(value));
  const data = result.shots.map((shot) => {
    const cells = cellsOf(order, shot);
    return [...[...WORDS, ...LENGTHS].map((key) => cells[key]), ...limits];
  });
  return spreadsheetText(fields, data);
}

export function asBuiltHeadline({ counts }: AsBuilt, say: Say): string {
  const [beyond, judged] = [counts.cut + counts.fill, counts.cut + counts.fill + counts.within];
  return say(judged === 0 ? "report.noneJudged" : beyond === 0 ? "report.allWithin" : "report.someBeyond", {
    beyond,
    judged,
  });
}

export function asBuiltFacts({ design, result: { spread }, say }: AsBuiltOrder): [label: string, value: string][] {
  if (!spread) return [];
  const length = (value: number, signed = true) => `${digits(value, signed)} ${UNIT_MARKS[design.unit]}`;
  const extreme = ({ difference, name }: Shot) => [length(difference!), name].filter(Boolean).join(" · ");
  return [
    [say("report.mean"), length(spread.mean)],
    [say("report.rms"), length(spread.rms, false)],
    [say("report.highest"), extreme(spread.highest)],
    [say("report.lowest"), extreme(spread.lowest)],
  ];
}

/** The CSV has every point. */
const MOST_PRINTED = 5000;

interface About {
  language: string;
  road: string;
  layer: string;
  surface?: string;
  madeAt: string;
  /** The result's notes, in words. */
  remarks: string[];
}

export function asBuiltReport(order: AsBuiltOrder, { language, remarks, madeAt, ...names }: About): string {
  const { design, result, criteria, depth, say } = order;
  const { counts, shots } = result;
  const unit = UNIT_MARKS[design.unit];
  const facts = [
    ...Object.entries(names).map(([key, name]) => [say(`report.${key}`), name]),
    [say("report.system"), design.road.system?.name],
    [say("report.tolerance"), `+${digits(criteria.above)} / −${digits(criteria.below)} ${unit}`],
    [say("heading.depth"), `${digits(depth)} ${unit}`],
    ...OUTCOMES.map((outcome) => [say(`outcome.${outcome}`), counts[outcome] > 0 && String(counts[outcome])]),
    ...asBuiltFacts(order),
    [say("report.made"), `${madeAt.slice(0, 16).replace("T", " ")} UTC`],
  ];
  const near = shots.filter(({ outcome }) => outcome !== "away");
  const isBeyond = ({ outcome }: Shot) => outcome === "cut" || outcome === "fill";
  const listed = (near.length > MOST_PRINTED ? near.filter(isBeyond) : near).slice(0, MOST_PRINTED);
  const columns = ["point", "basis", "result", "station", "offset", "measured", "design", "cut", "fill"] as const;
  const rows = listed.map((shot) => {
    const cells = cellsOf(order, shot);
    return columns.map((key) =>
      key === "result" && isBeyond(shot) ? markup`<b class="failed">${cells[key]}</b>` : cells[key],
    );
  });
  const status = counts.cut + counts.fill > 0 ? "failed" : counts.within > 0 ? "passed" : "notChecked";
  const body = markup`<dl>${facts.map(([label, value]) => value && markup`<dt>${label}</dt><dd>${value}</dd>`)}</dl>
<p class="verdict ${status}"><strong>${asBuiltHeadline(result, say)}</strong><small>${say("report.signs", { unit })}</small></p>
${remarks.map((remark) => markup`<p>${remark}</p>`)}${listed.length < near.length && markup`<p>${say("report.onlyBeyond", { number: listed.length })}</p>`}
${tableMarkup(
  columns.map((key) => say(`heading.${key}`)),
  rows,
  3,
)}`;
  const signatures = ["surveyedBy", "checkedBy", "date"].map((key) => say(`report.${key}`));
  return reportPage({ language, subject: names.road, title: say("report.title"), body, signatures });
}
