import { along } from "#core/survey/photos/camera.ts";
import { partnersOf } from "#core/survey/photos/epipolar.ts";
import { matchIn } from "#core/survey/photos/match.ts";
import { type PhotoMark, sightingsOf } from "#core/survey/photos/measured.ts";
import { useScreen } from "#src/state/preferences.ts";
import { greysOf } from "./pictures.ts";
import { fixOf } from "./use-fix.ts";
import type { OpenTask } from "./use-task.ts";

/** How many other photos are lined up beside the large one. A proposal that cannot be seen must not be made. */
export const usePartnerCount = (): number => (useScreen() === "phone" ? 2 : 4);

/** The other photos that see what was marked first. They keep their order while more marks are made. */
export function linedUp({ cameras }: OpenTask, [first]: PhotoMark[]) {
  const camera = first && cameras.get(first.photo);
  return camera ? partnersOf({ camera, pixel: [first.x, first.y] }, cameras.values()) : [];
}

/** Looks for the first mark's patch in each photo that is lined up and has no mark. */
export async function propose(
  open: OpenTask,
  marks: PhotoMark[],
  count: number,
  signal: AbortSignal,
): Promise<PhotoMark[]> {
  const [first] = sightingsOf(open.cameras, marks);
  const fix = await fixOf(open, marks).catch(() => null);
  const length = fix?.notes.length === 0 ? Math.hypot(...along(fix.point, first!.camera.position, -1)) : undefined;
  const proposals: PhotoMark[] = [];
  for (const { camera } of linedUp(open, marks).slice(0, count)) {
    if (marks.some(({ photo }) => photo === camera.name)) continue;
    const [source, target] = await Promise.all([greysOf(open, first!.camera.name), greysOf(open, camera.name)]);
    // Lets the page draw, and a further click cancel the rest.
    await new Promise((resume) => setTimeout(resume));
    signal.throwIfAborted();
    const pixel = matchIn(first!, source, camera, target, length);
    if (pixel) proposals.push(markAt(camera.name, pixel));
  }
  return proposals;
}

export const markAt = (photo: string, [x, y]: [number, number]): PhotoMark => ({
  photo,
  x: Number(x.toFixed(2)),
  y: Number(y.toFixed(2)),
});
