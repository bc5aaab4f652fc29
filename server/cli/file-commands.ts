import { type Command, Option } from "commander";
import { ANGLE_NOTATIONS } from "#core/survey/read-settings.ts";
import {
  languageOption,
  parseColumns,
  parseDelimiter,
  parseEncoding,
  parseHeightDecimals,
  parseLabels,
  parseScale,
  withReadOptions,
} from "./options.ts";
import { withMeasureOptions } from "./measure-options.ts";
import { withRoadOptions } from "./road-options.ts";
import type { Terminal } from "./terminal.ts";
import { withVolumeOptions } from "./volume-options.ts";

/** The commands that read a survey's file. */
export function addFileCommands(program: Command, terminal: Terminal): void {
  const inspect = program
    .command("inspect")
    .description("say what a file holds, and how it would be read")
    .argument("<file>")
    .option("--json", "print JSON")
    .action(async (file, options) => (await import("./inspect.ts")).inspect(file, options, terminal));
  withReadOptions(inspect);

  const convert = program
    .command("convert")
    .description("write a file in another format or coordinate system")
    .argument("<in>")
    .argument("<out>", "its extension picks the format")
    .option("--to-crs <crs>", "the coordinate system to write in")
    .option("--geoid <geoid>", "what the file's heights are measured from")
    .option("--to-geoid <geoid>", "what to measure the written heights from")
    .option("--shift-grid <file>", "an NTv2 grid for the file's datum")
    .option("--to-shift-grid <file>", "an NTv2 grid for the datum of --to-crs")
    .option("--to-columns <letters>", "the columns of a CSV or XLSX", parseColumns)
    .option("--to-delimiter <name>", "the delimiter of a CSV", parseDelimiter)
    .option("--to-encoding <name>", "the encoding of a CSV", parseEncoding)
    .addOption(new Option("--to-angles <notation>", "how to write angles").choices(ANGLE_NOTATIONS))
    .addOption(languageOption("headings"))
    .option("--scale <scale>", "the plot scale of a DXF, such as 500, 1:500 or 1in=40ft", parseScale)
    .option("--labels <list>", "the labels of a DXF: any of name,code,height, or none", parseLabels)
    .option("--height-decimals <number>", "of a DXF's height labels (default: 3, or 2 in feet)", parseHeightDecimals)
    .option("--legacy-crs", "write GeoJSON in the file's system or that of --to-crs, not in WGS 84")
    .option("--force", "write even when the reading is in doubt")
    .action(async (input, output, options) => (await import("./convert.ts")).convert(input, output, options, terminal));
  withReadOptions(convert);

  const quality = program
    .command("quality")
    .description("check a survey against tolerances, and print the verdict")
    .argument("<file>")
    .option("--tolerances <preset>", "control, topography or mapping, or a JSON file of limits", "topography")
    .option("--control <file>", "known points, which shots of the same name are checked against")
    .option("--control-crs <crs>", "their coordinate system (default: the file's own, else the survey's)")
    .option("--report <file>", "write the printable report there, as HTML")
    .option("--resurvey <file>", "write the points to shoot again there, as CSV")
    .option("--all", "list every finding, not the first ten of each check")
    .addOption(languageOption("verdict"))
    .option("--json", "print JSON, with lengths in metres")
    .action(async (file, options) => (await import("./quality.ts")).quality(file, options, terminal));
  withReadOptions(quality);

  const road = program
    .command("road")
    .description("audit a road, stake it, locate points on it, and check what was built")
    .argument("<file>", "LandXML, a table of points of intersection or of elements, or a .road.json")
    .action(async (file, options) => (await import("./road.ts")).road(file, options, terminal));
  withReadOptions(withRoadOptions(road));

  const volume = program
    .command("volume")
    .description("measure cut and fill against a level, a toe or another surface")
    .argument("<surface>", "LandXML, points, a drawing, a cloud or an elevation model")
    .action(async (file, options) => (await import("./volume.ts")).volume(file, options, terminal));
  withReadOptions(withVolumeOptions(volume));

  const measure = program
    .command("measure")
    .description("intersect a point's marks in two photos or more")
    .argument("<file>", "JSON of views; or, with --mark, a file of poses or a folder of photos")
    .action(async (file, options) => (await import("./measure.ts")).measure(file, options, terminal));
  withMeasureOptions(measure);
}
