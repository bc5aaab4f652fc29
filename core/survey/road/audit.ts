import { formatDms } from "#core/geodesy/angles.ts";
import { UNIT_MARKS } from "#core/geodesy/units.ts";
import { orRefusal, Refusal, type TextParams } from "#core/geodesy/refusal.ts";
import type { LengthUnit } from "#core/geodesy/system.ts";
import type { Note } from "#core/survey/note.ts";
import type { Chainage } from "./chainage.ts";
import { type AnyRow, columnsOf, type Field, type Row, type TableName } from "./road.ts";
import { stationInCell } from "./stations.ts";

export interface Place {
  table: TableName;
  row: number;
  /** Whose parts the row is among. */
  template?: number;
}

/** An error leaves that part of the road without positions or heights. A warning only disagrees with something stated. */
export interface Finding extends Place, Note {
  level: "error" | "warning";
  field?: string;
  /** Of the disagreement: a length in the road's unit, or for a kink an angle in degrees. */
  size?: number;
}

/** Such as 42°37′34.8″. */
export const angleText = (degrees: number, secondDecimals = 1): string =>
  formatDms(Math.abs(degrees), "latitude", secondDecimals).slice(0, -1);

/** Gathers what is wrong with a road's rows. */
export class Audit {
  readonly findings: Finding[] = [];
  /** Twice what rounding to the usual digits can cause: millimetres, or hundredths of a foot. */
  readonly tolerance: number;
  /** Curves that were designed to touch overlap by this much once their points are rounded. */
  readonly harmlessOverlap: number;

  constructor(readonly unit: LengthUnit) {
    this.tolerance = unit === "metre" ? 0.002 : 0.02;
    this.harmlessOverlap = unit === "metre" ? 0.02 : 0.1;
  }

  length(value: number): string {
    return `${Math.abs(value).toFixed(3)} ${UNIT_MARKS[this.unit]}`;
  }

  hasErrors(...tables: TableName[]): boolean {
    return this.findings.some(({ level, table }) => level === "error" && tables.includes(table));
  }

  on<Table extends TableName>(table: Table, row: number, cells: Row<Table>, template?: number): RowCheck<Table> {
    return new RowCheck(this, { table, row, ...(template !== undefined && { template }) }, cells);
  }
}

/** Reads one row's cells. One that is unreadable, or needed and missing, is reported and reads as NaN. */
export class RowCheck<Table extends TableName> {
  isSound = true;

  constructor(
    private readonly audit: Audit,
    readonly place: Place,
    readonly cells: Row<Table>,
  ) {
    for (const [field, kind] of columnsOf(place.table)) {
      const cell = (cells as AnyRow)[field];
      const isRead =
        typeof kind !== "string"
          ? kind.includes(cell as string)
          : kind === "text" || typeof cell === "number" || (kind === "station" && stationInCell(cell));
      if (cell === undefined || cell === "" || isRead) continue;
      const code =
        typeof kind !== "string"
          ? `${field}Unknown`
          : kind === "station"
            ? "notStation"
            : kind === "azimuth"
              ? "notAzimuth"
              : "notNumber";
      this.report("error", code, field as Field<Table>, undefined, { text: cell });
    }
  }

  /** `size` is a length, unless `params` words it otherwise. */
  report(level: Finding["level"], code: string, field?: Field<Table>, size?: number, params?: TextParams): void {
    const worded = { ...(size !== undefined && { size: this.audit.length(size) }), ...params };
    const sized = size === undefined ? {} : { size: Math.abs(size) };
    this.audit.findings.push({ ...this.place, level, code: `road.${code}`, field, ...sized, params: worded });
    if (level === "error") this.isSound = false;
  }

  has(field: Field<Table>): boolean {
    return this.cells[field] !== undefined && this.cells[field] !== "";
  }

  number(field: Field<Table>, ifEmpty?: number): number {
    const cell = this.cells[field];
    if (this.has(field)) return typeof cell === "number" ? cell : NaN;
    if (ifEmpty === undefined) this.report("error", `missing.${field}`, field);
    return ifEmpty ?? NaN;
  }

  unsigned(field: Field<Table>, ifEmpty?: number): number {
    const value = this.number(field, ifEmpty);
    if (value < 0) this.report("error", "negative", field);
    return value < 0 ? NaN : value;
  }

  /** The distance along the road of a station, which may lie past either end. */
  along(field: Field<Table>, chainage: Chainage): number {
    const station = stationInCell(this.cells[field]);
    if (!station) return this.number(field);
    const along = orRefusal(() => chainage.along(station, true));
    if (!(along instanceof Refusal)) return along;
    this.report("error", along.code.replace("road.", ""), field, undefined, along.params);
    return NaN;
  }
}

/** The sound ones of rows that must be in order of station, each with its distance along the road. */
export function inOrder<Table extends "profile" | "superelevation" | "widening" | "templates">(
  checks: RowCheck<Table>[],
  alongOf: (check: RowCheck<Table>) => number,
): { check: RowCheck<Table>; along: number }[] {
  let last: number | undefined;
  return checks.flatMap((check) => {
    const along = alongOf(check);
    if (last !== undefined && along <= last) check.report("error", "outOfOrder", "station" as Field<Table>);
    if (!check.isSound) return [];
    last = along;
    return { check, along };
  });
}
