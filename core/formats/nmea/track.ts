import { decimalOf, fixed, placesIn, tidy } from "#core/formats/instruments/fields.ts";
import { type Cells, PointLog } from "#core/formats/instruments/point-log.ts";
import type { Tallies } from "#core/formats/vector/tallies.ts";
import { COMPUTED, type FeatureTable } from "#core/survey/features.ts";
import { Calendar } from "./calendar.ts";
import type { Epoch } from "./epochs.ts";
import { dateOfRmc, dateOfZda, fixOf } from "./fixes.ts";
import { Pings, type TimedPoint } from "./pings.ts";

const positive = (text: string | undefined) => (decimalOf(text) > 0 ? tidy(text) : "");

/** Makes a point of each epoch that has a fix. */
export class Track {
  readonly calendar = new Calendar();
  /** How many points have each. */
  readonly seen = { altitude: 0, geoid: 0 };
  readonly pings: Pings;
  private readonly log = new PointLog();

  constructor(
    private readonly tallies: Tallies,
    private readonly isEllipsoidal: boolean,
  ) {
    this.pings = new Pings(tallies);
  }

  add(epoch: Epoch): void {
    const { GNS, GGA = GNS, RMC, ZDA, GST, clock, line } = epoch;
    const fix = fixOf(epoch);
    if (typeof fix !== "object") {
      if (fix === "none") this.tallies.add("epochsWithoutFix", "skipped", line);
      if (fix === "estimated") this.tallies.add("epochsEstimated", "skipped", line);
      if (fix === "unreadable") this.tallies.add("recordsUnreadable", "skipped", line);
      this.pings.add(epoch);
      return;
    }
    const cells: Cells = { solution: fix.solution, pdop: positive(epoch.pdop) };
    if (GST) {
      const { 5: north, 6: east, 7: up } = GST.fields;
      cells.hrms = fixed(Math.hypot(decimalOf(north), decimalOf(east)) || NaN, 4);
      cells.vrms = positive(up);
    }
    if (!GGA) this.tallies.add("epochsWithoutGga", "info", line);
    const [height, places] = GGA ? this.putGga(GGA.fields, cells, line) : [NaN, 0];
    const { latitude: north, longitude: east } = fix;
    const point: TimedPoint = { clock, north, east, height, decimals: [COMPUTED, COMPUTED, places], cells };
    for (const sounding of this.pings.add(epoch, point)) this.put(sounding, NaN);
    // A receiver without a fix sends whatever date it woke with.
    const rmcDate = RMC?.fields[1] === "A" ? dateOfRmc(RMC.fields) : NaN;
    this.put(point, (ZDA && dateOfZda(ZDA.fields)) || rmcDate);
  }

  finish(): FeatureTable {
    this.pings.finish();
    const table = this.log.finish();
    return { ...table, attributes: [...this.calendar.columns(), ...table.attributes] };
  }

  private put(point: TimedPoint, date: number): void {
    this.calendar.add(point.clock, date);
    this.log.add(point);
  }

  /** Returns the height and its decimal places. */
  private putGga(fields: string[], cells: Cells, line: number): [number, number] {
    const { 6: satellites, 7: hdop, 8: altitudeText, 9: unit, 10: separationText, 12: age, 13: station } = fields;
    cells.satellites = positive(satellites);
    cells.hdop = positive(hdop);
    if (cells.solution !== "single") [cells.age, cells.base] = [tidy(age), station?.trim()];
    const separation = decimalOf(separationText);
    const written = decimalOf(altitudeText);
    if (Number.isNaN(written)) return [NaN, 0];
    if (unit && unit !== "M") {
      this.tallies.add("altitudesNotInMetres", "warning", line);
      return [NaN, 0];
    }
    cells.separation = tidy(separationText);
    this.seen.altitude++;
    if (separation) this.seen.geoid++;
    if (!this.isEllipsoidal) return [written, placesIn(altitudeText)];
    if (!cells.separation) this.tallies.add("separationMissing", "warning", line);
    const places = Math.max(placesIn(altitudeText), placesIn(separationText));
    return [Number((written + separation).toFixed(places)), places];
  }
}
