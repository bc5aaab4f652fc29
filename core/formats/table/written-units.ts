import type { DeclaredUnit, WrittenUnit } from "#core/formats/reader.ts";
import { METRES_PER_UNIT, RADIANS_PER_DEGREE, UNIT_MARKS } from "#core/geodesy/units.ts";
import type { Note } from "#core/survey/note.ts";
import type { ColumnRole } from "#core/survey/read-settings.ts";
import type { Frame } from "./frame.ts";
import { unitInTitles } from "./frame-notes.ts";
import type { Profile } from "./guess-pair.ts";
import { type Heading, readHeading } from "./headings.ts";

export const METRES: Record<WrittenUnit, number> = {
  ...METRES_PER_UNIT,
  feet: METRES_PER_UNIT.foot,
  millimetre: 0.001,
  centimetre: 0.01,
  kilometre: 1000,
};
export const MARKS: Record<WrittenUnit, string> = {
  ...UNIT_MARKS,
  feet: "ft",
  millimetre: "mm",
  centimetre: "cm",
  kilometre: "km",
};
const PER_DEGREE = { radians: RADIANS_PER_DEGREE, gons: 400 / 360 };

/** No coordinate system counts in millimetres, centimetres or kilometres, so those are read into metres. */
function asDeclared(unit: WrittenUnit | undefined): DeclaredUnit | undefined {
  return unit === "millimetre" || unit === "centimetre" || unit === "kilometre" ? "metre" : unit;
}

/** The units that a table states for its columns, and what it takes to bring them to the layer's. */
export class WrittenUnits {
  private readonly inTitles: WrittenUnit | undefined;

  constructor(
    frame: Frame,
    private readonly headings: Heading[],
    private readonly profiles: Profile[],
  ) {
    this.inTitles = unitInTitles(frame);
  }

  declared(columns: ColumnRole[]): { grid?: DeclaredUnit; height?: DeclaredUnit } {
    return {
      grid: asDeclared(this.lengthOf(columns, "north", "east")),
      height: asDeclared(this.lengthOf(columns, "height")),
    };
  }

  /** What to divide each role's numbers by, for those that are not in the layer's unit. */
  conversions(columns: ColumnRole[], layerUnit?: DeclaredUnit) {
    const divisors: Partial<Record<ColumnRole, number>> = {};
    const notes: Note[] = [];
    const convert = (role: ColumnRole, divisor: number, from: string, to: string) => {
      divisors[role] = divisor;
      const code = role === "height" ? "heightsConverted" : "columnConverted";
      notes.push({ code, level: "info", params: { column: columns.indexOf(role) + 1, from, to } });
    };
    const convertLength = (role: ColumnRole, from: WrittenUnit | undefined, to: DeclaredUnit | undefined) => {
      const mayBeSameFoot = [from, to].includes("feet") && asDeclared(from) !== "metre" && to !== "metre";
      if (from && to && from !== to && !mayBeSameFoot) convert(role, METRES[to] / METRES[from], MARKS[from], MARKS[to]);
    };

    const { grid, height } = this.declared(columns);
    if (grid) {
      convertLength("north", this.lengthOf(columns, "north", "east"), grid);
      convertLength("east", this.lengthOf(columns, "east", "north"), grid);
    }
    convertLength("height", this.lengthOf(columns, "height"), layerUnit ?? grid ?? height);

    const axes = ["latitude", "longitude"] as const;
    const stated = axes.map((role) => this.headings[columns.indexOf(role)]?.angles);
    for (const [nth, role] of axes.entries()) {
      const angles = stated[nth] ?? stated[1 - nth];
      if (angles && angles !== "packed" && !this.profiles[columns.indexOf(role)]?.markedAngles)
        convert(role, PER_DEGREE[angles], angles === "gons" ? "gon" : "rad", "°");
    }
    return { divisors, notes };
  }

  /** That of the first of these roles whose column states one. */
  private lengthOf(columns: ColumnRole[], ...roles: ColumnRole[]): WrittenUnit | undefined {
    const present = roles.map((role) => columns.indexOf(role)).filter((at) => at >= 0);
    const inCells = (at: number) => readHeading(this.profiles[at]?.unitSuffix?.replace("'", "ft") ?? "").unit;
    const own = present.map((at) => this.headings[at]?.unit ?? inCells(at)).find(Boolean);
    return own ?? (present.length > 0 ? this.inTitles : undefined);
  }
}
