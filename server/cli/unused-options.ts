import type { Format } from "#core/formats/format.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import type { ImportReview } from "#core/survey/import-review.ts";
import type { Note } from "#core/survey/note.ts";
import type { ConvertOptions } from "./convert.ts";
import type { ReadOptions } from "./options.ts";

function flagsOf(given: Record<string, unknown>): string[] {
  return Object.keys(given).filter((flag) => given[flag]);
}

export function unusedOptionNotes(given: Record<string, unknown>): Note[] {
  return flagsOf(given).map((option) => ({ code: "optionUnused", level: "warning", params: { option } }));
}

export function unusedReadOptions(options: ReadOptions, { settings, coordinates, head }: ImportReview): Note[] {
  const choices = {
    "--ellipsoidal-heights": (head ?? !settings.ellipsoidalHeights) && options.ellipsoidalHeights,
    "--gnss-positions": (head ?? !settings.gnssPositions) && options.gnssPositions,
  };
  if (!head) {
    const { sheet, delimiter, angles, columns, decimalMark, header, encoding } = options;
    const layout = { "--sheet": sheet, "--delimiter": delimiter, "--angles": angles, "--columns": columns };
    const text = {
      "--decimal-mark": !settings.decimalMark && decimalMark,
      "--header": header,
      "--encoding": !settings.encoding && encoding,
    };
    return unusedOptionNotes({ ...layout, ...text, ...choices });
  }
  const isWorkbook = settings.format === "xlsx";
  return unusedOptionNotes({
    "--sheet": !isWorkbook && options.sheet,
    "--encoding": isWorkbook && options.encoding,
    "--delimiter": isWorkbook && options.delimiter,
    "--angles": coordinates === "grid" && options.angles,
    "--swap-axes": options.swapAxes,
    "--drawing-unit": options.drawingUnit,
    "--height-column": options.heightColumn,
    "--height-unit": options.heightUnit,
    ...choices,
  });
}

/** A file laid out otherwise than was asked would be misread by the program that it is meant for. */
export function checkLayoutOptions(
  { id, name, takesLayout, holds, takesLegacyCrs }: Format,
  options: ConvertOptions,
): void {
  const flags = flagsOf({
    "--to-columns": !takesLayout && options.toColumns,
    "--to-angles": !takesLayout && options.toAngles,
    "--to-delimiter": id !== "csv" && options.toDelimiter,
    "--scale": holds !== "drawing" && options.scale,
    "--labels": holds !== "drawing" && options.labels,
    "--height-decimals": holds !== "drawing" && options.heightDecimals !== undefined,
    "--legacy-crs": !takesLegacyCrs && options.legacyCrs,
    "--to-encoding": id !== "csv" && options.toEncoding,
  });
  if (flags.length > 0) throw new Refusal("optionNotForFormat", { options: flags.join(", "), format: name });
}
