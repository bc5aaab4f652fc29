import { useMemo } from "react";
import { useStore } from "zustand";
import { RADIANS_PER_DEGREE } from "#core/geodesy/units.ts";
import type { Triple } from "#core/survey/bulk/manifest.ts";
import { along, cameraOf } from "#core/survey/photos/camera.ts";
import { facingOf } from "#core/survey/photos/draw.ts";
import { footprintOf } from "#core/survey/photos/footprint.ts";
import { gridOfTask } from "#core/survey/photos/task.ts";
import type { Camera } from "#src/map/camera.ts";
import type { Frame } from "#src/map/frame.ts";
import { crowdTest, isInView, pixelOf } from "#src/map/review/pixels.ts";
import { Painted, type Painter } from "#src/map/shapes/Painted.tsx";
import type { Content } from "#src/state/contents.ts";
import { placerOnMap } from "#src/state/map-review.ts";

const [WEDGE_PIXELS, WEDGE_RADIANS] = [20, 0.45];

interface Props {
  camera: Camera;
  frame: Frame;
  tasks: Content[];
  /** The photos whose footprints are drawn, by their task's layer and their names. The first is the open one. */
  shown: { layerId: string | null; photos: string[] };
}

function painterOf({ tasks, shown }: Pick<Props, "tasks" | "shown">): Painter {
  return function* (easel) {
    const [{ context }, isFirst] = [easel, crowdTest(8)];
    let count = 0;
    for (const { layer, origin, pack } of tasks) {
      if (!pack?.is("photos")) continue;
      const place = placerOnMap(gridOfTask(pack.manifest, origin.system).system);
      const onScreen = ([east, north]: Triple) => pixelOf(easel, place({ east, north }) ?? { east: NaN, north: NaN });
      function fill(path: Path2D, opacity: number, width: number): void {
        Object.assign(context, { fillStyle: layer.style.colour, strokeStyle: layer.style.colour, lineWidth: width });
        context.globalAlpha = opacity;
        context.fill(path);
        context.globalAlpha = 1;
        context.stroke(path);
      }
      for (const photo of pack.manifest.photos) {
        const { name, position, rotation } = photo;
        if (!position || !rotation) continue;
        const rank = layer.id === shown.layerId ? shown.photos.indexOf(name) : -1;
        const camera = rank >= 0 && cameraOf(pack.manifest, photo);
        const corners = camera ? footprintOf(camera).map(onScreen) : [];
        if (corners.length > 0)
          fill(new Path2D(`M${corners.join(" ")}Z`), rank === 0 ? 0.12 : 0, rank === 0 ? 2 : 0.75);

        const [x, y] = onScreen(position);
        if (!isInView(easel, x, y) || !(isFirst(x, y) || rank === 0)) continue;
        const azimuth = facingOf(rotation).azimuth * RADIANS_PER_DEGREE;
        const ahead = onScreen(along(position, [Math.sin(azimuth), Math.cos(azimuth), 0], 1));
        const [turn, wedge] = [Math.atan2(ahead[1] - y, ahead[0] - x), new Path2D(`M${x} ${y}`)];
        wedge.arc(x, y, WEDGE_PIXELS * (rank === 0 ? 1.5 : 1), turn - WEDGE_RADIANS, turn + WEDGE_RADIANS);
        wedge.closePath();
        fill(wedge, rank === 0 ? 0.8 : 0.3, 1);
        count++;
      }
      yield;
    }
    return count;
  };
}

/** Which way each camera faces, and what the photos that are open cover. */
export function CameraMarks({ camera, frame, tasks, shown }: Props) {
  const view = useStore(camera.state, (state) => state.settled);
  const paint = useMemo(() => painterOf({ tasks, shown }), [tasks, shown]);
  return view && <Painted id="drawn-cameras" frame={frame} view={view} paint={paint} />;
}
