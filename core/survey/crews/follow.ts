import { isPlaced, LONGEST_GAP_MS, type Placed, type Position } from "./position.ts";
import { type Footing, judge, UPWARD, withoutHeight } from "./strays.ts";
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
  /** The time that it reported before that one. */
  previous?: number;
  last?: Position;
  footing?: Footing;
  /** The same for its height. */
  level?: Footing;
  watches: Record<string, Watch & { since: number }>;
}

export interface Raised {
  ruleId: string;
  position: Position;
  place?: Placed;
}

/** How far a clock that is right may be from the server's. */
const CLOCK_SLACK_MS = 5000;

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
    this.forgetLeap(positions, now);
    const { heardAt, newest } = this.state;
    const [last, before] = [positions.at(-1)?.time ?? newest, positions.at(-2)?.time ?? newest];
    this.state.stepMs = heardAt && newest ? Math.max(now - heardAt, last - before) : 0;
    this.state.heardAt = now;
    for (const rule of this.rules) if (rule.condition.kind === "silence") this.apply(rule, [{ holds: false }]);
    return positions.flatMap((position) => (position.time > this.state.newest && this.take(position)) || []);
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

  /** One position that is dated ahead must not make all that follow it late. */
  private forgetLeap(positions: Position[], now: number): void {
    const { newest, previous = 0 } = this.state;
    const isOnTime = ({ time }: Position) => time > previous && time <= now + CLOCK_SLACK_MS;
    if (newest > now + CLOCK_SLACK_MS && positions.some(isOnTime)) this.state.newest = previous;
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

  /** A receiver that is switched on again has no fix to lose, until it has found one. */
  private noteTime(time: number): void {
    const { newest, previous = newest } = this.state;
    if (time - newest > Math.max(LONGEST_GAP_MS, previous && 3 * (newest - previous)))
      for (const rule of this.rules) if (rule.condition.kind === "fix") this.apply(rule, [startWatch(rule.condition)]);
    Object.assign(this.state, { previous: newest, newest: time });
  }

  private withBelievedHeight(position: Position): Position {
    if (!isPlaced(position) || position.height === undefined) return position;
    const [judgement, level] = judge(this.state.level, position, UPWARD);
    this.state.level = level;
    return judgement === "stray" ? withoutHeight(position) : position;
  }

  /** Returns as much of it as is believed. */
  private take(position: Position): Position | null {
    const { state } = this;
    let before = state.footing?.place;
    this.noteTime(position.time);
    if (isPlaced(position)) {
      const [judgement, footing] = judge(state.footing, position);
      state.footing = footing;
      if (judgement === "stray") return null;
      if (judgement === "moved") {
        before = state.level = undefined;
        for (const rule of this.rules) if (rule.condition.fence) this.apply(rule, [startWatch(rule.condition)]);
      }
    }
    const believed = (state.last = this.withBelievedHeight(position));
    if (isPlaced(believed)) state.footing = { ...state.footing!, place: believed };
    for (const rule of this.rules)
      this.apply(rule, watchPosition(rule.condition, state.watches[rule.id]!, believed, before));
    return believed;
  }
}
