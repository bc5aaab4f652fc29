import { readFile } from "node:fs/promises";
import type { Language } from "#core/contract/languages.ts";
import { tolerances as tolerancesSchema } from "#core/contract/schemas/review.ts";
import type { ImportedLayer } from "#core/formats/import-request.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import { type ControlList, controlPointsOf, NO_CONTROL } from "#core/survey/control.ts";
import { jobOf } from "#core/survey/quality/job.ts";
import { TOLERANCE_PRESETS, type Tolerances } from "#core/survey/quality/tolerances.ts";
import { type Verdict, verdictOf } from "#core/survey/quality/verdict.ts";
import { type Say, wordingOf } from "#core/survey/quality/wording.ts";
import { writeFileAtomically } from "#server/platform/file-io.ts";
import { REPORTS, sayIn } from "#server/review/reports.ts";
import { checkOutputPath } from "./convert-output.ts";
import type { ReadOptions } from "./options.ts";
import { allNotes, readInput } from "./read-input.ts";
import { printable, printNotes, type Terminal } from "./terminal.ts";

interface Options extends ReadOptions {
  json?: boolean;
  all?: boolean;
  language?: Language;
  tolerances: string;
  control?: string;
  controlCrs?: string;
  report?: string;
  resurvey?: string;
}

const FINDINGS_PRINTED = 10;

/** A preset, or a JSON file whose values replace some of the usual preset's. */
async function tolerancesOf(argument: string): Promise<Tolerances> {
  if (Object.hasOwn(TOLERANCE_PRESETS, argument)) return TOLERANCE_PRESETS[argument as keyof typeof TOLERANCE_PRESETS];
  const given = await readFile(argument)
    .then((bytes): unknown => JSON.parse(new TextDecoder().decode(bytes)))
    .catch(() => null);
  const { data, error } = tolerancesSchema.partial().safeParse(given);
  if (data) return { ...TOLERANCE_PRESETS.topography, ...data };
  const issue = error.issues[0]!;
  const field = issue.code === "unrecognized_keys" ? issue.keys[0] : issue.path[0];
  throw field
    ? new Refusal("toleranceUnusable", { field: String(field), fields: Object.keys(tolerancesSchema.shape).join(", ") })
    : new Refusal("tolerancesUnreadable", { path: argument, presets: Object.keys(TOLERANCE_PRESETS).join(", ") });
}

/** A control file that names no system is in the job's. */
async function controlOf(options: Options, job: ImportedLayer, terminal: Terminal): Promise<ControlList> {
  if (!options.control) return NO_CONTROL;
  const { review, layers } = await readInput(options.control, { crs: options.controlCrs }, terminal);
  const { table, placement, coordinates } = layers[0]!;
  const system = placement?.system ?? (coordinates === job.coordinates ? (job.placement?.system ?? null) : null);
  printNotes(
    terminal,
    allNotes(review).filter(({ level, code }) => level !== "info" && !(system && code === "systemNeeded")),
  );
  return { system, points: controlPointsOf(table) };
}

function summaryOf(name: string, verdict: Verdict, say: Say) {
  const { status, counts, solutions, tolerances } = verdict;
  const wording = wordingOf(verdict, say);
  const checks = verdict.checks.map(({ check, status, checked, findings }) => ({
    check,
    status,
    checked,
    findings: findings.map((finding) => ({
      point: wording.nameOf(finding.row),
      value: check === "solution" ? null : finding.value,
      vertical: finding.vertical ?? null,
      accepted: verdict.job.isAccepted(finding.row, check),
      message: wording.finding(check, finding),
    })),
  }));
  return { name, status, ...counts, solutions, tolerances, checks };
}

function linesOf(name: string, verdict: Verdict, say: Say, most: number): string[] {
  const wording = wordingOf(verdict, say);
  const solutions = Object.entries(verdict.solutions ?? {}).filter(([, count]) => count > 0);
  const width = Math.max(...verdict.checks.map(({ check }) => wording.title(check).length)) + 2;
  return [
    `${name}: ${wording.headline}`,
    wording.coverage,
    ...(solutions.length > 0
      ? [solutions.map(([kind, count]) => `${say(`solution.${kind}`)} ${count}`).join(", ")]
      : []),
    "",
    ...verdict.checks.flatMap((judged) => {
      const { check, checked, findings } = judged;
      const detail = checked > 0 ? `${wording.limit(check)}; ${wording.extent(judged)}` : wording.extent(judged);
      return [
        `${wording.title(check).padEnd(width)}${wording.status(judged)} (${detail})`,
        ...findings.slice(0, most).map((each) => `    ${wording.nameOf(each.row)}  ${wording.finding(check, each)}`),
        ...(findings.length > most ? [`    ${say("andMore", { number: findings.length - most })}`] : []),
      ];
    }),
  ];
}

export async function quality(path: string, options: Options, terminal: Terminal): Promise<void> {
  const tolerances = await tolerancesOf(options.tolerances);
  const asked = [
    [options.report, REPORTS.quality],
    [options.resurvey, REPORTS.resurvey],
  ] as const;
  const outputs = asked.flatMap(([output, report]) => (output ? [[output, report] as const] : []));
  for (const [output] of outputs) await checkOutputPath(path, output);
  const { review, layers } = await readInput(path, options, terminal);
  printNotes(terminal, allNotes(review));
  const jobs = layers
    .map((layer) => {
      const space = { system: layer.placement?.system ?? null, geographic: layer.coordinates === "geographic" };
      return { layer, job: jobOf(layer.table, space) };
    })
    .filter(({ job }) => job.points.length > 0);
  if (jobs.length === 0) throw new Refusal("noPointsToCheck");

  if (jobs.some(({ job }) => !job.space.system && !job.space.geographic))
    printNotes(terminal, [{ code: "checkedAsMetres", level: "warning" }]);

  const control = await controlOf(options, jobs[0]!.layer, terminal);
  const language = options.language ?? "en-US";
  const say = sayIn(language);
  const verdicts = jobs.map(({ layer, job }) => [layer.name, verdictOf(job, tolerances, control)] as const);
  for (const [, { checks }] of verdicts)
    printNotes(
      terminal,
      checks.flatMap(({ notes = [] }) => notes),
    );
  for (const [output, { write }] of outputs) {
    const [layer, verdict] = verdicts[0]!;
    const about = { layer, madeAt: new Date().toISOString() };
    const text = await write({ verdict, control, language, about, footprint: null });
    await writeFileAtomically(output, (sink) => sink.write(Buffer.from(text)));
  }
  const most = options.all ? Infinity : FINDINGS_PRINTED;
  const text = options.json
    ? JSON.stringify({ layers: verdicts.map(([name, verdict]) => summaryOf(name, verdict, say)) }, null, 2)
    : verdicts.map(([name, verdict]) => linesOf(name, verdict, say, most).map(printable).join("\n")).join("\n\n");
  terminal.stdout.write(`${text}\n`);
}
