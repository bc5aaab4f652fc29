import { Refusal } from "#core/geodesy/refusal.ts";
import type { CoordinateSystem } from "#core/geodesy/system.ts";
import type { Note } from "#core/survey/note.ts";
import type { Photo, PhotoTask, Lens } from "#core/survey/photos/task.ts";

export const PHOTO_LIMITS = { photos: 5000, photoBytes: 256 * 2 ** 20, tableBytes: 20 * 2 ** 20 } as const;

/** One photo's pose as a file gives it. In a geographic system its position is longitude, latitude and height. */
export interface Shot extends Pick<Photo, "name" | "position" | "rotation" | "sigma" | "depth"> {
  /** Left out: the photo's own. */
  lens?: Lens | null;
}

export interface Poses {
  source: Photo["source"];
  /** Undefined for a grid that the file does not name, and null for numbers that are on no grid. */
  system: CoordinateSystem | null | undefined;
  /** What the rotations' second axis points to. */
  north: "true" | "grid";
  shots: Shot[];
  /** In metres. Left out: that of the photos' own positions, which the poses were tied to. */
  sharedSigma?: PhotoTask["sharedSigma"];
  /** The columns were headed X and Y, which is north and east to some surveyors. */
  mayBeSwapped?: boolean;
  /** The shots' sigmas are in metres, whichever grid they are on. */
  isSigmaMetric?: boolean;
  /** The file says so of its heights, whichever grid it is on. */
  isEllipsoidal?: boolean;
  notes: Note[];
}

/** In metres and degrees, for what no file states. */
export const ASSUMED = {
  adjusted: { plan: 0.02, height: 0.02, angle: 0.02 },
  adjustedLens: 0.001,
  gimbalAngle: 2,
  sharedByRtk: { plan: 0.02, height: 0.03 },
  sharedByGps: { plan: 3, height: 10 },
} as const;

export const NO_SIGMA: Photo["sigma"] = { plan: 0, height: 0, angle: 0 };

export const info = (code: string, params?: Note["params"]): Note => ({ code: `poses.${code}`, level: "info", params });
export const warning = (code: string, params?: Note["params"]): Note => ({ ...info(code, params), level: "warning" });

const NAMES_LISTED = 10;

/** No note where there are no names. */
export function noteOfNames(code: string, names: string[], make = warning): Note[] {
  const listed = names.slice(0, NAMES_LISTED).join(", ") + (names.length > NAMES_LISTED ? ", …" : "");
  return names.length > 0 ? [make(code, { number: names.length, names: listed })] : [];
}

export function checkCount({ length }: unknown[]): void {
  if (length > PHOTO_LIMITS.photos) throw new Refusal("poses.tooMany", { limit: PHOTO_LIMITS.photos });
}

/** NaN for none. */
export const medianOf = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1] ?? NaN;
