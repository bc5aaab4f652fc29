import { isPlaced, type Placed, type Position } from "./position.ts";
import { type Footing, judge } from "./strays.ts";
import {
  type Condition,
  dueOf,
  type Hearing,
  type Outcome,
  startWatch,
  type Watch,
  watchDue,
  watchPosition,
} from "./watch.ts";

export interface Rule {
  id: string;
  condition: Condition;
  /** When it was last changed or turned on. Its watches start afresh then. */
  since: number;
}

/** All that is remembered of a device from one report to the next. */
export interface Following {
  heardAt: number;
  stepMs: number;
  /** The newest time that it has reported, believed or not. */
  newest: number;
  last?: Position;
  footing?: Footing;
  watches: Record<string, Watch & { since: number }>;
}

export interface Raised {
  ruleId: string;
  position: Position;
  place?: Placed;
}

export const UNHEARD: Following = { heardAt: 0, stepMs: 0, newest: 0, watches: {} };

/** Takes one device's reports and silences through its group's warnings. */
export class Follower {
  readonly state: Following;
  readonly raised: Raised[] = [];

  constructor(
    before: Following,
    private readonly rules: Rule[],
  ) {
    this.state = { ...before, watches: {} };
    for (const { id, condition, since } of rules) {
      const kept = before.watches[id];
      // A device that had long been silent when the warning was set has not fallen silent.
      const wasSilent = condition.kind === "silence" && before.heardAt + condition.seconds * 1000 < since;
      const fresh = wasSilent ? { holds: true } : startWatch(condition, before.last);
      this.state.watches[id] = kept?.since === since ? kept : { ...fresh, since };
    }
  }

  /** Returns the positions that are believed, of some in the order of their times. Late ones are the track's business. */
  hear(positions: Position[], now: number): Position[] {
    const { heardAt, newest } = this.state;
    const [last, before] = [positions.at(-1)?.time ?? newest, positions.at(-2)?.time ?? newest];
    this.state.stepMs = heardAt && newest ? Math.max(now - heardAt, last - before) : 0;
    this.state.heardAt = now;
    for (const rule of this.rules) if (rule.condition.kind === "silence") this.apply(rule, [{ holds: false }]);
    return positions.filter((position) => position.time > this.state.newest && this.take(position));
  }

  /** Silence counts from `listeningSince` at the earliest, since a server that was down heard nothing. */
  wait(now: number, listeningSince: number): void {
    for (const rule of this.rules) {
      if (this.dueFor(rule, listeningSince) <= now)
        this.apply(rule, watchDue(rule.condition, this.state.watches[rule.id]!, this.hearing(0)!, now));
    }
  }

  /** When `wait` next has something to do. */
  dueAt(listeningSince: number): number | null {
    const due = Math.min(...this.rules.map((rule) => this.dueFor(rule, listeningSince)));
    return due === Infinity ? null : Math.ceil(due);
  }

  private hearing(listeningSince: number): Hearing | undefined {
    const { heardAt, stepMs, last, footing } = this.state;
    return last && { heardAt: Math.max(heardAt, listeningSince), stepMs, last, place: footing?.place };
  }

  private dueFor({ id, condition }: Rule, listeningSince: number): number {
    const hearing = this.hearing(listeningSince);
    return hearing ? dueOf(condition, this.state.watches[id]!, hearing) : Infinity;
  }

  private apply({ id, since }: Rule, [watch, raised]: Outcome): void {
    this.state.watches[id] = { ...watch, since };
    if (raised) this.raised.push({ ruleId: id, ...raised });
  }

  private take(position: Position): boolean {
    const { state } = this;
    let before = state.footing?.place;
    state.newest = position.time;
    if (isPlaced(position)) {
      const [judgement, footing] = judge(state.footing, position);
      state.footing = footing;
      if (judgement === "stray") return false;
      if (judgement === "moved") {
        before = undefined;
        for (const rule of this.rules) if (rule.condition.fence) this.apply(rule, [startWatch(rule.condition)]);
      }
    }
    state.last = position;
    for (const rule of this.rules)
      this.apply(rule, watchPosition(rule.condition, state.watches[rule.id]!, position, before));
    return true;
  }
}
