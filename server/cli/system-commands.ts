import { type Command, Option } from "commander";
import { HEIGHT_FITS } from "#core/geodesy/calibration/model.ts";
import { ANGLE_NOTATIONS } from "#core/survey/read-settings.ts";
import { addPosition, addText, parseEncoding } from "./options.ts";
import type { Terminal } from "./terminal.ts";

/** The commands that work on coordinate systems. */
export function addSystemCommands(program: Command, terminal: Terminal): void {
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
}
