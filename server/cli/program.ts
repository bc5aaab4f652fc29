import { createRequire } from "node:module";
import { Command, CommanderError, Option } from "commander";
import { LANGUAGES } from "#core/contract/languages.ts";
import { HEIGHT_FITS } from "#core/geodesy/calibration/model.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import { ANGLE_NOTATIONS } from "#core/survey/read-settings.ts";
import { noteOf } from "#core/survey/note.ts";
import { StartupError } from "#server/platform/startup-error.ts";
import {
  addPosition,
  addText,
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
import { addServerCommands } from "./server-commands.ts";
import { printNotes, type Terminal } from "./terminal.ts";
import { withVolumeOptions } from "./volume-options.ts";

// This file lies two folders deep both as source and when built.
const { version } = createRequire(import.meta.url)("../../package.json") as { version: string };

const EXIT = { success: 0, refused: 1, wrongCall: 2 };

const CRS_HELP = `
A CRS is an EPSG code, a PROJ string, WKT, or the path of a .prj, a saved coordinate system or a .jxl job.
A geoid is the path of a GTX or GeoTIFF file, egm96 (built in, not survey grade), or ellipsoid for none.
Exit status: 0 success, 1 refused input, 2 wrong call.`;

/** Each command's code loads only when it runs. */
function programFor(terminal: Terminal): Command {
  const program = new Command("cloud-survey")
    .description("A map-centric workspace for surveyors, and its batch tools.")
    .version(version)
    .addHelpText("afterAll", CRS_HELP)
    .configureOutput({
      writeOut: (text) => terminal.stdout.write(text),
      writeErr: (text) => terminal.stderr.write(text),
    })
    .showHelpAfterError("Add --help for the usage.")
    .exitOverride();

  addServerCommands(program, terminal);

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
    .addOption(
      new Option("--language <tag>", "of the headings (default: en-US)").choices(LANGUAGES.map(({ key }) => key)),
    )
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
    .addOption(
      new Option("--language <tag>", "of the verdict (default: en-US)").choices(LANGUAGES.map(({ key }) => key)),
    )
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

  program
    .command("calibrate")
    .description("fit a grid to control points, and print the residuals")
    .argument("<pairs>", "a table of name, lat, lon, h, north, east, elevation")
    .requiredOption("--crs <crs>", "the projection to start from, in the control's unit")
    .addOption(new Option("--method <parameters>", "how many to solve").choices(["4", "7"]).makeOptionMandatory())
    .addOption(new Option("--height <fit>", "the surface to fit to the heights").choices(HEIGHT_FITS).default("none"))
    .option("--exclude <name>", "leave a point out of the fit; may be repeated", addText)
    .option("--apply <lat,lon,h>", "convert a WGS 84 position; may be repeated", addPosition)
    .option("--geoid <geoid>", "a geoid to fit the heights over")
    .option("--save <file>", "write the calibration there, as a coordinate system")
    .addOption(new Option("--angles <notation>", "what a bare number of degrees means").choices(ANGLE_NOTATIONS))
    .option("--encoding <name>", "such as utf-8, gbk or windows-1251", parseEncoding)
    .option("--json", "print JSON")
    .action(async (file, options) => (await import("./calibrate.ts")).calibrate(file, options, terminal));

  program
    .command("transform")
    .description('convert lines of "east north [height]" or "lon lat [height]" from standard input')
    .requiredOption("--from <crs>")
    .requiredOption("--to <crs>")
    .option("--from-geoid <geoid>", "what the given heights are measured from")
    .option("--to-geoid <geoid>", "what to measure the new heights from")
    .option("--from-shift-grid <file>", "an NTv2 grid for the datum of --from")
    .option("--to-shift-grid <file>", "an NTv2 grid for the datum of --to")
    .action(async (options) => (await import("./transform.ts")).transform(options, terminal));
  return program;
}

/** Resolves to the exit status. */
export async function runCommandLine(args: string[], terminal: Terminal): Promise<number> {
  try {
    await programFor(terminal).parseAsync(args, { from: "user" });
    return EXIT.success;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.success : EXIT.wrongCall;
    if (error instanceof Refusal) printNotes(terminal, [noteOf(error)]);
    else if (error instanceof StartupError || (error instanceof Error && "syscall" in error))
      terminal.stderr.write(`error: ${error.message}\n`);
    else throw error;
    return EXIT.refused;
  }
}
