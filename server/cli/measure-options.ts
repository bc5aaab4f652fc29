import { type Command, InvalidArgumentError } from "commander";
import type { PhotoMark } from "#core/survey/photos/measured.ts";

function addMark(text: string, earlier: PhotoMark[] = []): PhotoMark[] {
  const [, photo, x, y] = /^(.+),\s*(-?[\d.]+)\s*,\s*(-?[\d.]+)$/.exec(text) ?? [];
  if (!photo || Number.isNaN(Number(x) + Number(y))) throw new InvalidArgumentError("Give it as NAME,X,Y.");
  return [...earlier, { photo, x: Number(x), y: Number(y) }];
}

export const withMeasureOptions = (command: Command): Command =>
  command
    .option("--mark <name,x,y>", "a photo's pixel, from the middle of the top left one; may be repeated", addMark)
    .option("--photos <folder>", "the photos, for their sizes and lenses")
    .option("--crs <crs>", "the coordinate system of poses that name none")
    .option("--to-crs <crs>", "the coordinate system to answer in (default: that of the poses)")
    .option("--json", "print JSON");
