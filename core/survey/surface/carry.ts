import { heightClashes } from "#core/geodesy/datum-remarks.ts";
import { UNIT_MARKS } from "#core/geodesy/units.ts";
import { convertsHeights, hasHeightModel } from "#core/geodesy/refinements.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import type { CoordinateSystem, LengthUnit } from "#core/geodesy/system.ts";
import { type Columns, createTransform } from "#core/geodesy/transform.ts";
import type { Note } from "#core/survey/note.ts";

/** What a layer's numbers mean. One with no system may still have a unit, which its file states. */
export interface Origin {
  system: CoordinateSystem | null;
  geographic?: boolean;
  unit?: LengthUnit;
}

export interface Carrier {
  /** It may return the very columns. */
  carry: <Given extends Columns>(columns: Given) => Given;
  notes: Note[];
  /** Those of the notes which say that the two are known to measure heights from different surfaces. */
  clashes: Note[];
}

/** Brings numbers into another system. Without a system on both sides, they are taken as they stand. */
export function carrierOf(from: Origin, to: Origin): Carrier {
  if (from.system && to.system) {
    const transform = createTransform(from.system, to.system);
    const isOneKnown = (from.system.height.kind === "unknown") !== (to.system.height.kind === "unknown");
    const unsure: Note[] =
      isOneKnown && !transform.changesHeights ? [{ code: "terrain.heightsUnstated", level: "warning" }] : [];
    return {
      carry: (columns) => (transform.identity ? columns : { ...columns, ...transform.columns(columns) }),
      notes: [...transform.remarks, ...unsure],
      clashes: heightClashes(from.system, to.system),
    };
  }
  if (from.geographic) throw new Refusal("terrain.degreesNeedSystem");
  const [own, other] = [to, from].map(({ system, unit }) => system?.unit ?? unit);
  if (own && other && (own === "metre") !== (other === "metre"))
    throw new Refusal("terrain.unitsDiffer", { own: UNIT_MARKS[own], other: UNIT_MARKS[other] });
  const notes: Note[] = from.system || to.system ? [{ code: "terrain.takenAsSameGrid", level: "warning" }] : [];
  return { carry: (columns) => columns, notes, clashes: [] };
}

/** `target`, but with the kind of height of `own` where those heights cannot be converted, so that they are never mislabelled. */
export const keepingHeights = (own: CoordinateSystem, target: CoordinateSystem): CoordinateSystem =>
  convertsHeights(own, target) || hasHeightModel(target) ? target : { ...target, height: own.height };

/** What a surface is made in: its source's own grid, or the project's where the source is in degrees or in another unit. */
export function gridFor({ system, geographic, unit }: Origin, project: CoordinateSystem | null): Origin {
  const isCarried =
    geographic || (system?.kind === "projected" && project?.kind === "projected" && system.unit !== project.unit);
  if (!isCarried) return { system, unit };
  if (!system || project?.kind !== "projected") throw new Refusal("terrain.needsGrid");
  return { system: keepingHeights(system, project) };
}
