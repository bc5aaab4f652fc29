import { READ_LIMITS } from "#core/formats/read-limits.ts";
import { freeName } from "#core/formats/vector/free-name.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import type { ColumnType } from "#core/survey/columns.ts";
import { FeatureTableBuilder } from "#core/survey/feature-table-builder.ts";
import { COMPUTED, type FeatureTable } from "#core/survey/features.ts";
import { INTERPOLATED } from "#core/survey/soundings.ts";

/** In the order shown, and under the names that `core/survey/quality` knows. */
export const COLUMNS = {
  time: "Time",
  depth: "Depth (m)",
  transducerOffset: "Transducer offset (m)",
  interpolated: INTERPOLATED,
  solution: "Solution",
  hrms: "HRMS (m)",
  vrms: "VRMS (m)",
  pdop: "PDOP",
  hdop: "HDOP",
  satellites: "Satellites",
  age: "Age (s)",
  ratio: "Ratio",
  antenna: "Antenna height (m)",
  target: "Target height (m)",
  separation: "Geoid separation (m)",
  latitude: "Latitude",
  longitude: "Longitude",
  ellipsoidal: "Ellipsoidal height (m)",
  base: "Base",
  baseLatitude: "Base latitude",
  baseLongitude: "Base longitude",
  baseHeight: "Base height (m)",
} as const;
type Key = keyof typeof COLUMNS;
export type Cells = Partial<Record<Key, string>>;

const KEYS = Object.keys(COLUMNS) as Key[];
const TEXT_KEYS = new Set<Key>(["time", "interpolated", "solution", "base"]);

export interface LoggedPoint {
  name?: string;
  code?: string;
  north: number;
  east: number;
  /** NaN where there is none. */
  height: number;
  /** Of north, east and height. Left out: computed. */
  decimals?: [number, number, number];
  cells?: Cells;
  /** Text under the file's own headings. */
  own?: [heading: string, value: string][];
}

/** The points of an instrument's file. A column comes to be only when some point has a value for it. */
export class PointLog {
  private readonly builder = new FeatureTableBuilder([]);
  private readonly places = new Map<string, number>();
  private readonly taken = new Set(Object.values(COLUMNS).map((name) => name.toLowerCase()));
  private readonly ranks: number[] = [];
  private hasDates = true;

  get count(): number {
    return this.builder.count;
  }

  add({ name = "", code = "", north, east, height, decimals, cells = {}, own = [] }: LoggedPoint): void {
    if (this.count === READ_LIMITS.rows) throw new Refusal("tooManyRows", { limit: READ_LIMITS.rows });
    const values: string[] = [];
    for (const key in cells) {
      const value = cells[key as Key];
      if (value) values[this.places.get(key) ?? this.addKnown(key as Key)] = value;
    }
    if (cells.time && !cells.time.includes("T")) this.hasDates = false;
    for (const [heading, value] of own)
      if (value) values[this.places.get(`\0${heading}`) ?? this.addOwn(heading)] = value;
    const [n, e, h] = decimals ?? [COMPUTED, COMPUTED, COMPUTED];
    this.builder.addPoint(name, code, north, east, height, n, e, h, values);
  }

  finish(): FeatureTable {
    const table = this.builder.finish();
    const attributes = [...table.attributes.keys()]
      .toSorted((a, b) => this.ranks[a]! - this.ranks[b]!)
      .map((at) => table.attributes[at]!)
      .map((column) => (column.name === COLUMNS.time && this.hasDates ? { ...column, type: "date" as const } : column));
    return { ...table, attributes };
  }

  private addKnown(key: Key): number {
    return this.addColumn(key, COLUMNS[key], KEYS.indexOf(key), TEXT_KEYS.has(key) ? undefined : "number");
  }

  private addOwn(heading: string): number {
    const limit = READ_LIMITS.columns;
    if (this.ranks.length >= limit) throw new Refusal("tooManyAttributes", { limit });
    return this.addColumn(`\0${heading}`, freeName(heading, this.taken), KEYS.length);
  }

  private addColumn(key: string, name: string, rank: number, type?: ColumnType): number {
    this.places.set(key, this.ranks.length);
    this.ranks.push(rank);
    return this.builder.addColumn(name, type);
  }
}
