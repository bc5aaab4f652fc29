import { decimalOf, fixed, tidy } from "#core/formats/instruments/fields.ts";
import { DAY } from "#core/formats/instruments/gps-time.ts";
import type { Cells, LoggedPoint } from "#core/formats/instruments/point-log.ts";
import type { Tallies } from "#core/formats/vector/tallies.ts";
import { SOLUTIONS } from "#core/survey/quality/solution.ts";
import { areClose, between, longitudeBetween } from "#core/survey/soundings.ts";
import type { Epoch, Ping } from "./epochs.ts";

/** DPT and DBT may be rounded apart by a decimetre. More than this, in metres, is another reference or transducer. */
const SAME_DEPTH = 0.15;

export interface TimedPoint extends LoggedPoint {
  clock: number;
  cells: Cells;
}

const elapsed = (from: number, to: number) => (to - from + DAY) % DAY;

/** A position between two fixes is as good as the worse of them. */
function worseOf({ cells: a }: TimedPoint, { cells: b }: TimedPoint): Cells {
  const rankOf = ({ solution }: Cells) => SOLUTIONS.findIndex((each) => each === solution);
  const { depth: _depth, transducerOffset: _offset, ...quality } = rankOf(b) > rankOf(a) ? b : a;
  return quality;
}

/**
 * Joins depths to positions. NMEA gives a depth no time, so an epoch's first is taken at its time, and the rest at
 * even steps up to the next epoch's. Those that fall between fixes become points of their own.
 */
export class Pings {
  /** How many depths were placed, and how many had each. */
  readonly seen = { DPT: 0, DBT: 0, offset: 0 };
  private lastFix?: TimedPoint;
  /** The last fix's epoch, and those without one since. */
  private waiting: { clock: number; type: "DPT" | "DBT"; pings: Ping[]; placed: number }[] = [];

  constructor(private readonly tallies: Tallies) {}

  /** Gives `fix` its depth, and returns the soundings that lie before it. */
  add(epoch: Epoch, fix?: TimedPoint): TimedPoint[] {
    const { clock, DPT = [], DBT = [] } = epoch;
    const [type, pings] = DPT.some(({ depth }) => depth) ? (["DPT", DPT] as const) : (["DBT", DBT] as const);
    if (
      DPT.length === 1 &&
      DBT.length === 1 &&
      Math.abs(decimalOf(DPT[0]!.depth) - decimalOf(DBT[0]!.depth)) > SAME_DEPTH
    )
      this.tallies.add("depthsDisagree", "warning", DPT[0]!.line);
    const soundings = fix ? this.placeWaiting(fix) : [];
    if (fix && pings[0]?.depth) Object.assign(fix.cells, this.cellsOf(type, pings[0]));
    if (pings.length > 0 || this.waiting.length > 0) this.waiting.push({ clock, type, pings, placed: fix ? 1 : 0 });
    this.lastFix = fix ?? this.lastFix;
    return soundings;
  }

  finish(): void {
    this.placeWaiting();
  }

  private cellsOf(type: "DPT" | "DBT", { depth, offset }: Ping): Cells {
    this.seen[type]++;
    if (decimalOf(offset)) this.seen.offset++;
    return { depth: tidy(depth), transducerOffset: tidy(offset) };
  }

  private placeWaiting(to?: TimedPoint): TimedPoint[] {
    const { lastFix: from, waiting, tallies } = this;
    this.waiting = [];
    const span = from && to ? elapsed(from.clock, to.clock) : NaN;
    const soundings: TimedPoint[] = [];
    for (const [at, { clock, type, pings, placed }] of waiting.entries()) {
      const step = elapsed(clock, (waiting[at + 1] ?? to)?.clock ?? NaN) / pings.length;
      for (const [nth, ping] of pings.entries()) {
        if (!ping.depth) tallies.add("depthsEmpty", "info", ping.line);
        if (!ping.depth || nth < placed) continue;
        const since = elapsed(from?.clock ?? NaN, clock) + nth * step;
        if (!from || !to || !areClose(0, span) || !(since <= span)) {
          tallies.add("depthsWithoutFix", "skipped", ping.line);
          continue;
        }
        // A log that is faster than its clock's whole seconds has only the order to go by.
        const fraction = span > 0 ? since / span : nth / pings.length;
        tallies.add("soundingsInterpolated", "info", ping.line);
        soundings.push({
          clock: (from.clock + Math.round(since)) % DAY,
          north: between(from.north, to.north, fraction),
          east: longitudeBetween(from.east, to.east, fraction),
          height: decimalOf(fixed(between(from.height, to.height, fraction), 4)),
          cells: { ...worseOf(from, to), ...this.cellsOf(type, ping), interpolated: "yes" },
        });
      }
    }
    return soundings;
  }
}
