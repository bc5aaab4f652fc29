import { useEffect, useEffectEvent, useMemo, useRef } from "react";
import { wrapDegrees } from "#core/geodesy/projection.ts";
import type { Spot } from "#core/survey/arcs.ts";
import { rounded } from "#core/survey/drawing/space.ts";
import { distanceTo } from "#core/survey/road/element.ts";
import type { Plan } from "#core/survey/road/road.ts";
import { locatorOfDesign } from "#core/survey/road/stake.ts";
import { workspaceCamera as camera } from "#src/map/camera.ts";
import { boundsToMap, fromMap, type Pair, pixelSize } from "#src/map/frame.ts";
import { RoadCursor, RoadMarks } from "#src/map/road/RoadMarks.tsx";
import { Handles } from "#src/map/sketch/Handles.tsx";
import { type MapPointer, useMapClicks } from "#src/map/sketch/use-map-clicks.ts";
import { useSheet } from "#src/map/use-sheet.ts";
import { useRoadOnShow } from "#src/state/roads.ts";
import { useSettled } from "#src/ui/use-settled.ts";
import { typeInto } from "./forms.ts";
import { boundsOfSpots, outlineOf, usePlacers } from "./placing.ts";
import { type OpenRoad, useRoad } from "./use-road.ts";
import { FRESH_VIEW, goToCell, moveCursor, useView } from "./view.ts";

/** The pointer carries the cursor along from this far beside the road. */
const REACH_PIXELS = 48;

function Clicks({ onClick }: { onClick: (pointer: MapPointer) => void }) {
  useMapClicks({ click: onClick, point() {}, leave() {} });
  return null;
}

/** Tells the map where the road is. A half-typed coordinate would throw the sheet about, so it waits for a pause. */
function useOnShow({ info: { id, projects }, design }: OpenRoad): void {
  const settled = useSettled(design, 400);
  const fits = useView((view) => view.fits);
  const latest = useEffectEvent(() => design);
  const { frame } = useSheet();
  const { place } = usePlacers(design.road.system);
  const shown = useRef({ fits, system: design.road.system, isEmpty: design.elements.length === 0 });
  const layerIds = projects.map(({ layerId }) => layerId).join();

  useEffect(() => {
    const [spots, { road, elements }] = [outlineOf(latest()), latest()];
    const { system } = road;
    const [bounds, extent] = [boundsOfSpots(spots), boundsOfSpots(spots.map(place))];
    useRoadOnShow.setState({
      road: { id, layerIds: layerIds.split(","), place: bounds && extent && { system, bounds, extent } },
    });
    const [was, isEmpty] = [shown.current, elements.length === 0];
    shown.current = { fits, system, isEmpty };
    if (extent && (was.fits !== fits || was.system !== system || (was.isEmpty && !isEmpty)))
      camera.fit(boundsToMap(frame, extent));
  }, [id, layerIds, settled, fits, place, frame]);
}

function Shown({ open, hasTool }: { open: OpenRoad; hasTool: boolean }) {
  const { info, road, design, change, readOnly } = open;
  const { frame } = useSheet();
  const { place, unplace } = usePlacers(road.system);
  const { cursor, pin, shots, tab, focus } = useView();
  const drag = useRef<{ row: number; key: string; plan: Plan } | null>(null);
  const isInFrame = (frame.kind === "earth") === (road.system !== null && road.system.kind !== "local");
  useOnShow(open);

  function spotAt(position: Pair): Spot | null {
    const [east, north] = fromMap(frame, position);
    const spot = isInFrame ? unplace({ north, east: frame.kind === "earth" ? wrapDegrees(east) : east }) : null;
    return spot && { north: rounded(spot.north, 3), east: rounded(spot.east, 3) };
  }

  const follow = useEffectEvent((pointer: Pair, zoom: number) => {
    const [, perPixel] = pixelSize({ kind: "earth" }, zoom, pointer[1]);
    const [spot, aside] = [spotAt(pointer), spotAt([pointer[0], pointer[1] + perPixel * REACH_PIXELS])];
    if (!spot || !aside || design.blocked || drag.current) return;
    const { along, offset, beyond } = locatorOfDesign(design)(spot);
    if (Math.hypot(offset, beyond) <= distanceTo(spot, aside)) moveCursor(along);
  });
  useEffect(
    () =>
      camera.state.subscribe(
        ({ pointer, live }, before) => pointer && live && pointer !== before.pointer && follow(pointer, live.zoom),
      ),
    [],
  );

  function locateAt({ position }: MapPointer) {
    const spot = spotAt(position);
    if (spot) typeInto(info.id, { asked: "position", north: spot.north.toFixed(3), east: spot.east.toFixed(3) });
  }

  function dragTo({ position }: MapPointer) {
    const [spot, { plan }] = [spotAt(position), road];
    if (!spot || !drag.current || plan.method !== "intersections") return;
    const { row, key } = drag.current;
    change({ plan: { ...plan, rows: plan.rows.with(row, { ...plan.rows[row], ...spot }) } }, key);
  }

  useEffect(() => {
    function cancelDrag({ key }: KeyboardEvent) {
      if (key !== "Escape" || !drag.current) return;
      change({ plan: drag.current.plan }, drag.current.key);
      drag.current = null;
    }
    window.addEventListener("keydown", cancelDrag);
    return () => window.removeEventListener("keydown", cancelDrag);
  }, [change]);
  const handles = useMemo(
    () =>
      design.corners.flatMap((corner) => {
        const spot = place(corner);
        return spot
          ? { handle: { kind: "corner" as const, index: corner.row, at: { ...corner, height: null } }, spot }
          : [];
      }),
    [design, place],
  );
  if (!isInFrame) return null;
  const marks = { camera, frame, design, place };
  const isLocating = tab === "stake" && !design.blocked && !hasTool;
  return (
    <>
      <RoadMarks {...marks} shots={shots} />
      {!design.blocked && (
        <RoadCursor
          {...marks}
          along={cursor === null ? null : Math.min(Math.max(cursor, 0), design.length)}
          pin={pin}
        />
      )}
      {isLocating && <Clicks onClick={locateAt} />}
      {!readOnly && !hasTool && (tab === "road" || tab === "design") && (
        <Handles
          camera={camera}
          frame={frame}
          handles={handles}
          picked={focus?.table === "intersections" ? focus.row : null}
          onTap={({ index }) => goToCell({ table: "intersections", row: index, field: "radius" })}
          onGrab={({ index: row }) => {
            drag.current = { row, key: `drag ${Date.now()}`, plan: road.plan };
            useView.setState({ focus: { table: "intersections", row } });
          }}
          onDrag={dragTo}
          onDrop={() => (drag.current = null)}
        />
      )}
    </>
  );
}

/** `hasTool` while another of the map's tools has its clicks. */
export default function RoadOnMap({ id, hasTool }: { id: string; hasTool: boolean }) {
  const { open, query } = useRoad(id);
  const hasFailed = query.isError && !open;
  useEffect(() => {
    if (hasFailed) useRoadOnShow.setState({ road: { id, place: null, layerIds: [] } });
  }, [id, hasFailed]);
  useEffect(
    () => () => {
      useRoadOnShow.setState({ road: null });
      useView.setState(FRESH_VIEW);
    },
    [],
  );
  return open && <Shown open={open} hasTool={hasTool} />;
}
