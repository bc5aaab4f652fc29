import { useEffect, useEffectEvent, useRef, useState } from "react";
import type { Layer } from "#core/contract/schemas/layers.ts";
import { legOfOffsets } from "#core/survey/drawing/space.ts";
import { type Viewpoint, workspaceCamera as camera } from "#src/map/camera.ts";
import { type Frame, fromMap, type Pair, pixelSize, toMap } from "#src/map/frame.ts";
import type { Framing, Look } from "#src/scene/Controls.tsx";
import type { Ground } from "./ground.ts";
import type { Site } from "#src/map/use-site.ts";
import { extentOf } from "#src/state/map-focus.ts";
import { measuring } from "#src/state/measuring.ts";
import { tracing } from "#src/state/scene.ts";

const PROBE_ZOOM = 18;
/** The scene stands a little further off than the map, since what is near or tall looks larger in it. */
const STAND_OFF = 1.25;

/** A pixel straight up on a north-up map at `PROBE_ZOOM`, as a leg in the scene's grid. */
function pixelAt(frame: Frame, { fromFrame }: Site, place: Pair) {
  const [centre, above] = [
    fromFrame(place),
    fromFrame([place[0], place[1] + pixelSize(frame, PROBE_ZOOM, place[1])[1]]),
  ];
  return centre && above && { centre, ...legOfOffsets(above.north - centre.north, above.east - centre.east) };
}

/** A model or a cloud is looked at itself, wherever the ground is. */
function standsAt({ kind, version }: Layer, [x, y]: Pair): boolean {
  const extent = (kind === "mesh" || kind === "cloud") && extentOf(version);
  return Boolean(extent && x >= extent[0] && y >= extent[1] && x <= extent[2] && y <= extent[3]);
}

/**
 * The map stays alive under the scene, and the two keep to one place. So whatever moves the map, from a search to Back,
 * moves the scene too, and the address needs no view of its own.
 */
export function useLook(
  frame: Frame,
  site: Site,
  ground: Ground,
  active: Layer | undefined,
): { look: Framing | null; onLook: (look: Look) => void } {
  const [look, setLook] = useState<Framing | null>(null);
  /** Once its user has moved the scene, it knows its own height better than the ground does. */
  const own = useRef({ isMoving: false, hasMoved: false, serial: 0 });
  const follow = useEffectEvent(async (view: Viewpoint | null) => {
    if (!view) return;
    const [{ left, top, right, bottom }, [x, y]] = [camera.visibleBox(), camera.project(view.centre)];
    const focus: Pair = [(left + right) / 2, (top + bottom) / 2];
    const place = fromMap(frame, camera.unproject(focus));
    const pixel = pixelAt(frame, site, place);
    if (!pixel) return;
    const serial = ++own.current.serial;
    const [height] = await ground.heightsAt([pixel.centre]).catch(() => [ground.floor]);
    if (serial !== own.current.serial) return;
    const { east, north } = pixel.centre;
    setLook({
      centre: [east, north, (active && standsAt(active, place) ? ground.levelOf(active.id) : undefined) ?? height!],
      shift: [focus[0] - x, focus[1] - y],
      unitsPerPixel: STAND_OFF * pixel.distance * 2 ** (PROBE_ZOOM - view.zoom),
      bearing: view.bearing + pixel.bearing,
    });
  });

  useEffect(() => {
    // A new layer changes the site's usual height, and a view that followed would slide from under the next click.
    const isPicking = measuring.getSnapshot().matches("measuring") || !tracing.getSnapshot().matches("off");
    if (!own.current.hasMoved && !isPicking) void follow(camera.state.getState().live);
  }, [ground]);
  useEffect(() => {
    void follow(camera.state.getState().live);
    return camera.state.subscribe(
      ({ settled }, before) => settled !== before.settled && !own.current.isMoving && void follow(settled),
    );
  }, [site]);

  function onLook({ centre: [east, north], unitsPerPixel, bearing }: Look): void {
    const place = site.toFrame({ east, north });
    const pixel = place && pixelAt(frame, site, place);
    if (!pixel) return;
    own.current = { isMoving: true, hasMoved: true, serial: own.current.serial + 1 };
    const view = {
      centre: toMap(frame, place),
      zoom: PROBE_ZOOM + Math.log2((STAND_OFF * pixel.distance) / unitsPerPixel),
      bearing: bearing - pixel.bearing,
    };
    camera.jumpTo(view);
    const [[x, y], [right, down]] = [camera.project(view.centre), look?.shift ?? [0, 0]];
    camera.jumpTo({ ...view, centre: camera.unproject([x - right, y - down]) });
    own.current.isMoving = false;
  }
  return { look, onLook };
}
