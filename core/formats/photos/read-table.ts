import { inDegrees, isOnGlobe } from "#core/formats/instruments/fields.ts";
import { detectMarks, NO_VALUE, NumberReader } from "#core/formats/table/numbers.ts";
import { Tallies } from "#core/formats/vector/tallies.ts";
import { parseSystem } from "#core/geodesy/parse-system.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import type { Triple } from "#core/survey/bulk/manifest.ts";
import type { Lens } from "#core/survey/photos/task.ts";
import { metresApart } from "./frames.ts";
import { plainLens, soundLens } from "./lens.ts";
import { matchKeyOf } from "./names.ts";
import type { OwnPhoto } from "./own-pose.ts";
import { ASSUMED, checkCount, info, medianOf, type Poses, type Shot } from "./poses.ts";
import { angleBetween, type Mount, ofOmegaPhiKappa, ofYawPitchRoll } from "./rotation.ts";
import type { Role } from "./table-columns.ts";
import { poseTableOf } from "./table-rows.ts";

/** Omega, phi and kappa mostly come from an adjustment, and yaw, pitch and roll from a gimbal. */
const USUAL = { plan: 0.05, height: 0.1, adjustedAngle: 0.1, lens: 0.003 };
/** In degrees. The two conventions of pitch are 90 apart. */
const AGREEING_ANGLE = 25;
const ROUNDING_METRES = 0.02;

interface Line {
  name: string;
  own: OwnPhoto | undefined;
  /** Undefined for an empty cell, and NaN for one that is no number. */
  value: (role: Role) => number | undefined;
}

function anglesOf({ value }: Line, roles: Role[], degreesPerUnit: number): Triple | undefined {
  const angles = roles.map((role) => (value(role) ?? (role === "roll" ? 0 : NaN)) * degreesPerUnit) as Triple;
  return angles.every(Number.isFinite) ? angles : undefined;
}

/** By the photos' own gimbals, or else by pitches that no camera on a downward mount would have. */
function mountOf(lines: { own: Line["own"]; angles: Triple }[]): Mount {
  const gimballed = lines.filter(({ own }) => own?.rotation && !own.doubts.includes("compassOnly"));
  const missOf = (mount: Mount) =>
    medianOf(gimballed.map(({ own, angles }) => angleBetween(own!.rotation!, ofYawPitchRoll(angles, mount))));
  const agreeing = (["level", "nadir"] as const).find((mount) => missOf(mount) < AGREEING_ANGLE);
  if (agreeing) return agreeing;
  if (medianOf(lines.map(({ angles }) => angles[1])) < -50) return "level";
  throw new Refusal("poses.pitchUnclear");
}

/** A table that was made of the photos' own positions is no better than they are. */
function repeatsPhotos(lines: { own: Line["own"]; position: Triple }[]): boolean {
  const gaps = lines.flatMap(({ own, position }) =>
    own?.position ? Math.hypot(metresApart(own.position, position), own.position[2] - position[2]) : [],
  );
  return medianOf(gaps) < ROUNDING_METRES;
}

/** Undefined where the row gives none, and null where it gives one that cannot be used. */
function lensOf({ value, own }: Line): Lens | null | undefined {
  if (value("fx") === undefined) return undefined;
  const size = { width: value("width") ?? own?.width ?? NaN, height: value("rows") ?? own?.height ?? NaN };
  const lens = plainLens(size, value("fx")!, value("sigmaLens") ?? USUAL.lens);
  for (const term of ["fy", "cx", "cy", "k1", "k2", "k3", "p1", "p2"] as const) lens[term] = value(term) ?? lens[term];
  return soundLens(lens);
}

