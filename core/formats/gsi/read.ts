import { fixed } from "#core/formats/instruments/fields.ts";
import { JobLayers } from "#core/formats/instruments/layers.ts";
import { linesOf } from "#core/formats/instruments/lines.ts";
import type { LoggedPoint } from "#core/formats/instruments/point-log.ts";
import type { VectorReader } from "#core/formats/vector-reader.ts";
import { Tallies } from "#core/formats/vector/tallies.ts";
import { textOf } from "#core/formats/vector/text.ts";
import { METRES_PER_UNIT } from "#core/geodesy/units.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import { isBlank, lengthOf, textOfWord, type Word, wordsOf } from "./words.ts";

/** East comes first, and north and height are the two indexes after it. */
const [NAME, SLOPE, CODE_BLOCK, REMARK, TARGET, STATION, REFLECTOR] = [11, 31, 41, 71, 81, 84, 87];
const ANGLES_AND_DISTANCES = [21, 22, 31, 32, 33];
const FURTHER = [1, 2, 3, 4, 5, 6, 7, 8];

type Words = Map<number, Word>;

const remarkOf = (word: Word | undefined) => (isBlank(word) ? "" : textOfWord(word).replace(/^0$/, ""));

/** A shot of angles alone is written with zeros for its distance and for its coordinates. */
function holdsPosition(words: Words, first: number): boolean {
  const pair = [words.get(first), words.get(first + 1)];
  const isAnglesAlone = first === TARGET && [...pair, words.get(SLOPE)].every((word) => lengthOf(word)?.value === 0);
  return !isAnglesAlone && !pair.every(isBlank);
}

/** A code block is a line of its own, and codes the point that follows it. */
function describe(words: Words, block: Words | undefined): Pick<LoggedPoint, "name" | "code" | "own" | "cells"> {
  const codes = words.has(CODE_BLOCK) ? words : block;
  const [code, remark] = [remarkOf(codes?.get(CODE_BLOCK)), remarkOf(words.get(REMARK))];
  const reflector = lengthOf(words.get(REFLECTOR));
  return {
    name: textOfWord(words.get(NAME)),
    code: code || remark,
    cells: { target: reflector && fixed(reflector.value * (reflector.inFeet ? METRES_PER_UNIT.foot : 1), 3) },
    own: [
      ["Remark 1", code && remark],
      ...FURTHER.map((nth): [string, string] => [`Remark ${nth + 1}`, remarkOf(words.get(REMARK + nth))]),
      ...FURTHER.map((nth): [string, string] => [`Info ${nth}`, remarkOf(codes?.get(CODE_BLOCK + nth))]),
    ],
  };
}

/** The coordinates of a GSI-8 or GSI-16 file. Stations make a layer of their own. */
export const read: VectorReader = async ({ sources: [source], settings }) => {
  const { text, encoding, notes } = await textOf(source, settings.encoding);
  const [job, tallies] = [new JobLayers(), new Tallies()];
  let inFeet: boolean | undefined;
  let block: Words | undefined;

  function positionOf(words: Words, first: number, line: number) {
    const [east, north, height] = [0, 1, 2].map((nth) => lengthOf(words.get(first + nth)));
    if (!east || !north || (!height && !isBlank(words.get(first + 2))))
      return tallies.add("recordsUnreadable", "skipped", line);
    inFeet ??= east.inFeet;
    // GSI does not say which foot, so metres and feet cannot be brought together.
    if ([east, north, height ?? east].some((length) => length.inFeet !== inFeet))
      throw new Refusal("unitsMixed", {}, line);
    const decimals: LoggedPoint["decimals"] = [north.places, east.places, height?.places ?? 0];
    return { north: north.value, east: east.value, height: height?.value ?? NaN, decimals };
  }

  for (const [content, line] of linesOf(text)) {
    const words = wordsOf(content);
    const has = (first: number) => words !== null && holdsPosition(words, first);
    if (!words) tallies.add("recordsUnreadable", "skipped", line);
    else if (has(TARGET) || has(STATION)) {
      const station = has(STATION) && positionOf(words, STATION, line);
      // Beside a target's coordinates, the line's name is the target's.
      if (station) job.addStation({ ...station, name: has(TARGET) ? "" : textOfWord(words.get(NAME)) });
      const target = has(TARGET) && positionOf(words, TARGET, line);
      if (target) job.add({ grid: target, ...describe(words, block) });
      if (target && block) tallies.add("gsiCodeBlocks", "info", line);
      if (has(TARGET)) block = undefined;
    } else if (words.has(CODE_BLOCK) && !words.has(NAME)) block = words;
    else {
      const isRaw = ANGLES_AND_DISTANCES.some((index) => words.has(index));
      if (isRaw) block = undefined;
      tallies.add(isRaw ? "rawObservations" : "recordsWithoutPosition", "skipped", line);
    }
  }

  if (inFeet) notes.push({ code: "gsiInFeet", level: "info" });
  const { layers, notes: layerNotes } = job.finish(source, { gridUnit: inFeet ? "feet" : "metre" });
  return { settings: { encoding }, layers, ...tallies.report([...notes, ...layerNotes]) };
};
