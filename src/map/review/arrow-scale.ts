import { offsetBetween, planLength } from "#core/survey/quality/job.ts";
import { roundStep } from "#core/survey/digits.ts";
import { type Frame } from "#src/map/frame.ts";
import type { Arrow } from "#src/state/map-review.ts";

export const ARROW_COLOURS = { within: "#2b9348", beyond: "#e03131", off: "#868e96" };

/** The length of the legend's arrow. */
export const KEY_PIXELS = 32;

export function metresOf({ from, to }: Arrow, frame: Frame): number {
  const space = { system: null, geographic: frame.kind === "earth" };
  const length = planLength(offsetBetween(space, { ...from, height: 0 }, { ...to, height: 0 }));
  return frame.kind === "grid" ? length * frame.metresPerUnit : length;
}

/** What the legend's arrow stands for. It suits most of the arrows, so that one blunder does not shrink the rest to nothing. */
export function keyMetres(arrows: Arrow[], frame: Frame): number {
  const lengths = Float64Array.from(arrows, (arrow) => metresOf(arrow, frame)).filter((length) => length >= 0.0005);
  return roundStep(Math.max(0.001, lengths.sort()[Math.floor((lengths.length - 1) * 0.8)] ?? 0));
}