/** A table of photos' positions, with or without angles. */
export function readPoseTable(text: string, file: string, photos: OwnPhoto[]): Poses {
  const table = poseTableOf(text);
  if (!table) throw new Refusal("poses.tableHeadings", { file });
  const { at, degreesPerUnit } = table;
  const rows = table.rows.filter(({ cells }) => cells.some(Boolean) && !cells[0]!.startsWith("#"));
  checkCount(rows);
  const stated = table.definition ? parseSystem(table.definition) : undefined;
  const has = (...roles: Role[]) => roles.every((role) => at[role] !== undefined);
  const plan: Role[] = has("north", "east")
    ? ["east", "north"]
    : has("latitude", "longitude")
      ? ["longitude", "latitude"]
      : ["x", "y"];
  const isInDegrees = plan[0] === "longitude" || stated?.kind === "geographic";
  const numeric = Object.values(at).filter((column) => column !== at.name);
  const reader = new NumberReader(
    detectMarks(rows.flatMap(({ cells }) => numeric.flatMap((column) => cells[column] ?? []))).meanings,
  );
  const [tallies, byKey] = [new Tallies(), new Map(photos.map((photo) => [matchKeyOf(photo.name), photo]))];
  const isAdjusted = has("omega", "phi", "kappa");

  const lines = rows.flatMap(({ cells, line }) => {
    const name = cells[at.name!] ?? "";
    function value(role: Role): number | undefined {
      const cell = cells[at[role] ?? -1] ?? "";
      return NO_VALUE.test(cell) ? undefined : reader.read(cell);
    }
    const each: Line = { name, own: byKey.get(matchKeyOf(name)), value };
    const position = [...plan, "height" as const].map((role) => value(role) ?? NaN) as Triple;
    const roles: Role[] = isAdjusted ? ["omega", "phi", "kappa"] : ["yaw", "pitch", "roll"];
    const isSound = position.every(Number.isFinite) && (!isInDegrees || isOnGlobe(position[1], position[0]));
    if (name && isSound && !roles.some((role) => Number.isNaN(value(role))))
      return { ...each, position, angles: anglesOf(each, roles, degreesPerUnit) };
    if (plan.some((role) => value(role) !== undefined) || !name) tallies.add("recordsUnreadable", "skipped", line);
    return [];
  });

  if (lines.length === 0 && tallies.skipped > 0) throw new Refusal("poses.rowsUnreadable", { file }, rows[0]!.line);
  const angled = lines.flatMap(({ own, angles }) => (angles ? { own, angles } : []));
  const mount = !isAdjusted && angled.length > 0 ? (table.mount ?? mountOf(angled)) : undefined;
  // Only a table with no angles at all takes the photos' own, which are to true north.
  const borrows = !isAdjusted && angled.length === 0;
  const isCopy = isInDegrees && repeatsPhotos(lines);
  const shots = lines.map((line): Shot => {
    const { name, position, angles, own, value } = line;
    const spread = (role: Role, usual: number) => (value(role)! >= 0 ? value(role)! : usual);
    const usualAngle = isAdjusted ? USUAL.adjustedAngle : borrows ? (own?.sigma.angle ?? 0) : ASSUMED.gimbalAngle;
    const given = angles && (mount ? ofYawPitchRoll(angles, mount) : ofOmegaPhiKappa(angles));
    const usualSpread = isCopy && own ? own.sigma : USUAL;
    const sigma = {
      plan: spread("sigmaPlan", usualSpread.plan),
      height: spread("sigmaHeight", usualSpread.height),
      angle: spread("sigmaAngle", usualAngle),
    };
    const rotation = (borrows ? own?.rotation : given) ?? null;
    return { name, position, rotation, sigma, depth: spread("depth", 0) || null, lens: lensOf(line) };
  });

  const isStated = lines.some(({ value }) => value("sigmaPlan") !== undefined);
  const notes = mount ? [info(mount === "level" ? "pitchFromLevel" : "pitchFromNadir")] : [];
  if (!isStated && !isCopy) notes.push(info("accuracyAssumed", { plan: USUAL.plan, height: USUAL.height }));
  const isEllipsoidal = table.isEllipsoidal || (isCopy && lines.some(({ own }) => own?.isFixed));
  if (isInDegrees && !isEllipsoidal) notes.push(info("heightsUnknown"));
  const [sharedPlan = 0, sharedHeight = 0] = (["sharedPlan", "sharedHeight"] as const).map((role) =>
    Math.abs(lines[0]?.value(role) || 0),
  );
  const assumedShared = isCopy ? undefined : ASSUMED.sharedByRtk;
  const geographic = stated?.kind === "geographic" ? stated : undefined;
  return {
    source: "table",
    system: isInDegrees ? inDegrees("unknown", geographic) : stated,
    north: isAdjusted && !isInDegrees ? "grid" : "true",
    shots,
    sharedSigma: isStated ? { plan: sharedPlan, height: sharedHeight } : assumedShared,
    mayBeSwapped: plan[0] === "x" && !isInDegrees,
    isSigmaMetric: !isStated,
    isEllipsoidal,
    notes: tallies.report(notes).notes,
  };
}
