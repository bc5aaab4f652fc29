import { useCallback, useMemo } from "react";
import type { FeatureTable } from "#core/survey/features.ts";
import { along, camerasOf } from "#core/survey/photos/camera.ts";
import { rimOf } from "#core/survey/photos/footprint.ts";
import { gridOfTask, type PhotoTask } from "#core/survey/photos/task.ts";
import { corridorOf } from "#core/survey/road/corridor.ts";
import { designOf } from "#core/survey/road/design.ts";
import { carrierOf, type Origin } from "#core/survey/surface/carry.ts";
import type { Levelled } from "#core/survey/surface/triangulate.ts";
import type { Mark } from "#machines/measure/measure-machine.ts";
import type { DrawnLayer } from "#src/map/use-drawn-layers.ts";
import { Linework } from "#src/scene/Linework.tsx";
import { columnsOfSpots, type Content } from "#src/state/contents.ts";
import { figureOfLayer, figureOfPaths } from "./figures.ts";
import type { Ground } from "./ground.ts";
import type { Site } from "#src/map/use-site.ts";

interface Setting {
  site: Site;
  ground: Ground;
}

function carried(path: Levelled[], from: Origin, to: Origin): Levelled[] {
  const { north, east, height } =
    from.system && to.system ? carrierOf(from, to).carry(columnsOfSpots(path)) : columnsOfSpots(path);
  return path.map((_, at) => ({ north: north[at]!, east: east[at]!, height: height[at]! }));
}

export function LayerFigure({ set, site, ground, isMarking }: Setting & { set: DrawnLayer; isMarking: boolean }) {
  const figure = useCallback(
    () => figureOfLayer(set as DrawnLayer & { table: FeatureTable }, site.space, ground),
    [set, site, ground],
  );
  return (
    <Linework
      layerId={set.id}
      figure={figure}
      dot={set.index.size > 20_000 || set.drawing ? 4 : 8}
      width={1.6}
      picksDotsOnly={isMarking}
    />
  );
}

export function Selected({
  set,
  rows,
  colour,
  site,
  ground,
}: Setting & { set: DrawnLayer; rows: Uint32Array; colour: string }) {
  const figure = useCallback(
    () => figureOfLayer(set as DrawnLayer & { table: FeatureTable }, site.space, ground, { rows, colour }),
    [set, rows, colour, site, ground],
  );
  return <Linework figure={figure} dot={14} width={4} />;
}

export function CentreLine({ content: { layer, origin, road }, site, ground }: Setting & { content: Content }) {
  const { colour } = layer.style;
  const figure = useCallback(
    () => figureOfPaths([carried(corridorOf(designOf(road!)).centre, origin, site.space)], [], colour, ground),
    [road, origin, colour, site, ground],
  );
  return <Linework figure={figure} dot={0} width={2.5} />;
}

/** Each camera as a small pyramid, with a gable on its photo's top edge. */
export function Frustums({
  content: { layer, origin },
  task,
  site,
  ground,
}: Setting & { content: Content; task: PhotoTask }) {
  const { colour } = layer.style;
  const figure = useCallback(() => {
    const cameras = [...camerasOf(task).values()];
    const gaps = cameras.slice(1).map(({ position }, at) => Math.hypot(...along(position, cameras[at]!.position, -1)));
    const usual = 0.4 * (gaps.sort((a, b) => a - b)[gaps.length >> 1] || 5);
    const paths = cameras.map((camera) => {
      const { position, depth } = camera;
      const [a, top, b, , c, , d] = rimOf(camera, 2).map((ray) =>
        along(position, ray, Math.min(usual, (depth ?? Infinity) / 8)),
      );
      const gable = along(top!, along(a!, d!, -1), 0.25);
      return [position, a, b, position, c, d, a, gable, b, c, d, position].map((point) => ({
        east: point![0],
        north: point![1],
        height: point![2],
      }));
    });
    const all = carried(paths.flat(), gridOfTask(task, origin.system), site.space);
    return figureOfPaths(
      paths.map(({ length }, at) => all.slice(at * length, (at + 1) * length)),
      [],
      colour,
      ground,
    );
  }, [task, origin, colour, site, ground]);
  return <Linework figure={figure} dot={0} width={1.5} />;
}

/** A mark with no height of its own lies on the ground. */
export function Marks({
  marks,
  colour,
  site,
  ground,
}: Setting & { marks: Pick<Mark, "at" | "position" | "system">[]; colour: string }) {
  const path = useMemo(
    () =>
      marks.flatMap(({ at, position, system }) => {
        const [own] = carried([{ ...position, height: position.height ?? NaN }], { system }, site.space);
        const spot = site.fromFrame(at);
        return spot ? { north: spot.north, east: spot.east, height: own!.height } : [];
      }),
    [marks, site],
  );
  const figure = useCallback(() => figureOfPaths([path], path, colour, ground), [path, colour, ground]);
  return <Linework figure={figure} dot={11} width={2.5} />;
}
