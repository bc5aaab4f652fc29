import { UNIT_MARKS } from "#core/geodesy/units.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import type { Spot } from "#core/survey/arcs.ts";
import type { Design } from "./design.ts";
import { beside, degreesOf, poseAlong } from "./element.ts";
import { type Location, type Locator, locatorOf } from "./locate.ts";
import { elevationAt } from "./profile.ts";
import { edgeOf, riseAt, sectionAt, type SlopeKind, slopeRiseAt } from "./sections.ts";

/** Where the heights at an offset are to come from. */
export interface Heights {
  /** A design surface's height, or NaN. Left out: the cross-section, and with none the centre line. */
  surface?: (spot: Spot) => number;
  /** Of the pavement. It is taken off every height. */
  depth?: number;
  /** Which side slope is meant, where a template has both. */
  slope?: SlopeKind;
}

/** What a height is of. */
export type Basis = "centre" | "section" | "fill" | "cut" | "surface";
/** Why there is none. */
export type Lack = "noProfile" | "sectionInError" | "offSection" | "whichSlope" | "offSurface";

export type DesignHeight = { height: number; basis: Basis } | { height: null; basis: Lack };

export type Stake = Spot &
  DesignHeight & {
    along: number;
    offset: number;
    /** The road's, in degrees clockwise from grid north. */
    azimuth: number;
    /** The centre line's, with no pavement taken off. */
    elevation: number | null;
  };

const lacking = (basis: Lack): DesignHeight => ({ height: null, basis });

/** With `measured`, a point above the last part is held against the cut slope, and one below it against the fill slope. */
export function designHeight(
  { profile, sections }: Design,
  { along, offset }: Pick<Location, "along" | "offset">,
  spot: Spot,
  { surface, depth = 0, slope }: Heights,
  measured?: number,
): DesignHeight {
  if (surface) {
    const height = surface(spot);
    return Number.isNaN(height) ? lacking("offSurface") : { height: height - depth, basis: "surface" };
  }
  const elevation = elevationAt(profile, along);
  if (elevation === null) return lacking("noProfile");
  const centre = elevation - depth;
  if (!sections.isWhole) return offset === 0 ? { height: centre, basis: "centre" } : lacking("sectionInError");
  const section = sectionAt(sections, along);
  if (!section) return { height: centre, basis: "centre" };
  const rise = riseAt(section, offset);
  if (rise !== null) return { height: centre + rise, basis: "section" };

  const byHeight =
    measured === undefined ? undefined : measured > centre + edgeOf(section, offset).rise ? "cut" : "fill";
  const kind = slope ?? (section.cut && section.fill ? byHeight : section.cut ? "cut" : "fill");
  if (!kind) return lacking("whichSlope");
  const onSlope = slopeRiseAt(section, offset, kind);
  return onSlope === null ? lacking("offSection") : { height: centre + onSlope, basis: kind };
}

export function stakeAt(design: Design, along: number, offset: number, heights: Heights = {}): Stake {
  const pose = poseAlong(design.elements, along);
  const spot = beside(pose, offset);
  const height = designHeight(design, { along, offset }, spot, heights);
  return {
    ...spot,
    ...height,
    along,
    offset,
    azimuth: degreesOf(pose.azimuth),
    elevation: elevationAt(design.profile, along),
  };
}

const locators = new WeakMap<Design, Locator>();

export function locatorOfDesign(design: Design): Locator {
  return locators.get(design) ?? locators.set(design, locatorOf(design.elements)).get(design)!;
}

/** Refuses a point that lies off either end. */
export function locate(design: Design, spot: Spot): Location {
  const location = locatorOfDesign(design)(spot);
  if (location.beyond <= (design.unit === "metre" ? 0.002 : 0.01)) return location;
  const size = `${location.beyond.toFixed(3)} ${UNIT_MARKS[design.unit]}`;
  throw new Refusal(location.along < design.length / 2 ? "road.beforeStart" : "road.pastEnd", { size });
}
