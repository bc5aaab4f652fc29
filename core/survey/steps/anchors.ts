import { controlFinder, type ControlList } from "#core/survey/control.ts";
import { basesOf, shiftedBases } from "#core/survey/quality/bases.ts";
import { controlIn } from "#core/survey/quality/check-control.ts";
import { type Job, type Shot, shotAt } from "#core/survey/quality/job.ts";
import { bulkReader } from "#core/survey/text-column.ts";
import { featureName } from "./effect.ts";

/** A position, in the layer's numbers, that a shift can start from or end on. */
export interface Anchor {
  kind: "shot" | "base" | "control";
  /** Among the anchors of a job. */
  key: string;
  name: string;
  position: Shot;
  /** Of a shot: the key of the control point that it is named for. */
  known?: string;
}

/** More are a moving or a virtual base, and more shots on control than this are not chosen from a list. */
const MOST_LISTED = 200;

/** `picked` rows are offered first, whatever their names. `baseName` numbers the bases from 1. */
export function anchorsOf(job: Job, control: ControlList, picked: number[], baseName: (nth: number) => string) {
  const { table, space, rows } = job;
  const conversion = controlIn(control, space);
  const known = control.points.flatMap((point): Anchor | [] => {
    const position = conversion?.place(point);
    return position ? { kind: "control", key: `control ${point.name}`, name: point.name, position } : [];
  });
  const [find, nameAt] = [controlFinder(control), bulkReader(table.names)];
  const onControl = known.length > 0 ? rows.filter((row) => find(nameAt(row))).slice(0, MOST_LISTED) : [];
  const shots = [...new Set([...picked, ...onControl])].map((row): Anchor => {
    const point = find(nameAt(row));
    const shot = { key: `shot ${table.ids[row]}`, name: featureName(table, row), position: shotAt(table, row) };
    return { kind: "shot", ...shot, ...(point && { known: `control ${point.name}` }) };
  });

  const bases = basesOf(job);
  const baseAt = bases && shiftedBases(job, bases);
  const stations = (bases?.space === space ? bases.list.slice(0, MOST_LISTED) : []).map(({ name }, at): Anchor => {
    const title = name ? `${baseName(at + 1)} (${name})` : baseName(at + 1);
    return { kind: "base", key: `base ${at}`, name: title, position: baseAt!(bases!.ofRow.indexOf(at)) };
  });
  return [...shots, ...stations, ...known];
}

/** A base's height is the antenna's over the ellipsoid, so it says nothing against a known point's unless that is too. */
export function shiftBetween(job: Job, from: Anchor, to: Pick<Anchor, "position"> & { kind?: Anchor["kind"] }): Shot {
  const isMixed = to.kind !== undefined && (from.kind === "base") !== (to.kind === "base");
  const hasHeights = !isMixed || job.space.system?.height.kind === "ellipsoidal";
  const [a, b] = [from.position, to.position];
  return { north: b.north - a.north, east: b.east - a.east, height: hasHeights ? b.height - a.height : NaN };
}
