import { decimalOf, fixed } from "#core/formats/instruments/fields.ts";
import type { Cells } from "#core/formats/instruments/point-log.ts";
import { type Layout, layoutOf, type Place, placeOf } from "./positions.ts";

export interface Header {
  layout?: Layout;
  clock?: string;
  /** The number of fields after the time. */
  width?: number;
  datum: string;
  isOrthometric: boolean;
  base?: Place;
  /** What holds for every epoch. */
  cells: Cells;
}

const LAYOUTS: [RegExp, Layout][] = [
  [/latitude\(deg/, "degrees"],
  [/latitude\(d/, "dms"],
  [/x-ecef/, "ecef"],
  [/e-baseline/, "enu"],
];

/** RTKLIB takes any separator. A spreadsheet may have turned the points into commas. */
export function fieldsOf(text: string): string[] {
  const pointed = text.includes(".") ? text : text.replaceAll(/(?<=\d),(?=\d)/g, ".");
  return pointed.split(/[^\w.+-]+/).filter(Boolean);
}

export const newHeader = (): Header => ({ datum: "WGS84", isOrthometric: false, cells: {} });

/** Takes what a line that starts with % says. */
export function readHeaderLine(header: Header, text: string): void {
  const [, datum, heights] = /lat\/lon\/height=(\w+)\/(\w+)/.exec(text) ?? [];
  if (datum) [header.datum, header.isOrthometric] = [datum, heights !== "ellipsoidal"];

  const reference = /^%\W*ref pos\s*:(.*)/.exec(text)?.[1];
  if (reference) {
    const fields = fieldsOf(reference);
    const base = fields.length >= 3 ? placeOf(layoutOf(fields) ?? "degrees", fields) : undefined;
    header.base = base;
    header.cells.baseLatitude = base && fixed(base.north, 9);
    header.cells.baseLongitude = base && fixed(base.east, 9);
    header.cells.baseHeight = base && fixed(base.height, 4);
  }

  const antenna = /^%\W*antenna1\s*:.*\(([^()]*)\)\W*$/.exec(text)?.[1];
  if (antenna) header.cells.antenna = fixed(decimalOf(fieldsOf(antenna)[2]) || NaN, 4);

  const [, clock, headings = ""] = /^%\W*(GPST|UTC|JST)\b(.*)/.exec(text) ?? [];
  const layout = LAYOUTS.find(([heading]) => heading.test(headings))?.[1];
  if (!layout) return;
  const width = headings.match(/[a-z][\w-]*(?:\([^()]*\))?/gi)!.length + (layout === "dms" ? 4 : 0);
  Object.assign(header, { layout, clock, width });
}
