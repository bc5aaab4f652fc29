import type { CoordinateSystem, LengthUnit } from "#core/geodesy/system.ts";

/** A text in a column of numbers is what somebody typed. It is kept, and the audit marks its row. */
export type Cell = number | string;

/** What each column of a road's tables holds. A list is the words that a column may hold. */
export const COLUMNS = {
  /**
   * The first row's station is where the road starts. Later ones, and `curveLength`, are only checked.
   * The last two are the radii at the outer ends of partial spirals.
   */
  intersections: {
    name: "text",
    north: "length",
    east: "length",
    radius: "radius",
    spiralIn: "length",
    spiralOut: "length",
    station: "station",
    curveLength: "length",
    startRadius: "radius",
    endRadius: "radius",
  },
  /** An element with no start of its own carries on from the one before. The last three are only checked. */
  elements: {
    kind: ["line", "arc", "spiral"],
    length: "length",
    radius: "radius",
    endRadius: "radius",
    turn: ["left", "right"],
    north: "length",
    east: "length",
    azimuth: "azimuth",
    station: "station",
    endNorth: "length",
    endEast: "length",
    statedLength: "length",
  },
  equations: { back: "station", ahead: "station" },
  /** A radius outranks a length. `lengthIn` is the part before the point, of an unequal parabola. */
  profile: {
    station: "station",
    elevation: "length",
    radius: "radius",
    length: "length",
    curve: ["parabola", "circle"],
    lengthIn: "length",
  },
  /** From the centre line outwards. `step` is a rise at the part's inner edge, such as a kerb's. */
  parts: {
    name: "text",
    side: ["both", "left", "right"],
    role: ["lane", "shoulder", "fixed"],
    width: "length",
    slope: "percent",
    step: "length",
  },
  /** A template runs from its station to the next one's. Side slopes are the n of 1:n. */
  templates: { name: "text", station: "station", fill: "ratio", cut: "ratio" },
  superelevation: { station: "station", left: "percent", right: "percent" },
  widening: { station: "station", left: "length", right: "length" },
} as const;

export type TableName = keyof typeof COLUMNS;
export type ColumnKind = "text" | "length" | "radius" | "station" | "azimuth" | "percent" | "ratio" | readonly string[];
export type Field<Table extends TableName> = keyof (typeof COLUMNS)[Table] & string;
export type Row<Table extends TableName> = Partial<Record<Field<Table>, Cell>>;
export type AnyRow = Partial<Record<string, Cell>>;

export const columnsOf = (table: TableName): [field: string, kind: ColumnKind][] => Object.entries(COLUMNS[table]);

export type Plan =
  | { method: "intersections"; rows: Row<"intersections">[] }
  | { method: "elements"; rows: Row<"elements">[] };

export type Template = Row<"templates"> & { parts: Row<"parts">[] };

/** 1+234.567 or, with a prefix, K1+234.567; ПК12+34,567; 12+34.57; and 1234.567. */
export const NOTATIONS = ["kilometre", "picket", "hundred", "plain"] as const;
type Notation = (typeof NOTATIONS)[number];

/** TS, ZH or НПК. It goes with a road's drawings, and not with the language of whoever opens them. */
export const POINT_NAMINGS = ["english", "chinese", "russian"] as const;
export type PointNaming = (typeof POINT_NAMINGS)[number];

export interface Lettering {
  notation: Notation;
  /** Of the kilometre notation, such as `K` or `DK`. */
  prefix: string;
  pointNames: PointNaming;
}

/**
 * A road as it was typed or imported. Lengths are in its unit, azimuths in degrees clockwise from grid north, and
 * stations as they are labelled, after any equation.
 */
export interface Road {
  system: CoordinateSystem | null;
  /** It counts only while there is no system. */
  unit: LengthUnit;
  lettering: Lettering;
  plan: Plan;
  equations: Row<"equations">[];
  /** The first is in force. */
  profiles: { name: string; rows: Row<"profile">[] }[];
  templates: Template[];
  superelevation: Row<"superelevation">[];
  widening: Row<"widening">[];
}

export const ROAD_LIMITS = {
  rows: 5000,
  profiles: 50,
  templates: 200,
  parts: 40,
  cellLength: 100,
  /** In the road's unit. */
  length: 2_000_000,
  stakes: 200_000,
  fileBytes: 8 * 2 ** 20,
} as const;

export const LETTERINGS = {
  "zh-CN": { notation: "kilometre", prefix: "K", pointNames: "chinese" },
  "ru-RU": { notation: "picket", prefix: "", pointNames: "russian" },
  "en-US": { notation: "kilometre", prefix: "", pointNames: "english" },
  feet: { notation: "hundred", prefix: "", pointNames: "english" },
} as const satisfies Record<string, Lettering>;

export const unitOf = ({ system, unit }: Pick<Road, "system" | "unit">): LengthUnit => system?.unit ?? unit;

export function newRoad(given: Partial<Road> = {}): Road {
  return {
    system: null,
    unit: "metre",
    lettering: LETTERINGS["en-US"],
    plan: { method: "intersections", rows: [] },
    equations: [],
    profiles: [],
    templates: [],
    superelevation: [],
    widening: [],
    ...given,
  };
}

/** Without the cells that hold nothing. */
export const filled = <Cells extends AnyRow>(row: Cells): Cells =>
  Object.fromEntries(Object.entries(row).filter(([, cell]) => cell !== undefined && cell !== "")) as Cells;

/** Each with its place in the table. An empty row means nothing, wherever it is. */
export const filledRows = <Cells extends object>(rows: Cells[]): [at: number, row: Cells][] =>
  [...rows.entries()].filter(([, row]) => Object.values(row).some((cell) => cell !== undefined && cell !== ""));
