import type { ControlList } from "#core/survey/control.ts";
import { tiesOf } from "#core/survey/quality/check-control.ts";
import { markCounts, QUALITY_MARKS } from "#core/survey/quality/marks.ts";
import { reasonReader } from "#core/survey/quality/resurvey.ts";
import { showMoment, spanOf } from "#core/survey/quality/times.ts";
import type { Verdict } from "#core/survey/quality/verdict.ts";
import { lengthText, type Say, type Wording, wordingOf } from "#core/survey/quality/wording.ts";
import { siteOf, stepsInWords } from "#core/survey/steps/wording.ts";
import { type Markup, markup, tableMarkup } from "./markup.ts";
import { reportPage } from "./page.ts";
import { markAt, openMarkAt, qualityPlan } from "./quality-plan.ts";

export interface ReportOrder {
  verdict: Verdict;
  control: ControlList;
  language: string;
  say: Say;
  /** The checks' own notes, in words. */
  remarks: string[];
  about: { layer: string; project?: string; version?: number; author?: string; madeAt: string };
  footprint: number[] | null;
}

/** Of each list. The re-survey list has every point. */
const MOST_LISTED = 300;

function factsOf({ verdict: { job }, about, say }: ReportOrder): Markup {
  const { system } = job.space;
  const { times } = job.observations;
  const surveyed = times && spanOf(times, job.points)?.map((time) => showMoment(time, times.zoneMinutes));
  const facts = {
    project: about.project,
    layer: about.version ? say("report.layerVersion", { layer: about.layer, version: about.version }) : about.layer,
    system: system ? system.name + (system.epsg ? ` (EPSG:${system.epsg})` : "") : say("report.notPlaced"),
    surveyed: surveyed?.join(" – "),
    made: [`${about.madeAt.slice(0, 16).replace("T", " ")} UTC`, about.author].filter(Boolean).join(", "),
  };
  return markup`<dl>${Object.entries(facts).map(([key, value]) => value && markup`<dt>${say(`report.${key}`)}</dt><dd>${value}</dd>`)}</dl>`;
}

function keyOf({ verdict, say }: ReportOrder): Markup {
  const entries = markCounts(verdict).map(({ name, text, count }) => {
    const mark = name === "open" ? openMarkAt(0, 0) : markAt(QUALITY_MARKS[name], 0, 0);
    return markup`<span><svg viewBox="-7 -7 14 14" stroke-width="1.3">${mark}</svg> ${say(text)}: ${count}</span>`;
  });
  return markup`<p class="key">${entries}</p>`;
}

function listOf<Item>(
  say: Say,
  head: string[],
  items: Item[],
  cellsOf: (item: Item) => string[],
  numbersFrom?: number,
) {
  const more = items.length - MOST_LISTED;
  const titles = head.map((key) => say(`report.${key}`));
  return markup`${tableMarkup(titles, items.slice(0, MOST_LISTED).map(cellsOf), numbersFrom)}${more > 0 && markup`<small>${say("andMore", { number: more })}</small>`}`;
}

function sectionsOf({ verdict, control, say, footprint }: ReportOrder, wording: Wording): [string, Markup | false][] {
  const { job, checks } = verdict;
  const reasonAt = reasonReader(verdict);
  const { ties } = tiesOf(job, control);
  const signed = (metres: number) => (Number.isNaN(metres) ? "" : lengthText(say, job.space, metres, true));
  const site = siteOf(job.space, footprint, job.observations.times?.zoneMinutes);
  const steps = stepsInWords(job.steps, site, say);
  const rejected = Array.from(job.points.filter((row) => job.decisions.get(row) === "rejected"));
  const found = checks.filter(({ findings }) => findings.length > 0);
  const decisionAt = (row: number, check: string) =>
    job.isAccepted(row, check)
      ? [say("decision.accepted"), reasonAt(row)].filter(Boolean).join(": ")
      : say("decision.open");

  const summary = checks.map((judged) => [
    wording.title(judged.check),
    markup`<b class="${judged.status}">${wording.status(judged)}</b>`,
    judged.checked > 0 ? wording.limit(judged.check) : "",
    wording.extent(judged),
  ]);
  return [
    [
      "checks",
      tableMarkup(
        ["check", "result", "limit", "extent"].map((key) => say(`report.${key}`)),
        summary,
      ),
    ],
    [
      "corrections",
      steps.length > 0 &&
        markup`<ol>${steps.map(({ title, what, where }) => markup`<li>${title}: ${what}. <small>${where}</small></li>`)}</ol>`,
    ],
    [
      "misclosures",
      ties.length > 0 &&
        listOf(
          say,
          ["point", "controlPoint", "north", "east", "height"],
          ties,
          ({ row, point, offset }) => [
            wording.nameOf(row),
            point.name,
            signed(offset.north),
            signed(offset.east),
            signed(offset.height),
          ],
          2,
        ),
    ],
    [
      "findings",
      found.length > 0 &&
        markup`${found.map(({ check, findings }) => markup`<h3>${wording.title(check)}</h3>${listOf(say, ["point", "finding", "decision"], findings, (finding) => [wording.nameOf(finding.row), wording.finding(check, finding), decisionAt(finding.row, check)])}`)}`,
    ],
    [
      "rejected",
      rejected.length > 0 && listOf(say, ["point", "reason"], rejected, (row) => [wording.nameOf(row), reasonAt(row)]),
    ],
  ];
}

export function qualityReport(order: ReportOrder): string {
  const { verdict, say, about, language, remarks } = order;
  const wording = wordingOf(verdict, say);
  const sections = sectionsOf(order, wording).map(
    ([key, body]) => body && markup`<h2>${say(`report.${key}`)}</h2>${body}\n`,
  );
  const body = markup`${factsOf(order)}
<p class="verdict ${verdict.status}"><strong>${wording.headline}</strong><small>${wording.coverage}</small></p>
${remarks.map((remark) => markup`<p>${remark}</p>`)}${qualityPlan(verdict, wording)}${keyOf(order)}
${sections}`;
  const signatures = ["surveyedBy", "checkedBy", "date"].map((key) => say(`report.${key}`));
  return reportPage({ language, subject: about.layer, title: say("report.title"), body, signatures });
}
