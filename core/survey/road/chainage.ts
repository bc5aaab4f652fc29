import { Refusal } from "#core/geodesy/refusal.ts";
import { lastUpTo } from "./element.ts";
import type { Lettering } from "./road.ts";
import { type Station, type StationDigits, writeStation } from "./stations.ts";

/** From one equation to the next. `from` and `to` are distances from the road's start, and `station` is at `from`. */
export interface Stretch {
  from: number;
  to: number;
  station: number;
}

export interface Occurrence extends Required<Station> {
  along: number;
}

/** Between a road's stations and distances along it. */
export class Chainage {
  /** `slack` is how far beyond a stretch its last station may lie once it is rounded. */
  constructor(
    readonly stretches: Stretch[],
    readonly lettering: Lettering,
    private readonly slack: number,
  ) {}

  /** With `runsOn`, the first and the last stretch carry on past the road's ends, as a profile may. */
  occurrences({ value, stretch: wanted }: Station, runsOn = false): Occurrence[] {
    const found: Occurrence[] = [];
    for (const [at, { from, to, station }] of this.stretches.entries()) {
      const along = from + (value - station);
      const isAfterStart = along >= from - this.slack || (runsOn && at === 0);
      const isBeforeEnd = along <= to + this.slack || (runsOn && at === this.stretches.length - 1);
      const isNew = found.every((other) => Math.abs(other.along - along) > this.slack);
      if (isAfterStart && isBeforeEnd && isNew && (wanted ?? at + 1) === at + 1)
        found.push({ value, stretch: at + 1, along });
    }
    return found;
  }

  /** Refuses a station that is in a gap or off the road, and one that occurs twice. */
  along(station: Station, runsOn = false): number {
    const within = this.occurrences(station);
    const found = within.length === 0 && runsOn ? this.occurrences(station, true) : within;
    if (found.length === 1) return found[0]!.along;
    const params = { station: this.write(station) };
    if (found.length > 1)
      throw new Refusal("road.stationTwice", { ...params, choices: found.map((each) => this.write(each)).join(", ") });
    if (station.stretch && this.occurrences({ value: station.value }).length > 0)
      throw new Refusal("road.stationNotInStretch", params);
    const endOf = ({ from, to, station: first }: Stretch) => first + to - from;
    for (const [at, next] of this.stretches.slice(1).entries()) {
      const back = endOf(this.stretches[at]!);
      if (station.value < back || station.value > next.station) continue;
      const ends = { back: this.write({ value: back }), ahead: this.write({ value: next.station }) };
      throw new Refusal("road.stationInGap", { ...params, ...ends });
    }
    const [start, end] = [this.stretches[0]!.station, endOf(this.stretches.at(-1)!)];
    throw new Refusal("road.stationOffRoad", {
      ...params,
      start: this.write({ value: start }),
      end: this.write({ value: end }),
    });
  }

  /** At an equation it is the station ahead. It names its stretch only where the number alone would not lead back. */
  stationAt(along: number): Station {
    return this.stationIn(
      lastUpTo(this.stretches, ({ from }) => from, along),
      along,
    );
  }

  stationIn(at: number, along: number): Station {
    const { from, station } = this.stretches[at]!;
    const value = station + (along - from);
    if (this.stretches.length === 1) return { value };
    const within = this.occurrences({ value });
    const found = within.length > 0 ? within : this.occurrences({ value }, true);
    return found.length === 1 && Math.abs(found[0]!.along - along) <= this.slack
      ? { value }
      : { value, stretch: at + 1 };
  }

  write(station: Station, digits?: StationDigits): string {
    return writeStation(station, this.lettering, digits);
  }

  textAt(along: number, digits?: StationDigits): string {
    return this.write(this.stationAt(along), digits);
  }

  /** Every station between two distances that is a whole multiple of `interval`. */
  *multiples(interval: number, start = 0, end = Infinity): Generator<Occurrence> {
    for (const [at, { from, to, station }] of this.stretches.entries()) {
      const [first, last] = [Math.max(from, start), Math.min(to, end)].map((along) => station + along - from);
      for (let nth = Math.ceil(first! / interval - 1e-9); nth * interval <= last! + 1e-7; nth++) {
        const value = Number((nth * interval).toFixed(7)) + 0;
        yield { value, stretch: at + 1, along: from + (value - station) };
      }
    }
  }
}
