import { basename } from "node:path";
import type { Language } from "#core/contract/languages.ts";
import { translate } from "#core/contract/translator.ts";
import { formatOfFileName } from "#core/formats/registry.ts";
import { asBuiltCsv, asBuiltFacts, asBuiltHeadline, asBuiltReport } from "#core/formats/reports/as-built-report.ts";
import { exportRoad, type RoadContent } from "#core/formats/road/export.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import { METRES_PER_UNIT } from "#core/geodesy/units.ts";
import type { ColumnRole } from "#core/survey/read-settings.ts";
import { checkAsBuilt } from "#core/survey/road/as-built.ts";
import type { Design } from "#core/survey/road/design.ts";
import { usualInterval } from "#core/survey/road/draw.ts";
import type { Heights } from "#core/survey/road/stake.ts";
import type { Say } from "#core/survey/road/stake-list.ts";
import { readStation, type Station } from "#core/survey/road/stations.ts";
import { encodeText, writeFileAtomically } from "#server/platform/file-io.ts";
import { sqlite } from "#server/platform/sqlite-files.ts";
import { checkOutputPath, writableFormatOf } from "./convert-output.ts";
import { decimalOf } from "./options.ts";
import { allNotes, readInput } from "./read-input.ts";
import { printable, printNotes, type Terminal } from "./terminal.ts";

export interface FileOptions {
  export?: string;
  curves?: string;
  stakes?: string;
  interval?: number;
  offsets?: number[];
  edges?: boolean;
  from?: string;
  to?: string;
  toColumns?: ColumnRole[];
  scale?: number;
  check?: string;
  checkColumns?: ColumnRole[];
  tolerance?: number;
  reach?: number;
  report?: string;
  surface?: string;
}

interface Subject {
  path: string;
  name: string;
  design: Design;
  heights: Heights;
  say: Say;
  language: Language;
}

export function stationOf(text: string, { road }: Design): Station {
  const station = readStation(text, decimalOf, road.lettering);
  if (!station) throw new Refusal("road.notStation", { text });
  return station;
}

export function stationed({ chainage }: Design, along: number) {
  const { value, stretch } = chainage.stationAt(along);
  return { station: value, stretch, label: chainage.textAt(along) };
}

async function writeExport(
  subject: Subject,
  output: string,
  wanted: RoadContent,
  options: FileOptions,
  terminal: Terminal,
) {
  const isLayered = wanted.content === "alignment" || wanted.content === "stakes";
  if (/\.shp$/i.test(output)) throw new Refusal("road.shapefileAsZip");
  const format = isLayered ? writableFormatOf(output).id : "";
  await checkOutputPath(subject.path, output);
  const layout = options.toColumns && { columns: options.toColumns };
  const request = {
    ...subject,
    road: subject.design.road,
    wanted,
    format,
    layout,
    madeAt: new Date().toISOString(),
    encodeText,
    sqlite,
  };
  const { notes } = await writeFileAtomically(output, (sink) => exportRoad({ ...request, sink }));
  printNotes(
    terminal,
    notes.filter(({ code }) => code !== "road.audited"),
  );
}

async function checkPoints(subject: Subject, path: string, options: FileOptions, range: object, terminal: Terminal) {
  const { design, heights, say, language } = subject;
  const project = { system: design.road.system, sites: [] };
  const { review, layers } = await readInput(path, { columns: options.checkColumns }, terminal, { project });
  printNotes(terminal, allNotes(review));
  const layer = layers.find(({ kind }) => kind === "features");
  if (!layer) throw new Refusal("noPointsRead");
  const perMetre = 1 / METRES_PER_UNIT[design.unit];
  const { tolerance = 0.02 * perMetre, reach = 50 * perMetre } = options;
  const criteria = { ...range, above: tolerance, below: tolerance, reach };
  const space = { system: layer.placement?.system ?? null, geographic: layer.coordinates === "geographic" };
  const result = checkAsBuilt(design, { ...space, table: layer.table, unit: layer.unit }, criteria, heights);
  printNotes(terminal, result.notes);
  const order = { design, result, criteria, depth: heights.depth ?? 0, say };
  if (options.report) {
    for (const input of [subject.path, path]) await checkOutputPath(input, options.report);
    const remarks = result.notes.map(({ code, params }) => translate(language, `notes.${code}`, params));
    const names = { road: subject.name, layer: basename(path), surface: options.surface && basename(options.surface) };
    const text = /\.html?$/i.test(options.report)
      ? asBuiltReport(order, { ...names, language, remarks, madeAt: new Date().toISOString() })
      : asBuiltCsv(order);
    await writeFileAtomically(options.report, (sink) => sink.write(Buffer.from(text)));
  }
  const points = result.shots.map(({ row: _row, along, ...shot }) => ({
    ...shot,
    ...(Number.isNaN(along) ? { station: null } : stationed(design, along)),
  }));
  const lines = [asBuiltHeadline(result, say), ...asBuiltFacts(order).map((fact) => printable(fact.join(": ")))];
  return { json: { counts: result.counts, points }, text: lines.join("\n") };
}

/** Writes each file that was asked for. Returns the result of `--check`, if there is one. */
export async function writeRoadFiles(subject: Subject, options: FileOptions, terminal: Terminal) {
  const { design } = subject;
  const { interval = usualInterval(design), offsets = [0], edges, scale } = options;
  const [from, to] = [options.from, options.to].map((text) =>
    text === undefined ? undefined : stationOf(text, design),
  );
  const isOwn = formatOfFileName(options.export ?? "")?.id === "road";
  const files: [string | undefined, RoadContent][] = [
    [options.export, isOwn ? { content: "road" } : { content: "alignment", interval, scale }],
    [options.curves, { content: "curves" }],
    [options.stakes, { content: "stakes", interval, offsets, edges, from, to }],
  ];
  for (const [output, wanted] of files) if (output) await writeExport(subject, output, wanted, options, terminal);
  return options.check === undefined ? undefined : checkPoints(subject, options.check, options, { from, to }, terminal);
}
