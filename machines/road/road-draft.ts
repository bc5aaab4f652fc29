import { checkRoad } from "#core/survey/road/road-file.ts";
import type { Road } from "#core/survey/road/road.ts";
import { blend } from "./blend.ts";

/** A road as the server has it. */
export interface Saved {
  versionId: string;
  versionNumber: number;
  road: Road;
}

export type Part = keyof Road;

/** What undoing a step puts back. Keystrokes that share a `key` are one step. */
interface Step {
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

const changedByBoth = ({ base, road }: Draft, theirs: Saved): Part[] => {
  const [mine, apart] = [differing(base.road, road), differing(road, theirs.road)];
  return differing(base.road, theirs.road).filter((part) => mine.includes(part) && apart.includes(part));
};

/** A part that both have changed. A system is one value, though it may hold lists. */
function joined(part: Part, { base, road }: Draft, theirs: Saved, settle: Parameters<typeof blend>[3]) {
  const [was, mine, other] = [base.road, road, theirs.road].map((each) => checkRoad(each)[part]);
  return part === "system" ? settle(mine, other) : blend(was, mine, other, settle);
}

/** The tables in which both have changed the same rows, and not alike. */
export function clashesOf(draft: Draft, theirs: Saved): Part[] {
  return changedByBoth(draft, theirs).filter((part) => {
    let clashes = false;
    joined(part, draft, theirs, (mine) => ((clashes = true), mine));
    return clashes;
  });
}

/** The tables that both have changed, with one side winning the rows in dispute. */
export function settled(draft: Draft, theirs: Saved, winner: "mine" | "theirs"): Partial<Road> {
  const settle = <Own>(mine: Own, other: Own) => (winner === "mine" ? mine : other);
  return Object.fromEntries(changedByBoth(draft, theirs).map((part) => [part, joined(part, draft, theirs, settle)]));
}

/** Takes up a colleague's changes, but for rows in dispute. Undo must not take theirs away, so such steps are dropped. */
export function merged(draft: Draft, theirs: Saved): Draft {
  const { base, road, past, future } = draft;
  const parts = differing(base.road, theirs.road);
  const isApart = (step: Step) => parts.every((part) => !(part in step.parts));
  const next = parts.length === 0 ? road : { ...road, ...taken(theirs.road, parts), ...settled(draft, theirs, "mine") };
  return { base: theirs, road: next, past: past.filter(isApart), future: future.filter(isApart) };
}
