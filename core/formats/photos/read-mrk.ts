import { inDegrees } from "#core/formats/instruments/fields.ts";
import { linesOf } from "#core/formats/instruments/lines.ts";
import { recordOf } from "#core/formats/mrk/record.ts";
import { Tallies } from "#core/formats/vector/tallies.ts";
import type { Triple } from "#core/survey/bulk/manifest.ts";
import { groupBy } from "#core/survey/group-by.ts";
import { metresApart } from "./frames.ts";
import { matchKeyOf } from "./names.ts";
import { type OwnPhoto, RTK_FIXED, sigmaOfFix } from "./own-pose.ts";
import { noteOfNames, type Poses } from "./poses.ts";
import { doubtsOf, withSharedError } from "./receiver.ts";

/** Every flight counts from 1, so a record this far from its photo's own position is another flight's. */
const FURTHEST_METRES = 30;

/** `DJI_0018`, `100_0005_0018` and `DJI_20240503101500_0018_V` are all number 18. */
function numberOf(name: string): number {
  const key = matchKeyOf(name);
  return Number((/^dji_\d{14}_(\d+)/.exec(key) ?? /(?<!\d)(\d+)\D*$/.exec(key))?.[1]);
}

/**
 * The offsets from the antenna are not applied. DJI's manuals call these positions "after compensation": they are the
 * camera's already, and the offsets are for a track that is processed afresh.
 */
export function readMrk(text: string, photos: OwnPhoto[]): Poses {
  const [tallies, astray] = [new Tallies(), [] as string[]];
  const numbered = groupBy(photos, ({ name }) => numberOf(name));
  const all = [...linesOf(text)].flatMap(([content, line]) => {
    const record = recordOf(content);
    if (typeof record === "string") tallies.add(record, "skipped", line);
    if (typeof record !== "object") return [];
    const { fields, east, north, height, flag, deviations } = record;
    const position: Triple = [east, north, height];
    const fix = { position, isFixed: flag === RTK_FIXED };
    const sigma = sigmaOfFix(flag, deviations);
    const own = /^\d+$/.test(fields[0]!) && numbered.get(Number(fields[0]));
    if (!own) return { ...fix, name: `#${fields[0]}`, rotation: null, depth: null, sigma: { ...sigma, angle: 0 } };
    return own.flatMap(({ name, rotation, depth, ...photo }) => {
      if (!photo.position || metresApart(photo.position, position) < FURTHEST_METRES)
        return { ...fix, name, rotation, depth, sigma: { ...sigma, angle: photo.sigma.angle } };
      astray.push(name);
      return [];
    });
  });
  const { shots, sharedSigma, notes } = withSharedError(all);
  notes.push(...noteOfNames("otherFlight", astray), ...doubtsOf(photos, ["compassOnly", "upsideDown"]));
  return {
    source: "mrk",
    system: inDegrees("ellipsoidal"),
    north: "true",
    shots,
    sharedSigma,
    notes: tallies.report(notes).notes,
  };
}
