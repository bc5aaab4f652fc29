import { decimalOf, isOnGlobe } from "#core/formats/instruments/fields.ts";

/** A line is a photo's number, the time, and then values that each stand before their label. A fault is a note's code. */
export function recordOf(content: string) {
  const fields = content.split(/[\s,;"]+/).filter(Boolean);
  if (fields.length === 0) return undefined;
  const before = (label: string) => fields[fields.indexOf(label) - 1];
  const written = [before("Lat"), before("Lon"), before("Ellh")];
  const [north = NaN, east = NaN, height = NaN] = written.map(decimalOf);
  const flag = decimalOf(before("Q"));
  if (flag === 0 || (north === 0 && east === 0)) return "epochsWithoutFix";
  // A decimal comma would leave only the fraction before the label.
  if (!isOnGlobe(north, east) || Number.isNaN(height + flag) || !written.every((each) => each?.includes(".")))
    return "recordsUnreadable";
  const deviations = fields.slice(fields.indexOf("Ellh") + 1, -2).map(decimalOf);
  return { fields, before, written, north, east, height, flag, deviations };
}
