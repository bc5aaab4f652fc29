import { basename } from "node:path";
import type { Language } from "#core/contract/languages.ts";
import { translate } from "#core/contract/translator.ts";
import {
  type Say,
  tonnesOf,
  totalOf,
  volumeCsv,
  volumeReport,
  volumeTable,
} from "#core/formats/reports/volume-report.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import { carrierOf, gridFor, type Origin } from "#core/survey/surface/carry.ts";
import { areasIn, enclosesAt } from "#core/survey/surface/linework.ts";
import { measureVolume, type NamedSurface, withoutUnconverted } from "#core/survey/surface/measure-volume.ts";
import { type Recipe, surfaceFrom } from "#core/survey/surface/recipe.ts";
import { writeFileAtomically } from "#server/platform/file-io.ts";
import { encodePicture, withScratch } from "#server/platform/packing.ts";
import { checkOutputPath } from "./convert-output.ts";
import type { ReadOptions } from "./options.ts";
import { chosen, readLayers } from "./read-layers.ts";
import { systemOfArgument } from "./system-argument.ts";
import { printable, printNotes, type Terminal } from "./terminal.ts";
import { table } from "./text-table.ts";

export interface VolumeOptions extends ReadOptions, Recipe {
  level?: number;
  against?: string;
  toe?: boolean;
  name?: string;
  againstName?: string;
  boundary?: string;
  density?: number;
  toCrs?: string;
  report?: string;
  force?: boolean;
  language?: Language;
  json?: boolean;
}

/** A file's own surface, or else one that is built from its points, cloud or elevation model. */
async function surfaceIn(
  path: string,
  name: string | undefined,
  option: string,
  options: VolumeOptions,
  terminal: Terminal,
): Promise<NamedSurface> {
  const all = (await readLayers(path, options, terminal)).filter(({ kind }) => kind !== "road");
  const surfaces = all.filter(({ kind }) => kind === "surface");
  if (all.length === 0) throw new Refusal("road.noneInFile.surface");
  const {
    model,
    bulk,
    table: features,
    ...layer
  } = chosen(name === undefined && surfaces.length > 0 ? surfaces : all, name, option);
  const own = { ...layer, name: all.length > 1 ? layer.name : basename(path), version: 1 };
  if (bulk?.kind === "mesh") throw new Refusal("terrain.noHeights");
  const grid = options.toCrs === undefined ? null : await systemOfArgument(options.toCrs, terminal);
  const moves = own.geographic || (grid !== null && own.system?.kind === "projected");
  const target = gridFor({ ...own, geographic: moves }, grid);
  if (model?.kind === "surface") {
    if (!moves) return { ...own, tin: model.tin };
    const { carry, notes } = carrierOf(own, target);
    printNotes(terminal, notes);
    return { ...own, ...target, tin: withoutUnconverted(carry(model.tin)) };
  }
  const { tin, notes } = await withScratch(async (scratch) => {
    const content = bulk
      ? { pack: { manifest: await bulk.pack({ add: scratch.add, scratch, encodePicture }), read: scratch.read } }
      : { table: features };
    return surfaceFrom([{ ...own, ...content }], options, { target });
  });
  printNotes(terminal, notes);
  return { ...own, geographic: false, ...target, tin };
}

async function boundariesIn(path: string, target: Origin, terminal: Terminal) {
  const layers = (await readLayers(path, {}, terminal, target.system)).filter(
    ({ kind, table: features }) => kind === "features" && features.ids.some((_, row) => enclosesAt(features, row)),
  );
  if (layers.length === 0) throw new Refusal("terrain.noAreas");
  return layers.flatMap((layer) => areasIn(carrierOf(layer, target).carry(layer.table)));
}

export async function volume(path: string, options: VolumeOptions, terminal: Terminal): Promise<void> {
  const { against, boundary, density, report, language = "en-US" } = options;
  const surface = await surfaceIn(path, options.name, "--name", options, terminal);
  const base =
    against === undefined
      ? (options.level ?? "toe")
      : await surfaceIn(against, options.againstName, "--against-name", options, terminal);
  const areas = boundary === undefined ? [] : await boundariesIn(boundary, surface, terminal);
  const { record } = measureVolume(surface, base, areas, {
    density,
    acceptsHeights: options.force,
    madeAt: new Date().toISOString(),
  });
  printNotes(terminal, record.notes);
  const say: Say = (key, params) => translate(language, `notes.terrain.${key}`, params);
  if (report) {
    for (const input of [path, against ?? path, boundary ?? path]) await checkOutputPath(input, report);
    const remarks = record.notes.map(({ code, params }) => translate(language, `notes.${code}`, params));
    const text = /\.csv$/i.test(report)
      ? volumeCsv(record, say)
      : volumeReport(record, say, { name: surface.name, language, remarks });
    await writeFileAtomically(report, (sink) => sink.write(Buffer.from(text)));
  }
  const { name: _name, ...total } = totalOf(record.quantities);
  const figures = {
    ...total,
    net: total.cut - total.fill,
    tonnes: tonnesOf(record) ? (total.cut - total.fill) * tonnesOf(record) : null,
    unit: record.unit,
    boundaries: areas.length > 0 ? record.quantities : [],
  };
  const { fields, data } = volumeTable(record, say);
  terminal.stdout.write(
    `${options.json ? JSON.stringify(figures, null, 2) : table([fields, ...data.map((row) => row.map(printable))])}\n`,
  );
}
