import type { Geoid } from "#core/geodesy/geoid.ts";
import type { CoordinateSystem } from "#core/geodesy/system.ts";
import type { Note } from "#core/survey/note.ts";
import { metresPerUnitOf, scaleAt } from "#core/survey/quality/job.ts";
import { isConversion, type Reach, type Step } from "./step.ts";
import { typedAs } from "#core/survey/drawing/typed-form.ts";
import type { Site } from "./wording.ts";

export const DRAFT_KINDS = ["shift", "pole", "geoid", "conversion", "bed"] as const;

const NOTHING_TYPED = {
  north: "",
  east: "",
  height: "",
  knownNorth: "",
  knownEast: "",
  knownHeight: "",
  recorded: "",
  actual: "",
  antenna: "",
  draft: "",
  hoursAhead: "",
  from: "",
  to: "",
};
export type DraftField = keyof typeof NOTHING_TYPED;

export interface TideTable {
  /** Ascending by time, in milliseconds. A time that names no zone is as it reads. */
  readings: [time: number, level: number][];
  /** Whether its times name their zone. */
  zoned: boolean;
  /** Of the levels' unit. Left out: the layer's. */
  metresPerUnit?: number;
  notes: Note[];
}

/** The key of the known point whose coordinates are typed. */
export const TYPED = "typed";

/** A correction as its form has it. */
export interface StepDraft {
  kind: (typeof DRAFT_KINDS)[number];
  /** `given` is a set of points that the form opened with. */
  scope: "all" | "selection" | "time" | "given";
  given?: Reach;
  typed: Record<DraftField, string>;
  /** Keys of the anchors that a shift runs between. Null: its lengths are typed. */
  tie: { from: string; to: string } | null;
  inPlan: boolean;
  inHeight: boolean;
  geoid: Geoid | null;
  system: CoordinateSystem | null;
  ellipsoidal: boolean;
  /** A stored key. Left out: the first column of depths. */
  depthColumn?: string;
  /** Of the depths' unit. Left out: what their column says. */
  depthMetres?: number;
  level: "rtk" | "tide";
  tide: (TideTable & { name: string }) | null;
}

export function newDraft(kind: StepDraft["kind"], typed: Partial<StepDraft["typed"]> = {}): StepDraft {
  return {
    kind,
    scope: "all",
    typed: { ...NOTHING_TYPED, ...typed },
    tie: { from: "", to: "" },
    inPlan: true,
    inHeight: true,
    geoid: null,
    system: null,
    ellipsoidal: false,
    level: "rtk",
    tide: null,
  };
}

/** The lengths of one unit north and east, in the unit of heights. They differ from 1 only for degrees. */
export function planUnits({ space, latitude }: Site) {
  const [{ north, east }, unit] = [scaleAt(space, { north: latitude, east: 0 }), metresPerUnitOf(space)];
  return { north: north / unit, east: east / unit };
}

function partsOf(step: Step, site: Site): StepDraft {
  switch (step.kind) {
    case "shift": {
      const per = planUnits(site);
      const lengths = { north: typedAs(step.north * per.north), east: typedAs(step.east * per.east) };
      return { ...newDraft("shift", { ...lengths, height: typedAs(step.height) }), tie: null };
    }
    case "pole":
      return newDraft("pole", { recorded: typedAs(step.recorded), actual: typedAs(step.actual) });
    case "bed": {
      const { level, depthColumn } = step;
      const typed = {
        draft: typedAs(step.draft),
        ...(level.from === "rtk" ? { antenna: typedAs(level.antenna) } : { hoursAhead: "0" }),
      };
      const tide = level.from === "tide" ? { name: "", readings: level.readings, zoned: true, notes: [] } : null;
      const depthMetres = Math.abs(step.depthFactor) * metresPerUnitOf(site.space);
      return { ...newDraft("bed", typed), depthColumn, depthMetres, level: level.from, tide };
    }
    case "geoid":
      return { ...newDraft("geoid"), geoid: step.to.geoid ?? null };
    default:
      return {
        ...newDraft("conversion"),
        system: step.replaces ? step.to : step.from,
        ellipsoidal: !!step.ellipsoidal,
      };
  }
}

/** The form of a step that is to be changed. `site` is of the numbers that reach it. */
export function draftOfStep(step: Step, site: Site): StepDraft {
  const { featureIds, ranges, during } = step;
  if (isConversion(step) && step.replaces) return partsOf(step, site);
  const given = { featureIds, ...(ranges && { ranges }), ...(during && { during }) };
  return { ...partsOf(step, site), scope: "given", given };
}
