import { countIn, decimalOf, fixed, isOnGlobe } from "#core/formats/instruments/fields.ts";
import { isoTime, timeOfWeek, utcOfGps } from "#core/formats/instruments/gps-time.ts";
import type { JobLayers, JobPoint } from "#core/formats/instruments/layers.ts";
import type { Cells } from "#core/formats/instruments/point-log.ts";
import { Tallies } from "#core/formats/vector/tallies.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import type { LengthUnit } from "#core/geodesy/system.ts";
import { METRES_PER_UNIT } from "#core/geodesy/units.ts";
import { degreesOf, gridPointOf, qualityOf, recordOf, type Rw5Record } from "./records.ts";

/** By the MO record's UN. */
const UNITS: LengthUnit[] = ["foot", "metre", "us-foot"];
const POSITIONED = /^(?:GPS|GS|SP|OC)$/;
const RAW = /^(?:SS|TR|OB|BD|BR|FD|FR|RB|RF|SK|OF)$/;

/** A point, until the comments after it have been read. */
interface Shot extends JobPoint {
  cells: Cells;
  day?: string;
  clock?: string;
}

/** Follows a job line by line. A rod height or a base holds until the next. */
export class Job {
  readonly tallies = new Tallies();
  readonly unread = new Map<string, number>();
  unit?: LengthUnit;
  projection?: string;
  private shot?: Shot;
  private base: Cells = {};
  /** In metres: to the antenna's phase centre, and as the surveyor typed it. */
  private rod = NaN;
  private entered = NaN;
  private enteredIsNew = false;

  constructor(private readonly layers: JobLayers) {}

  /** `isUnended`: the file stops within this line, as when a battery dies. */
  add(text: string, line: number, isUnended: boolean): void {
    const record = recordOf(text);
    if (isUnended && record && POSITIONED.test(record.type) && !record.isClosed)
      return this.tallies.add("recordsUnreadable", "skipped", line);
    // The controller writes these as comments, for older programs to pass over. Any other has been struck out.
    if (record && (!record.isComment || /^(?:MO|GS|GT)$/.test(record.type))) this.addRecord(record, line);
    else if (record?.type === "SP" || record?.type === "GPS") {
      this.closeShot();
      this.tallies.add("recordsCommentedOut", "info", line);
    } else if (text.startsWith("--")) this.addComment(text);
    else if (/\w/.test(text)) {
      // It may be the next point's, whose quality would otherwise be given to this one.
      this.closeShot();
      this.tallies.add("recordsUnreadable", "skipped", line);
    }
  }

  closeShot(): void {
    if (!this.shot) return;
    const { day, clock, ...point } = this.shot;
    const { cells } = point;
    this.shot = undefined;
    if (!cells.time && day && clock && isoTime(Date.parse(`${day}T${clock}Z`))) {
      cells.time = `${day}T${clock}`;
      this.tallies.add("timesAreLocal", "info");
    }
    this.layers.add(point);
  }

  private get metres(): number {
    return METRES_PER_UNIT[this.unit ?? "metre"];
  }

  private addRecord(record: Rw5Record, line: number): void {
    const { type, fields, description: code, isComment } = record;
    const name = fields.get("PN") ?? "";
    if (type === "GT") {
      const time = timeOfWeek(decimalOf(fields.get("SW")), decimalOf(fields.get("ST")) / 1000);
      if (this.shot?.name === name) this.shot.cells.time = isoTime(utcOfGps(time));
      return;
    }
    // The vector and its covariance, in the midst of a point's lines.
    if (/^G\d$/.test(type)) return;
    if (type === "GS" && this.shot?.degrees && !this.shot.grid && this.shot.name === name) {
      this.shot.grid = gridPointOf(record);
      return;
    }
    this.closeShot();

    if (type === "MO") this.setUnit(UNITS[decimalOf(fields.get("UN"))], line);
    else if (type === "LS" && fields.has("HR")) {
      this.rod = decimalOf(fields.get("HR")) * this.metres;
      if (!this.enteredIsNew) this.entered = NaN;
      this.enteredIsNew = false;
    } else if (type === "BP") this.setBase(name, degreesOf(record));
    else if (type === "GPS") {
      const degrees = degreesOf(record);
      if (!isOnGlobe(degrees.north, degrees.east) || Number.isNaN(degrees.height))
        return this.tallies.add("recordsUnreadable", "skipped", line);
      if (degrees.north === 0 && degrees.east === 0) return this.tallies.add("epochsWithoutFix", "skipped", line);
      const antenna = fixed(Number.isNaN(this.entered) ? this.rod : this.entered, 4);
      degrees.height -= this.rod || 0;
      this.shot = { name, code, degrees, cells: { ...this.base, antenna } };
    } else if (type === "SP" || type === "OC" || type === "GS") {
      const grid = gridPointOf(record);
      if (!grid) this.tallies.add(type === "OC" ? "recordsWithoutPosition" : "recordsUnreadable", "skipped", line);
      else if (type === "OC" || (type === "GS" && name === this.base.base))
        this.layers.addStation({ name: fields.get("OP") ?? name, code, ...grid });
      // The GPS record that it belonged to has been struck out, or could not be read.
      else if (!isComment) this.shot = { name, code, grid, cells: {} };
    } else if (RAW.test(type)) this.tallies.add("rawObservations", "skipped", line);
    else if (type !== "JB" && type !== "LS") countIn(this.unread, type);
  }

  private setUnit(unit: LengthUnit | undefined, line: number): void {
    if (unit && this.unit && unit !== this.unit && this.layers.hasGrid) throw new Refusal("unitsMixed", {}, line);
    this.unit = unit ?? this.unit;
  }

  private setBase(base: string, { north, east, height }: NonNullable<Shot["degrees"]>): void {
    const place = { baseLatitude: fixed(north, 10), baseLongitude: fixed(east, 10), baseHeight: fixed(height, 4) };
    this.base = { base, ...(isOnGlobe(north, east) && place) };
  }

  private addComment(text: string): void {
    const [, entered, unit] = /^--Entered (?:Rover )?HR: ?([\d.]+) ?(m|ft)?/.exec(text) ?? [];
    if (entered) {
      const metres = unit === "m" ? 1 : unit && this.metres === 1 ? METRES_PER_UNIT.foot : this.metres;
      [this.entered, this.enteredIsNew] = [decimalOf(entered) * metres, true];
    }
    this.projection = /^--(?:User Defined|Projection): *(.{1,100})/.exec(text)?.[1] ?? this.projection;
    if (!this.shot) return;
    const [, month, day, year] = /^--DT(\d\d)-(\d\d)-(\d{4})/.exec(text) ?? [];
    if (year) this.shot.day ??= `${year}-${month}-${day}`;
    this.shot.clock ??= /^--TM(\d\d:\d\d:\d\d)/.exec(text)?.[1];
    Object.assign(this.shot.cells, qualityOf(text, this.metres));
  }
}
