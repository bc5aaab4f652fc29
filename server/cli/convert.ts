import type { Language } from "#core/contract/languages.ts";
import type { Plot } from "#core/survey/plot.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import type { ImportReview } from "#core/survey/import-review.ts";
import type { AngleNotation, ColumnRole, Delimiter, TableLayout } from "#core/survey/read-settings.ts";
import { checkOutputPath, writableFormatOf, writeOutput } from "./convert-output.ts";
import type { GridOptions } from "./grid-options.ts";
import type { ReadOptions } from "./options.ts";
import { allNotes, columnsFor, readInput } from "./read-input.ts";
import { printNotes, type Terminal } from "./terminal.ts";
import { checkLayoutOptions, unusedOptionNotes } from "./unused-options.ts";

export interface ConvertOptions extends ReadOptions, Plot, GridOptions {
  toGeoid?: string;
  toShiftGrid?: string;
  legacyCrs?: boolean;
  toCrs?: string;
  toColumns?: ColumnRole[];
  toDelimiter?: Delimiter;
  toEncoding?: string;
  toAngles?: AngleNotation;
  language?: Language;
  force?: boolean;
}

/** The questions whose wrong answer gives wrong coordinates, each with the options that answer it. */
const SETTLED_BY: Record<string, string> = {
  axisOrderUnknown: "--columns (PNEZD or PENZD, say)",
  columnsGuessed: "--columns",
  headerWidthDiffers: "--columns",
  heightGuessed: "--columns",
  headingIsOtherQuantity: "--columns",
  headingSystemDiffers: "--crs",
  heightsImplausible: "--columns",
  heightColumnMissing: "--height-column",
  decimalMarkUnknown: "--decimal-mark",
  anglesLookPacked: "--angles dd.mmss or --angles degrees",
  gridUnitDiffers: "--unit",
  heightUnitDiffers: "--unit",
  gridDisagreesWithDegrees: "--crs or --columns",
  landsOutsideArea: "--crs or --columns",
  statedSystemContradicted: "--crs or --swap-axes",
  featuresLandNowhere: "--crs, --swap-axes or --drawing-unit",
  featuresLandOutsideArea: "--crs, --swap-axes or --drawing-unit",
  landsNowhere: "--crs or --columns",
};

export async function convert(
  input: string,
  output: string,
  options: ConvertOptions,
  terminal: Terminal,
): Promise<void> {
  const format = writableFormatOf(output);
  checkLayoutOptions(format, options);
  await checkOutputPath(input, output);
  const target =
    options.toCrs === undefined
      ? undefined
      : await (await import("./system-argument.ts")).systemOfArgument(options.toCrs, terminal);

  const workUnit = options.unit ? undefined : target?.unit;
  const { review, layers } = await readInput(input, options, terminal, { workUnit });
  const told = allNotes(review);
  printNotes(terminal, told);
  if (layers.some(({ bulk }) => bulk)) throw new Refusal("terrain.notConverted");
  const obfuscated = review.questions.find(({ code }) => code === "coordinatesObfuscated");
  if (obfuscated && !options.force) throw new Refusal("obfuscatedNotWritten", obfuscated.params);
  const settledBy = options.force ? undefined : openDoubt(review, options);
  if (settledBy) throw new Refusal("readingInDoubt", { options: settledBy });

  const system = review.placement?.system ?? null;
  const inDegrees = target ? target.kind === "geographic" : review.coordinates === "geographic";
  const unused = {
    "--to-angles": !inDegrees && options.toAngles,
    "--language": !format.takesLayout && options.language,
  };
  printNotes(terminal, unusedOptionNotes(unused));
  const chosen = {
    columns: columnsFor(options.toColumns, target ?? system),
    delimiter: options.toDelimiter ?? (/\.tsv$/i.test(output) ? "\t" : undefined),
    encoding: options.toEncoding,
    angles: options.toAngles,
  };
  const layout: Partial<TableLayout> = Object.fromEntries(Object.entries(chosen).filter(([, value]) => value));
  const sides = {
    layers: layers.map((layer) => ({ ...layer, system: layer.placement?.system ?? null })),
    system: target,
  };
  const toGrids = { geoid: options.toGeoid, shiftGrid: options.toShiftGrid };
  const hasGrids = [options, toGrids].some(({ geoid, shiftGrid }) => geoid ?? shiftGrid);
  const notes = await writeOutput(input, output, {
    format: format.id,
    ...(hasGrids
      ? await (await import("./convert-grids.ts")).withGridsOver(sides.layers, target, [options, toGrids])
      : sides),
    legacyCrs: options.legacyCrs,
    plot: { scale: options.scale, labels: options.labels, heightDecimals: options.heightDecimals },
    layout,
    language: options.language ?? "en-US",
  });
  const seen = new Set(told.map((note) => JSON.stringify(note)));
  printNotes(
    terminal,
    notes.filter((note) => !seen.has(JSON.stringify(note))),
  );
}

/** The options that would settle a doubt about where the points are. */
function openDoubt({ placement, questions, fixes }: ImportReview, { columns, unit }: ReadOptions): string | undefined {
  const isOpen = (code: string) => {
    // Nothing can ever settle the order of an unplaced file, so the commonest is taken, under a warning.
    if (code === "axisOrderUnknown") return placement !== null && placement.system.kind !== "local";
    // The file only hints at this unit. One that it states is settled by that very unit, which raises no question.
    if (code === "heightUnitDiffers") return !unit;
    // Outside its area a system may still be meant: it is a doubt only where a likelier reading exists.
    return !code.endsWith("OutsideArea") || (fixes.length > 0 && !columns);
  };
  return questions.map(({ code }) => (isOpen(code) ? SETTLED_BY[code] : undefined)).find(Boolean);
}
