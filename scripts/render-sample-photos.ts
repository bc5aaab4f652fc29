// Renders the sample project's photos by casting rays at its terrain: npx tsx scripts/render-sample-photos.ts
import { join } from "node:path";
import sharp from "sharp";
import type { Triple } from "#core/survey/bulk/manifest.ts";
import { along, dot, undistorted } from "#core/survey/photos/camera.ts";
import { cross } from "#core/survey/photos/rebuild/scene.ts";
import { axesOf, SAMPLE_LENS, SAMPLE_SHOTS, SAMPLE_TARGETS } from "#core/survey/sample-photos.ts";
import { groundHeight, SITE_ORIGIN } from "#core/survey/sample-site.ts";
import { PILE, sampleTerrain } from "#core/survey/sample-terrain.ts";
import { gravelAt, soilAt, TARGET_REACH, targetAt } from "#scripts/sample-photos/paint.ts";
import { SAMPLE_PHOTO_DIRECTORY } from "#server/platform/locations.ts";

const RAYS_PER_SIDE = 3;
const TILE = 30;
const SUN: Triple = [-0.35, -0.5, 0.79];

const local = ({ east, north, height }: { east: number; north: number; height: number }): Triple => [
  east - SITE_ORIGIN.east,
  north - SITE_ORIGIN.north,
  height,
];

const targets = SAMPLE_TARGETS.map(local);

function facesOfSite(): Triple[][] {
  const { east, north, height, faces: triangles } = sampleTerrain("en-US").tin;
  const corner = (at: number) => local({ east: east[at]!, north: north[at]!, height: height[at]! });
  const faces = Array.from({ length: triangles.length / 3 }, (_, nth) =>
    [...triangles.subarray(3 * nth, 3 * nth + 3)].map(corner),
  );
  const board = (x: number, y: number) => along(targets.at(-1)!, [x, y, 0], TARGET_REACH);
  return [...faces, [board(-1, -1), board(1, -1), board(1, 1)], [board(-1, -1), board(1, 1), board(-1, 1)]];
}

function colourAt([east, north, height]: Triple): Triple {
  for (const target of targets) {
    const colour = Math.abs(height - target[2]) < 0.02 && targetAt(east - target[0], north - target[1]);
    if (colour) return colour;
  }
  if (height - groundHeight(north, east) < 0.02) return soilAt(east, north);
  const [x, y] = [Math.min(east - PILE.west, 0), north - PILE.north];
  const light = dot([x, y, (Math.hypot(x, y) * PILE.reach) / PILE.height], SUN) / (1.744 * Math.hypot(x, y) || 1);
  return gravelAt(east, north).map((band) => band * (0.62 + 0.42 * light)) as Triple;
}

function render(shot: (typeof SAMPLE_SHOTS)[number], site: Triple[][]): Uint8ClampedArray {
  const [{ width, height }, eye, axes] = [SAMPLE_LENS, local(shot), axesOf(shot)];
  const rayAt = (u: number, v: number) => {
    const [x, y] = undistorted(SAMPLE_LENS, [u, v]);
    return along(along(axes[2]!, axes[0]!, x), axes[1]!, y);
  };
  // A ray meets a face if it passes inside the three planes through the eye and its edges.
  const faces = site.map((corners) => {
    const [a, b, c] = corners.map((corner) => along(corner, eye, -1)) as [Triple, Triple, Triple];
    const volume = dot(a, cross(b, c));
    const sides = [cross(a, b), cross(b, c), cross(c, a)].map((side) => along([0, 0, 0], side, 1 / volume));
    return { sides, nearness: along(along(sides[0]!, sides[1]!, 1), sides[2]!, 1) };
  });
  const sums = new Float32Array(3 * width * height);
  for (let top = 0; top < height; top += TILE)
    for (let left = 0; left < width; left += TILE) {
      const corners = [-2, TILE + 1].flatMap((down) => [-2, TILE + 1].map((over) => rayAt(left + over, top + down)));
      const near = faces.filter(({ sides }) => sides.every((side) => corners.some((ray) => dot(side, ray) >= 0)));
      for (let pixel = 0; pixel < TILE * TILE; pixel++) {
        const [u, v] = [left + (pixel % TILE), top + Math.floor(pixel / TILE)];
        const middle = rayAt(u, v);
        const [over, down] = [along(rayAt(u + 1, v), middle, -1), along(rayAt(u, v + 1), middle, -1)];
        for (let nth = 0; nth < RAYS_PER_SIDE ** 2; nth++) {
          const [x, y] = [nth % RAYS_PER_SIDE, Math.floor(nth / RAYS_PER_SIDE)];
          const ray = along(
            along(middle, over, (x + 0.5) / RAYS_PER_SIDE - 0.5),
            down,
            (y + 0.5) / RAYS_PER_SIDE - 0.5,
          );
          let nearest = 0;
          for (const { sides, nearness } of near)
            if (sides.every((side) => dot(side, ray) >= -1e-12)) nearest = Math.max(nearest, dot(nearness, ray));
          const colour = colourAt(along(eye, ray, 1 / nearest));
          for (let band = 0; band < 3; band++) sums[3 * (v * width + u) + band]! += colour[band]! / RAYS_PER_SIDE ** 2;
        }
      }
    }
  return Uint8ClampedArray.from(sums);
}

const site = facesOfSite();
for (const shot of SAMPLE_SHOTS) {
  const { size } = await sharp(render(shot, site), { raw: { ...SAMPLE_LENS, channels: 3 } })
    .jpeg({ quality: 66, mozjpeg: true })
    .toFile(join(SAMPLE_PHOTO_DIRECTORY, shot.name));
  console.log(`${shot.name}: ${size} bytes`);
}
