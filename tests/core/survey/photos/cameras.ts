import { Refusal } from "#core/geodesy/refusal.ts";

export const EXACT = { plan: 0, height: 0, angle: 0 };
export const PINHOLE = {
  width: 1000,
  height: 800,
  fx: 1000,
  fy: 1000,
  cx: 499.5,
  cy: 399.5,
  k1: 0,
  k2: 0,
  k3: 0,
  p1: 0,
  p2: 0,
  sigma: 0,
};
export const [EAST, NORTH] = [528_400, 3_375_600];

/** It looks straight down, with north at the top of its photo. Its place is counted from the site's corner. */
export const nadir = (name, east, north, height, more = {}) => ({
  name,
  lens: PINHOLE,
  position: [EAST + east, NORTH + north, height],
  rotation: [1, 0, 0, 0, -1, 0, 0, 0, -1],
  sigma: EXACT,
  depth: null,
  ...more,
});

/** By similar triangles. */
export const seen = (camera, [east, north, height]) => {
  const scale = 1000 / (camera.position[2] - height);
  return {
    camera,
    pixel: [499.5 + scale * (EAST + east - camera.position[0]), 399.5 - scale * (NORTH + north - camera.position[1])],
  };
};

export async function refusalOf(work) {
  try {
    await work();
  } catch (error) {
    if (error instanceof Refusal) return error.code;
    throw error;
  }
}
