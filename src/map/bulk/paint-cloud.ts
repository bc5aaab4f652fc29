import type { Layer } from "#core/contract/schemas/layers.ts";
import type { Spot } from "#core/survey/arcs.ts";
import { isInDegrees, METRES_PER_DEGREE, pointSpacingOf } from "#core/survey/bulk/cloud.ts";
import type { CloudManifest } from "#core/survey/bulk/manifest.ts";
import { type OpenPack, pointsOf } from "#src/state/packs.ts";
import type { Sheet } from "#src/ui/bulk/paint-raster.ts";
import { hiddenClassesOf, shadePoints } from "#src/ui/bulk/shading.ts";
import { layOver, straightOver } from "./straight.ts";

const MOST_BYTES = 24_000_000;
/** A node's children are drawn while its points lie further apart than this many pixels. */
const WIDEST_GAP = 1.5;
const LARGEST_DOT = 6;

/** From above, with the highest point on top. `centre` is the sheet's, in the cloud's own numbers. Returns how many points. */
export async function paintCloud(
  sheet: Sheet,
  centre: Spot,
  pack: OpenPack<CloudManifest>,
  { style }: Layer,
): Promise<number> {
  const { manifest } = pack;
  const { nodes } = manifest;
  const [west, south, , east, north] = nodes[0]!.box;
  const { width, height, xOf, yOf, pixelsPerNorth } = straightOver(sheet, centre, [west, south, east, north]);
  function isSeen(node: number): boolean {
    const [w, s, , e, n] = nodes[node]!.box;
    const reaches = (of: typeof xOf, size: number) => {
      const values = [of(w, s), of(e, s), of(w, n), of(e, n)];
      return Math.min(...values) < size + LARGEST_DOT && Math.max(...values) > -LARGEST_DOT;
    };
    return reaches(xOf, width) && reaches(yOf, height);
  }

  const perUnit = pixelsPerNorth / (isInDegrees(nodes[0]!.box, manifest.scale) ? METRES_PER_DEGREE : 1);
  const chosen = isSeen(0) ? [0] : [];
  let [bytes, gap] = [0, pointSpacingOf(manifest) * perUnit];
  for (const node of chosen) {
    const { span, spacing, children } = nodes[node]!;
    bytes += span[1];
    if (spacing * perUnit <= WIDEST_GAP) gap = Math.max(gap, 1);
    else if (bytes > MOST_BYTES / 3 && children.length > 0) gap = Math.max(gap, spacing * perUnit);
    else chosen.push(...children.filter(isSeen));
  }
  const dot = Math.min(Math.ceil(gap * 1.7), LARGEST_DOT);
  const image = new ImageData(width, height);
  const [pixels, tops] = [new Int32Array(image.data.buffer), new Float32Array(width * height).fill(-Infinity)];
  let count = 0;
  await Promise.all(
    chosen.map(async (node) => {
      const points = await pointsOf(pack, node, hiddenClassesOf(style));
      const colours = shadePoints(points, manifest, style);
      for (let at = 0; at < colours.length; at++) {
        const left = Math.round(xOf(points.east[at]!, points.north[at]!) - dot / 2);
        const top = Math.round(yOf(points.east[at]!, points.north[at]!) - dot / 2);
        if (left < 0 || top < 0 || left + dot > width || top + dot > height) continue;
        count++;
        for (let row = top; row < top + dot; row++) {
          for (let place = row * width + left, end = place + dot; place < end; place++) {
            if (points.height[at]! <= tops[place]!) continue;
            tops[place] = points.height[at]!;
            pixels[place] = colours[at]!;
          }
        }
      }
    }),
  );
  if (count > 0) await layOver(sheet, image, style.opacity);
  return count;
}
