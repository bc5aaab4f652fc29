import { type Command, InvalidArgumentError, Option } from "commander";
import { codeKey } from "#core/survey/codes/code-set.ts";
import { KEEPS } from "#core/survey/surface/thin.ts";
import { atLeast, decimalOf, languageOption, parseReport } from "./options.ts";

function parseLevel(text: string): number {
  if (!Number.isFinite(decimalOf(text))) throw new InvalidArgumentError("Use a number, as in 32.04.");
  return decimalOf(text);
}

function parseClasses(text: string): number[] {
  if (!/^\d{1,3}(?:,\d{1,3})*$/.test(text))
    throw new InvalidArgumentError("Use numbers with commas between them, as in 2,9.");
  return text.split(",").map(Number);
}

export function withVolumeOptions(command: Command): Command {
  return command
    .option("--level <height>", "measure against a level", parseLevel)
    .option("--against <file>", "measure against another surface")
    .option("--toe", "measure against each boundary's own toe")
    .option("--boundary <file>", "only within that file's areas and closed lines, each by itself")
    .option("--name <name>", "which of the file's surfaces")
    .option("--against-name <name>", "which of the other file's")
    .option("--cell <length>", "thin the points to one in each such cell", atLeast(0.001))
    .addOption(new Option("--keep <point>", "which of a cell's points (default: mean)").choices(KEEPS))
    .option("--classes <list>", "of a cloud (default: all but noise)", parseClasses)
    .option("--without <codes>", "leave out these codes, as in TREE,POLE", (text) =>
      text.split(",").map((code) => codeKey(code.trim())),
    )
    .addOption(
      new Option(
        "--lines <use>",
        "what lines are (default: faces in a drawing of nothing else, or breaklines)",
      ).choices(["breaklines", "faces", "ignored"]),
    )
    .option("--longest-edge <length>", "trim triangles with a longer edge", atLeast(0.001))
    .option("--to-crs <crs>", "the grid to work in, which a file in degrees needs")
    .option("--density <tonnes>", "in a cubic metre", atLeast(0.001))
    .option("--report <file>", "write the figures there, as .csv or .html", parseReport)
    .option("--force", "go on though the two have different kinds of height, or a reading is in doubt")
    .addOption(languageOption("headings"))
    .option("--json", "print JSON, in the surface's unit")
    .hook("preAction", () => {
      const { level, against, toe, boundary } = command.opts();
      if ([level, against, toe].filter((base) => base !== undefined).length !== 1)
        command.error("error: give one of --level, --against and --toe");
      if (toe && !boundary) command.error("error: --toe needs --boundary");
    });
}
