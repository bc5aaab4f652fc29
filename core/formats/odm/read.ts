import { decimalOf, placesIn } from "#core/formats/instruments/fields.ts";
import { linesOf } from "#core/formats/instruments/lines.ts";
import { type LoggedPoint, PointLog } from "#core/formats/instruments/point-log.ts";
import type { VectorReader } from "#core/formats/vector-reader.ts";
import { statedSystem } from "#core/formats/vector/stated-system.ts";
import { Tallies } from "#core/formats/vector/tallies.ts";
import { textOf } from "#core/formats/vector/text.ts";
import { definitionOnFirstLine } from "./system.ts";

const NUMBERS = /^(\S+)\s+(\S+)\s+(\S+)\s+\S+\s+\S+\s+/;

/** A point for each mark. A line is `east north height pixelX pixelY image [name]`, once for each photo of the mark. */
export const read: VectorReader = async ({ sources: [source], settings }) => {
  const { text, encoding, notes } = await textOf(source, settings.encoding);
  const tallies = new Tallies();
  const marks = new Map<string, LoggedPoint & { images: string[] }>();
  let [definition, sightings]: [string | undefined, number] = [undefined, 0];

  for (const [content, line] of linesOf(text)) {
    if (content.startsWith("#")) continue;
    if (!definition && (definition = definitionOnFirstLine(content))) continue;
    const [numbers = "", eastText, northText, heightText = ""] = NUMBERS.exec(content) ?? [];
    // Between tabs, a name may hold blanks.
    const words = content.slice(numbers.length);
    const [image, name = "", ...extras] = words.split(words.includes("\t") ? "\t" : / +/).map((word) => word.trim());
    const [north, east, height] = [decimalOf(northText), decimalOf(eastText), decimalOf(heightText)];
    if (Number.isNaN(north + east) || !image || (Number.isNaN(height) && !/^nan$/i.test(heightText))) {
      tallies.add("recordsUnreadable", "skipped", line);
      continue;
    }
    const key = [name, north, east, height].join();
    const decimals: LoggedPoint["decimals"] = [placesIn(northText), placesIn(eastText), placesIn(heightText)];
    if (!marks.has(key))
      marks.set(key, { name, north, east, height, decimals, images: [], own: [["Extras", extras.join(" ")]] });
    marks.get(key)!.images.push(image);
    sightings++;
  }

  const log = new PointLog();
  for (const { images, ...mark } of marks.values())
    log.add({ ...mark, own: [["Images", images.join(", ")], ...mark.own!] });
  notes.push({ code: "controlMarks", level: "info", params: { marks: marks.size, sightings } });
  const layers = [{ table: log.finish(), ...(await statedSystem(definition)) }];
  return { settings: { encoding }, layers, ...tallies.report(notes) };
};
