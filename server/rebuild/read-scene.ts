import { createReadStream } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { Refusal } from "#core/geodesy/refusal.ts";
import type { Triple } from "#core/survey/bulk/manifest.ts";
import { turned } from "#core/survey/photos/camera.ts";
import type { Plan } from "#core/survey/photos/rebuild/plan.ts";
import { type ColouredTrack, type Pose, type Scene, turnOf } from "#core/survey/photos/rebuild/scene.ts";

/** COLMAP's (0, 0) is the corner of the top left pixel, and ours is its middle. */
export const HALF_PIXEL = 0.5;
/** A photo with fewer tie points is not oriented well enough to measure in. */
const LEAST_TIES = 12;

const unreadable = () => new Refusal("rebuild.modelUnreadable");

/** By the line, since a large model's text is longer than a string may be. */
async function* rowsOf(folder: string, name: string): AsyncGenerator<number[]> {
  for await (const line of createInterface({ input: createReadStream(join(folder, name)) })) {
    if (line.startsWith("#")) continue;
    // The only words are a lens model's name, and our names for the photos.
    const row = (
      line
        .replace(/ [A-Z_]{5,} /, " ")
        .replace(/\.jpg\s*$/, "")
        .match(/\S+/g) ?? []
    ).map(Number);
    if (!row.every(Number.isFinite)) throw unreadable();
    yield row;
  }
}

/** From COLMAP's turn and shift, which take the scene into the camera. */
function poseOf([w, x, y, z, ...shift]: number[]): Pick<Pose, "position" | "rotation"> {
  const sine = Math.hypot(x!, y!, z!);
  const rotation = turnOf([x!, y!, z!].map((part) => (-2 * Math.atan2(sine, w!) * part) / (sine || 1)) as Triple);
  return { rotation, position: turned(rotation, shift.map((part) => -part) as Triple) };
}

/** A text model whose photos are named by their places in the task. It has only the lenses that its poses use. */
export async function readScene(folder: string, { task }: Plan) {
  const cameras = new Map<number, number[]>();
  for await (const [id, , , ...numbers] of rowsOf(folder, "cameras.txt")) cameras.set(id!, numbers);
  const tracks = new Map<number, ColouredTrack>();
  for await (const row of rowsOf(folder, "points3D.txt"))
    if (row.length > 7)
      tracks.set(row[0]!, { point: row.slice(1, 4) as Triple, colour: row.slice(4, 7) as Triple, views: [] });

  const [scene, lensPlaces] = [
    { lenses: [], poses: [], tracks: [] } as Scene<ColouredTrack>,
    new Map<number, number>(),
  ];
  let head: number[] | null = null;
  for await (const row of rowsOf(folder, "images.txt")) {
    if (!head) {
      head = row.length > 0 ? row : null;
      continue;
    }
    const [numbers, photo, pose] = [cameras.get(head[8]!), head[9]!, poseOf(head.slice(1, 8))];
    const given = task.lenses[task.photos[photo]?.lens ?? -1];
    if (!given || !numbers || numbers.length < 8) throw unreadable();
    const ties = row.flatMap((id, at) => (at % 3 === 2 && tracks.has(id) ? at : []));
    if (ties.length >= LEAST_TIES) {
      if (!lensPlaces.has(head[8]!)) {
        const [fx, fy, cx, cy, k1, k2, p1, p2, k3 = 0] = numbers as [...Triple, ...Triple, number, number, number?];
        const lens = { ...given, fx, fy, cx: cx - HALF_PIXEL, cy: cy - HALF_PIXEL, k1, k2, k3, p1, p2 };
        lensPlaces.set(head[8]!, scene.lenses.push(lens) - 1);
      }
      const nth = scene.poses.push({ ...pose, photo, lens: lensPlaces.get(head[8]!)! }) - 1;
      for (const at of ties) {
        const { views } = tracks.get(row[at]!)!;
        if (views.at(-1)?.pose !== nth)
          views.push({ pose: nth, pixel: [row[at - 2]! - HALF_PIXEL, row[at - 1]! - HALF_PIXEL] });
      }
    }
    head = null;
  }
  return { ...scene, tracks: [...tracks.values()].filter(({ views }) => views.length > 1) };
}
