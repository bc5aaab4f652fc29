import { parseAngle } from "#core/geodesy/angles.ts";
import { COMPUTED } from "#core/survey/features.ts";
import type { AngleNotation } from "#core/survey/read-settings.ts";
import { NumberReader } from "./numbers.ts";

/** Reads one column's cells. NaN when a cell is unreadable; `decimals` belongs to the last value read. */
export interface CellReader {
  readonly decimals: number;
  read(cell: string): number;
}

/** Reads numbers that are written in another unit than the layer's. */
export class ConvertingReader implements CellReader {
  readonly decimals = COMPUTED;

  constructor(
    private readonly written: CellReader,
    private readonly divisor: number,
  ) {}

  read(cell: string): number {
    return this.written.read(cell) / this.divisor;
  }
}

const WRONG_HEMISPHERE = {
  latitude: /^[EW]|[EW]$|[东西]|[вз]\.? ?д/iu,
  longitude: /^[NS]|[NS]$|[北南]|[сю]\.? ?ш/u,
};

export class AngleReader implements CellReader {
  decimals = COMPUTED;
  /** No angle reaches a thousand, so either mark is a decimal one. */
  private readonly numbers = new NumberReader();

  constructor(
    private readonly axis: "latitude" | "longitude",
    private readonly notation: AngleNotation,
    /** Radians or gons in a degree, where the angles are in those. */
    private readonly divisor?: number,
  ) {}

  read(cell: string): number {
    // 00115.5678 is a receiver's 1°15.5678′.
    if (/^-?0\d{3}/.test(cell)) return NaN;
    let degrees = this.notation === "degrees" && !cell.includes(" ") ? this.numbers.read(cell) : NaN;
    this.decimals = this.numbers.decimals;
    if (this.divisor) {
      degrees = this.numbers.read(cell) / this.divisor;
      this.decimals = COMPUTED;
    } else if (Number.isNaN(degrees)) {
      degrees = WRONG_HEMISPHERE[this.axis].test(cell) ? NaN : parseAngle(cell, this.notation);
      this.decimals = COMPUTED;
    }
    if (this.axis === "latitude") return Math.abs(degrees) <= 90 ? degrees : NaN;
    // Marine and geodetic lists count east from 0 to 360.
    if (degrees > 180 && degrees <= 360) return degrees - 360;
    return Math.abs(degrees) <= 180 ? degrees : NaN;
  }
}
