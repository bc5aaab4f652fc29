import { type Command, InvalidArgumentError, Option } from "commander";
import { LANGUAGES } from "#core/contract/languages.ts";
import {
  MOST_HEIGHT_DECIMALS,
  MOST_PLOT_SCALE,
  parsePlotScale,
  PLOT_LABELS,
  type PlotLabel,
} from "#core/survey/plot.ts";
import { FORMATS, isReadable } from "#core/formats/registry.ts";
import { LENGTH_UNITS, type LengthUnit } from "#core/geodesy/system.ts";
import type { Position } from "#core/geodesy/transform.ts";
import {
  ANGLE_NOTATIONS,
  type ColumnRole,
  type Delimiter,
  DRAWING_UNITS,
  type ReadSettings,
} from "#core/survey/read-settings.ts";

export interface ReadOptions extends ReadSettings {
  crs?: string;
  unit?: LengthUnit;
}

const ROLES_BY_LETTER: Record<string, ColumnRole> = {
  P: "name",
  N: "north",
  E: "east",
  B: "latitude",
  L: "longitude",
  Z: "height",
  H: "height",
  D: "code",
  C: "code",
  A: "attribute",
  _: "ignore",
};

const READABLE_FORMATS = FORMATS.filter(isReadable).map(({ id }) => id);

const DELIMITERS_BY_NAME: Record<string, Delimiter> = { comma: ",", semicolon: ";", tab: "\t", space: " ", pipe: "|" };

export function parseColumns(letters: string): ColumnRole[] {
  const columns = letters
    .toUpperCase()
    .split("")
    .map((letter) => ROLES_BY_LETTER[letter]);
  if (!columns.every((role) => role !== undefined))
    throw new InvalidArgumentError(`Use the letters ${Object.keys(ROLES_BY_LETTER).join(" ")}, as in PNEZD.`);
  const counts = (...roles: ColumnRole[]) =>
    roles.map((role) => columns.filter((other) => other === role).length).join("");
  if (!["1100", "0011", "1111"].includes(counts("north", "east", "latitude", "longitude")))
    throw new InvalidArgumentError("Give N and E, or B and L, once each.");
  return columns;
}

export function lettersOf(columns: ColumnRole[]): string {
  return columns
    .map((role) => Object.keys(ROLES_BY_LETTER).find((letter) => ROLES_BY_LETTER[letter] === role))
    .join("");
}

export function parseDelimiter(text: string): Delimiter {
  const spelled = text === "\\t" ? "tab" : text;
  const found = Object.entries(DELIMITERS_BY_NAME).find((spellings) => spellings.includes(spelled));
  if (!found) throw new InvalidArgumentError(`Use one of: ${Object.keys(DELIMITERS_BY_NAME).join(", ")}.`);
  return found[1];
}

export function parseEncoding(label: string): string {
  try {
    return new TextDecoder(label).encoding;
  } catch {
    throw new InvalidArgumentError("Use a name such as utf-8, gbk or windows-1251.");
  }
}

export function parseScale(text: string): number {
  const scale = parsePlotScale(text);
  if (!scale)
    throw new InvalidArgumentError(`Use a scale from 1:1 to 1:${MOST_PLOT_SCALE}, such as 500, 1:500 or 1in=40ft.`);
  return scale;
}

export function parseLabels(text: string): PlotLabel[] {
  const words = text === "none" ? [] : text.split(",").map((word) => word.trim());
  if (!words.every((word) => PLOT_LABELS.some((label) => label === word)))
    throw new InvalidArgumentError(`Use any of ${PLOT_LABELS.join(",")}, or none.`);
  return PLOT_LABELS.filter((label) => words.includes(label));
}

export function parseHeightDecimals(text: string): number {
  if (!/^\d$/.test(text) || Number(text) > MOST_HEIGHT_DECIMALS)
    throw new InvalidArgumentError(`Use a number from 0 to ${MOST_HEIGHT_DECIMALS}.`);
  return Number(text);
}

/** For an option that may be given many times. */
export const addText = (text: string, earlier: string[] = []): string[] => [...earlier, text];

/** NaN for anything but plain digits with a decimal point. */
export const decimalOf = (text: string): number =>
  /^\s*[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e-\d+)?\s*$/i.test(text) ? Number(text) : NaN;

export function addPosition(text: string, earlier: Position[] = []): Position[] {
  const numbers = text.split(",").map(decimalOf);
  const [north = NaN, east = NaN, height = null] = numbers;
  if (numbers.length > 3 || Number.isNaN(height) || !(Math.abs(north) <= 90 && Math.abs(east) <= 360))
    throw new InvalidArgumentError("Use latitude,longitude,height in decimal degrees and metres, as in 30.5,114.3,25.");
  return [...earlier, { north, east, height }];
}

export function parsePort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65_535) throw new InvalidArgumentError("Use a number from 0 to 65535.");
  return Number(text);
}

export const languageOption = (subject: string): Option =>
  new Option("--language <tag>", `of the ${subject} (default: en-US)`).choices(LANGUAGES.map(({ key }) => key));

export function withReadOptions(command: Command): Command {
  return command
    .optionsGroup("Read options (what is left out is detected):")
    .option("--crs <crs>", "the file's coordinate system")
    .addOption(new Option("--unit <unit>", "the file's unit, where it is not that of --crs").choices(LENGTH_UNITS))
    .option(
      "--columns <letters>",
      "such as PNEZD: Point, Northing, Easting, Z, Description; B latitude, L longitude, A attribute, _ ignore",
      parseColumns,
    )
    .addOption(new Option("--angles <notation>", "what a bare number of degrees means").choices(ANGLE_NOTATIONS))
    .option("--encoding <name>", "such as utf-8, gbk or windows-1251", parseEncoding)
    .option("--delimiter <name>", Object.keys(DELIMITERS_BY_NAME).join(", "), parseDelimiter)
    .addOption(new Option("--decimal-mark <mark>", "the decimal mark").choices([".", ","]))
    .option("--header", "the table has a header row")
    .option("--no-header", "the table has no header row")
    .option("--sheet <name>", "the sheet of a workbook")
    .option("--swap-axes", "a GIS or CAD file has north first")
    .addOption(new Option("--drawing-unit <unit>", "what a GIS or CAD file counts in").choices(DRAWING_UNITS))
    .option("--height-column <name>", "the attribute of a GIS or CAD file that holds its heights")
    .addOption(new Option("--height-unit <unit>", "what a GIS or CAD file's heights count in").choices(LENGTH_UNITS))
    .option("--ellipsoidal-heights", "add an NMEA log's geoid separations to its altitudes")
    .option("--gnss-positions", "read a JobXML or RW5 job's GNSS points as latitude, longitude and ellipsoidal height")
    .addOption(new Option("--format <id>", "the format, whatever the extension").choices(READABLE_FORMATS))
    .hook("preAction", () => {
      const { unit, crs } = command.opts<ReadOptions>();
      if (unit && !crs) command.error("error: --unit changes the unit of --crs, so it needs --crs");
    });
}

export const atLeast = (least: number) => (text: string) => {
  if (!(decimalOf(text) >= least)) throw new InvalidArgumentError(`Use a number that is at least ${least}.`);
  return decimalOf(text);
};

export function parseReport(path: string): string {
  if (!/\.(?:csv|html?)$/i.test(path)) throw new InvalidArgumentError("End its name in .csv or .html.");
  return path;
}
