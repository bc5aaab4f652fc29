import { checkRoad } from "#core/survey/road/road-file.ts";
import type { Road } from "#core/survey/road/road.ts";

/** A road as the server has it. */
export interface Saved {
  versionId: string;
  versionNumber: number;
  road: Road;
}

export type Part = keyof Road;

/** What undoing a step puts back. Keystrokes that share a `key` are one step. */
export interface Step {
  parts: Partial<Road>;
  key?: string;
}

export interface Draft {
  base: Saved;
  road: Road;
  past: Step[];
  future: Step[];
}

const STEPS_KEPT = 200;

const partsIn = (parts: Partial<Road>) => Object.keys(parts) as Part[];
const taken = (road: Road, parts: Part[]): Partial<Road> => Object.fromEntries(parts.map((part) => [part, road[part]]));

/** By value, whatever the order of the keys. */
export function differing(a: Road, b: Road): Part[] {
  const parts = partsIn(a).filter((part) => a[part] !== b[part]);
  if (parts.length === 0) return parts;
  const [first, second] = [checkRoad(a), checkRoad(b)];
  return parts.filter((part) => JSON.stringify(first[part]) !== JSON.stringify(second[part]));
}

export function changed({ base, road, past }: Draft, parts: Partial<Road>, key?: string): Draft {
  const last = past.at(-1);
  const before = taken(road, partsIn(parts));
  const steps =
    key !== undefined && last?.key === key
      ? past.with(-1, { key, parts: { ...before, ...last.parts } })
      : [...past, { key, parts: before }].slice(-STEPS_KEPT);
  return { base, road: { ...road, ...parts }, past: steps, future: [] };
}

export function stepped({ base, road, past, future }: Draft, direction: "undo" | "redo"): Draft {
  const [from, to] = direction === "undo" ? [past, future] : [future, past];
  const { parts } = from.at(-1)!;
  const [left, grown] = [from.slice(0, -1), [...to, { parts: taken(road, partsIn(parts)) }]];
  const stacks = direction === "undo" ? { past: left, future: grown } : { past: grown, future: left };
  return { base, road: { ...road, ...parts }, ...stacks };
}

/** The tables that both have changed, and not alike. */
export function clashesOf({ base, road }: Draft, theirs: Saved): Part[] {
  const [mine, apart] = [differing(base.road, road), differing(road, theirs.road)];
  return differing(base.road, theirs.road).filter((part) => mine.includes(part) && apart.includes(part));
}

/** Takes up a colleague's tables, but for those in `kept`. Undo must not take theirs away, so such steps are dropped. */
export function merged({ base, road, past, future }: Draft, theirs: Saved, kept: Part[] = []): Draft {
  const parts = differing(base.road, theirs.road).filter((part) => !kept.includes(part));
  const isApart = (step: Step) => parts.every((part) => !(part in step.parts));
  const next = parts.length === 0 ? road : { ...road, ...taken(theirs.road, parts) };
  return { base: theirs, road: next, past: past.filter(isApart), future: future.filter(isApart) };
}
