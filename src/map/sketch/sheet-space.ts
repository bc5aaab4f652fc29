import { WGS84 } from "#core/geodesy/known-systems.ts";
import { wrapDegrees } from "#core/geodesy/projection.ts";
import type { Spot } from "#core/survey/arcs.ts";
import type { Aim } from "#core/survey/drawing/snap.ts";
import type { Space } from "#core/survey/drawing/space.ts";
import type { Camera } from "#src/map/camera.ts";
import { type Frame, fromMap, type Pair, pixelSize, toMap } from "#src/map/frame.ts";

const ON_EARTH: Space = { system: WGS84, geographic: true };
const AS_WRITTEN: Space = { system: null, geographic: false };

/** What the numbers of a frame, and of the layers' indexes, mean. */
export const spaceOfFrame = ({ kind }: Frame): Space => (kind === "earth" ? ON_EARTH : AS_WRITTEN);

/** `position` is on the map's plane, which repeats the world sideways. */
export function aimAt(frame: Frame, position: Pair, zoom: number, pixels: number): Aim {
  const [east, north] = fromMap(frame, position);
  const [perEast, perNorth] = pixelSize(frame, zoom, position[1]);
  return {
    sheet: spaceOfFrame(frame),
    at: { north, east: frame.kind === "earth" ? wrapDegrees(east) : east },
    reach: { north: perNorth * pixels, east: perEast * pixels },
  };
}

/** In the copy of the world that is in view. */
function positionOfSpot(camera: Camera, frame: Frame, { north, east }: Spot): Pair {
  const [longitude, latitude] = toMap(frame, [east, north]);
  const centre = camera.state.getState().live?.centre[0] ?? 0;
  return [longitude + (frame.kind === "earth" ? 360 * Math.round((centre - longitude) / 360) : 0), latitude];
}

/** Further out than this, a site is a speck. */
const SITE_ZOOM = 10;

export function bringIntoView(camera: Camera, frame: Frame, spot: Spot): void {
  const position = positionOfSpot(camera, frame, spot);
  if ((camera.state.getState().live?.zoom ?? 0) < SITE_ZOOM) camera.show(position);
  else camera.reveal(position);
}

export const pixelOfSpot = (camera: Camera, frame: Frame, spot: Spot): [x: number, y: number] =>
  camera.project(positionOfSpot(camera, frame, spot));
