import { translate } from "#core/contract/translator.ts";
import { formatOfFileName } from "#core/formats/registry.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import type { Language } from "#core/contract/languages.ts";
import type { Model } from "#core/survey/model.ts";
import { surfaceUnder } from "#core/survey/road/as-built.ts";
import { curvesOf } from "#core/survey/road/curves.ts";
import { type Design, soundDesignOf } from "#core/survey/road/design.ts";
import { mainPointsOf } from "#core/survey/road/main-points.ts";
import type { Road } from "#core/survey/road/road.ts";
import { type Heights, locate, stakeAt } from "#core/survey/road/stake.ts";
import type { Say } from "#core/survey/road/stake-list.ts";
import type { ReadOptions } from "./options.ts";
import { chosen, readLayers } from "./read-layers.ts";
import { type FileOptions, stationed, stationOf, writeRoadFiles } from "./road-files.ts";
import { type RoadReport, roadText } from "./road-text.ts";
import { messageOf, printNotes, type Terminal } from "./terminal.ts";

export interface RoadOptions extends ReadOptions, FileOptions {
  name?: string;
  profile?: string;
  at?: [station: string, offset: number][];
  locate?: [north: number, east: number][];
  surface?: string;
  surfaceName?: string;
  depth?: number;
  slope?: "cut" | "fill";
  language?: Language;
  json?: boolean;
  force?: boolean;
}

async function readModels<Kind extends Model["kind"]>(
  kind: Kind,
  path: string,
  options: ReadOptions & { force?: boolean },
  terminal: Terminal,
) {
  const layers = await readLayers(path, options, terminal);
  if (!layers.some((layer) => layer.kind === kind)) throw new Refusal(`road.noneInFile.${kind}`);
  return layers.flatMap(({ name, model, placement }) =>
    model?.kind === kind
      ? { ...(model as Extract<Model, { kind: Kind }>), name, system: placement?.system ?? null }
      : [],
  );
}

async function heightsOf(
  road: Road,
  { surface, surfaceName, depth, slope }: RoadOptions,
  terminal: Terminal,
): Promise<Heights> {
  if (surface === undefined) return { depth, slope };
  const { tin, system } = chosen(await readModels("surface", surface, {}, terminal), surfaceName, "--surface-name");
  const under = surfaceUnder(road, tin, system);
  printNotes(terminal, under.notes);
  return { depth, slope, surface: under.surface };
}

function reportOf(name: string, design: Design, heights: Heights, options: RoadOptions): RoadReport {
  const { chainage, length, unit } = design;
  const at = (options.at ?? []).map(([text, offset]) => {
    const station = stationOf(text, design);
    const { north, east, elevation, azimuth, height, basis } = stakeAt(
      design,
      chainage.along(station),
      offset,
      heights,
    );
    const surfaceElevation = basis === "centre" ? null : height;
    return {
      station: station.value,
      label: chainage.write(station),
      offset,
      north,
      east,
      elevation,
      surfaceElevation,
      azimuth,
      height,
      basis,
    };
  });
  const located = (options.locate ?? []).map(([north, east]) => {
    const { along, offset } = locate(design, { north, east });
    return { ...stationed(design, along), offset, north, east };
  });
  const curves = curvesOf(design).map(({ corner, row: _row, TS, SC, MC, CS, ST, ...curve }) => ({
    ...curve,
    ...corner,
    ...Object.fromEntries(
      Object.entries({ TS, SC, MC, CS, ST }).map(([key, along]) => [key, stationed(design, along).station]),
    ),
  }));
  const mainPoints = mainPointsOf(design).map(({ name, kind, along }) => {
    const { north, east, elevation, azimuth } = stakeAt(design, along, 0);
    return { name, kind, ...stationed(design, along), north, east, elevation, azimuth };
  });
  const findings = design.findings.map((finding) => {
    const { table, row, level, code, size = null } = finding;
    return { table, row: row + 1, level, code, size, message: messageOf(finding) };
  });
  return { name, unit, length, at, located, mainPoints, curves, findings };
}

export async function road(path: string, options: RoadOptions, terminal: Terminal): Promise<void> {
  const isTable = formatOfFileName(path)?.takesLayout && !options.format;
  const roads = await readModels("road", path, isTable ? { ...options, format: "road-table" } : options, terminal);
  const { name, road: read } = chosen(roads, options.name, "--name");
  const profiles =
    options.profile === undefined ? read.profiles : [chosen(read.profiles, options.profile, "--profile")];
  const design = soundDesignOf({ ...read, profiles });
  const heights = await heightsOf(design.road, options, terminal);
  const language = options.language ?? "en-US";
  const say: Say = (key, params) => translate(language, `notes.road.${key}`, params);
  const report = reportOf(name, design, heights, options);
  const asBuilt = await writeRoadFiles({ path, name, design, heights, say, language }, options, terminal);
  terminal.stdout.write(
    `${options.json ? JSON.stringify({ ...report, asBuilt: asBuilt?.json }, null, 2) : [roadText(report, say), asBuilt?.text].filter(Boolean).join("\n\n")}\n`,
  );
}
