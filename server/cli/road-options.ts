import { type Command, InvalidArgumentError, Option } from "commander";
import { readOffset } from "#core/survey/road/cells.ts";
import { atLeast, decimalOf, languageOption, parseColumns, parseReport, parseScale } from "./options.ts";

/** The last comma divides them, so that a station may have a decimal comma of its own. */
function addStake(text: string, earlier: [string, number][] = []): [string, number][] {
  if (/^(?:[^.,;]*,0\d+|\s*[пp][кk][^.,;]*,(?!0$)\d+)$/i.test(text))
    throw new InvalidArgumentError("That comma may be a decimal one. Put a semicolon before the offset: ПК3+49,05;0.");
  const [, station = text, written = "0"] = /^(.*);(.*)$/.exec(text) ?? /^(.*),(.*)$/.exec(text) ?? [];
  const offset = readOffset(written.replace(",", "."), decimalOf);
  if (Number.isNaN(offset)) throw new InvalidArgumentError("Use station,offset, as in K1+200,-3.5. Left is negative.");
  return [...earlier, [station, offset]];
}

function addSpot(text: string, earlier: number[][] = []): number[][] {
  const numbers = text.split(",").map(decimalOf);
  if (numbers.length !== 2 || numbers.some(Number.isNaN))
    throw new InvalidArgumentError("Use north,east, as in 3375608.209,528587.795.");
  return [...earlier, numbers];
}

function parseOffsets(text: string): number[] {
  const offsets = text.split(",").map((each) => readOffset(each, decimalOf));
  if (offsets.some(Number.isNaN))
    throw new InvalidArgumentError("Use numbers with commas between them, as in -3.5,0,3.5.");
  return offsets;
}

/** Each means nothing without one of the others. */
const NEEDS = {
  report: ["check"],
  tolerance: ["check"],
  reach: ["check"],
  offsets: ["stakes"],
  edges: ["stakes"],
  from: ["stakes", "check"],
  to: ["stakes", "check"],
};

export function withRoadOptions(command: Command): Command {
  return command
    .option("--name <name>", "which of the file's alignments")
    .option("--profile <name>", "which of its profiles (default: the first)")
    .option("--at <station,offset>", "give north, east and height; right is positive; may be repeated", addStake)
    .option("--locate <north,east>", "give station and offset; may be repeated", addSpot)
    .option("--surface <file>", "take heights from this LandXML surface, not from the cross-section")
    .option("--surface-name <name>", "which of that file's surfaces")
    .option("--depth <length>", "of the pavement, taken off the heights at an offset", atLeast(0))
    .addOption(new Option("--slope <kind>", "the side slope, where a template has both").choices(["cut", "fill"]))
    .option("--export <file>", "write the road as .xml, .dxf, .kml, .road.json or another format")
    .option("--scale <scale>", "the plot scale of a DXF (default: 1000)", parseScale)
    .option("--curves <file>", "write the curve table, as CSV")
    .option("--stakes <file>", "write a stake-out list, in any point format")
    .option("--interval <length>", "between stakes or ticks (default: 20 m or 100 ft)", atLeast(0.001))
    .option("--offsets <list>", "of the stakes (default: 0)", parseOffsets)
    .option("--edges", "also stake each corner of the cross-section")
    .option("--from <station>", "where the stakes or the check begin")
    .option("--to <station>", "and where they end")
    .option("--to-columns <letters>", "the columns of a CSV or XLSX", parseColumns)
    .option("--check <file>", "give surveyed points their station, offset and cut or fill")
    .option("--check-columns <letters>", "that file's columns", parseColumns)
    .option("--tolerance <length>", "above and below the design (default: 0.02 m)", atLeast(0))
    .option("--reach <length>", "points further from the centre line are not judged (default: 50 m)", atLeast(0))
    .option("--report <file>", "write the check there, as .csv or .html", parseReport)
    .option("--force", "go on though a table has columns that are not understood")
    .addOption(languageOption("headings"))
    .option("--json", "print JSON, in the file's own units")
    .hook("preAction", () => {
      const given = command.opts();
      for (const [option, others] of Object.entries(NEEDS)) {
        if (given[option] !== undefined && others.every((other) => given[other] === undefined))
          command.error(`error: --${option} needs --${others.join(" or --")}`);
      }
    });
}
