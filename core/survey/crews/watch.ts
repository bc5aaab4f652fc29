import { depthIn, type Fence } from "./fence.ts";
import { doubtOf, isPlaced, type Placed, type Position } from "./position.ts";

export const WARNING_KINDS = ["enter", "leave", "height", "fix", "silence"] as const;
export type WarningKind = (typeof WARNING_KINDS)[number];

/** Best first. */
export const LEAST_SOLUTIONS = ["fixed", "float", "differential", "single"] as const;

/** The last three hold everywhere, or within their fence. */
export type Condition =
  | { kind: "enter" | "leave"; fence: Fence; margin: number }
  | { kind: "height"; fence: Fence | null; metres: number; margin: number }
  | { kind: "fix"; fence: Fence | null; least: (typeof LEAST_SOLUTIONS)[number]; seconds: number }
  | { kind: "silence"; fence: Fence | null; seconds: number };

/** What one warning knows of one device. */
export interface Watch {
  /** Whether its condition holds. Null until a position has said so clearly. */
  holds: boolean | null;
  /** The first position to say otherwise, until another bears it out, and where the device was then. */
  doubted?: { position: Position; place?: Placed };
}

const isWithin = ({ fence }: Condition, place?: Placed) => !fence || (place !== undefined && depthIn(fence, place) > 0);

/** False for a position that lacks what the condition is about. */
function speaksTo(condition: Condition, position: Position): boolean {
  if (condition.kind === "silence") return true;
  if (condition.kind === "fix") return position.solution !== "unknown" || condition.least === "single";
  return isPlaced(position) && (condition.kind !== "height" || position.height !== undefined);
}

/** Null: this position says neither. */
function holdsAt(condition: Condition, position: Position): boolean | null {
  if (condition.kind === "silence") return false;
  if (!speaksTo(condition, position)) return null;
  if (condition.kind === "fix") {
    const { solution } = position;
    if (solution === "none") return true;
    if (solution === "unknown") return false;
    return LEAST_SOLUTIONS.indexOf(solution) > LEAST_SOLUTIONS.indexOf(condition.least);
  }
  const band = Math.max(condition.margin, doubtOf(position));
  const depth = condition.fence ? depthIn(condition.fence, position as Placed) : Infinity;
  if (condition.kind !== "height") return Math.abs(depth) <= band ? null : depth > 0 === (condition.kind === "enter");

  const height = position.height!;
  if (depth < -band || height < condition.metres - band) return false;
  return depth > 0 && height > condition.metres ? true : null;
}

/** A device that is first seen past a fence has crossed nothing, but one first seen too high is too high. */
export function startWatch(condition: Condition, last?: Position): Watch {
  return { holds: condition.kind === "height" ? false : last ? holdsAt(condition, last) : null };
}

export type Outcome = [watch: Watch, raised?: Watch["doubted"]];

function turned(condition: Condition, { holds, doubted }: Watch): Outcome {
  const isRaised = !holds && (condition.kind !== "fix" || isWithin(condition, doubted!.place));
  return [{ holds: !holds }, isRaised ? doubted : undefined];
}

const holdMsOf = (condition: Condition) => (condition.kind === "fix" ? condition.seconds * 1000 : 0);

/** It takes two positions in a row to turn a watch, so that one wild one raises nothing. `before` is the last with a fix. */
export function watchPosition(condition: Condition, watch: Watch, position: Position, before?: Placed): Outcome {
  if (!speaksTo(condition, position)) return [watch];
  const holds = holdsAt(condition, position);
  if (watch.holds === null) return [{ holds }];
  if (holds === null || holds === watch.holds) return [{ holds: watch.holds }];
  if (!watch.doubted) return [{ ...watch, doubted: { position, place: isPlaced(position) ? position : before } }];
  return position.time - watch.doubted.position.time >= holdMsOf(condition) ? turned(condition, watch) : [watch];
}

/** What is known of a device's reporting, by the server's clock. */
export interface Hearing {
  heardAt: number;
  /** Between its last two reports or positions, whichever is longer. */
  stepMs: number;
  last: Position;
  place?: Placed;
}

const [LEAST_WAIT_MS, MOST_WAIT_MS] = [10_000, 600_000];

/** When a watch turns if no more is heard: a phone that has come to rest sends no second position. */
export function dueOf(
  condition: Condition,
  { holds, doubted }: Watch,
  { heardAt, stepMs, last, place }: Hearing,
): number {
  if (condition.kind === "silence")
    return holds || !isWithin(condition, place) ? Infinity : heardAt + condition.seconds * 1000;
  // Silence does not show that a loss of fix has lasted, and the last position before a loss is often a wild one.
  if (!doubted || holdMsOf(condition) > 0 || !speaksTo(condition, last)) return Infinity;
  return heardAt + Math.max(LEAST_WAIT_MS, Math.min(2 * stepMs, MOST_WAIT_MS));
}

/** Turns a watch that has fallen due. */
export function watchDue(condition: Condition, watch: Watch, { last, place }: Hearing, now: number): Outcome {
  if (condition.kind !== "silence") return turned(condition, watch);
  return [{ holds: true }, { position: { ...last, time: now }, place }];
}
