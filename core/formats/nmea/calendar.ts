import { DAY, isoTime } from "#core/formats/instruments/gps-time.ts";
import type { FeatureTable } from "#core/survey/features.ts";
import { TextColumnBuilder } from "#core/survey/text-column.ts";

/** Gives each point's clock its date, which may come only later in the log, or never. */
export class Calendar {
  private readonly times: number[] = [];
  private midnight = 0;
  private lastClock = NaN;
  private isDated = false;

  /** `date` is that of the point's own epoch, or NaN. */
  add(clock: number, date: number): void {
    if (this.lastClock - clock > DAY / 2) this.midnight += DAY;
    // One late sentence from before midnight.
    else if (clock - this.lastClock > DAY - 60_000 && this.midnight > 0) this.midnight -= DAY;
    if (!Number.isNaN(clock)) this.lastClock = clock;
    if (!Number.isNaN(date + clock)) {
      if (!this.isDated) for (let at = 0; at < this.times.length; at++) this.times[at]! += date - this.midnight;
      [this.midnight, this.isDated] = [date, true];
    }
    this.times.push(this.midnight + clock);
  }

  get lacksDate(): boolean {
    return !this.isDated && !Number.isNaN(this.lastClock);
  }

  /** None for a log without times. */
  columns(): FeatureTable["attributes"] {
    if (Number.isNaN(this.lastClock)) return [];
    const values = new TextColumnBuilder(this.times.length);
    for (const time of this.times) values.add(isoTime(time).slice(this.isDated ? 0 : 11));
    return [{ name: "Time", values: values.finish(), ...(this.isDated && { type: "date" }) }];
  }
}
