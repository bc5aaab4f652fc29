import { MapLibreOverlay } from "@deck.gl/maplibre";
import { useEffect } from "react";
import { useControl, useMap } from "react-map-gl/maplibre";
import { useStore } from "zustand";
import type { PointIndex } from "#core/survey/point-index.ts";
import type { Camera, View } from "./camera.ts";
import { DotLayer, type DotLook, type Dots } from "./dot-layer.ts";
import { fewVertices, type PointSet, positionOf, thinnedVertices } from "./drawn-points.ts";
import { type Frame, type Pair } from "./frame.ts";
import { channels, usePalette } from "./palette.ts";
import { PointLabels } from "./PointLabels.tsx";

function dotsAt(count: number, at: (i: number) => Pair): Dots {
  const value = new Float64Array(count * 3);
  for (let i = 0; i < count; i++) [value[i * 3], value[i * 3 + 1]] = at(i);
  return { length: count, attributes: { getPosition: { value, size: 3 } } };
}

/** The last dots of each index and mask, so that selecting a point does not thin a million again. */
const lastDots = new WeakMap<object, { index: PointIndex; frame: Frame; view: View | null; dots: Dots }>();

function dotsOf(index: PointIndex, frame: Frame, view: View, mask?: Uint8Array | null): Dots {
  const last = lastDots.get(mask ?? index);
  if (last?.index === index && last.frame === frame && (last.view ?? view) === view) return last.dots;
  const whole = fewVertices(index, mask);
  const vertices = whole ?? thinnedVertices(index, frame, view, mask);
  const dots = dotsAt(vertices.length, (i) => positionOf(frame, index, vertices[i]!));
  lastDots.set(mask ?? index, { index, frame, view: whole ? null : view, dots });
  return dots;
}

/** Crowded dots shrink and lose their rim, or the rims would be all that shows. */
function sizeFor(count: number): Pick<DotLook, "radius" | "strokeWidth"> {
  if (count > 20_000) return { radius: 2, strokeWidth: 0 };
  return count > 1000 ? { radius: 3.5, strokeWidth: 0.75 } : { radius: 4.5, strokeWidth: 1 };
}

interface Props {
  camera: Camera;
  frame: Frame;
  /** Bottom first. */
  sets: PointSet[];
  /** A typed position that the map went to. */
  marker?: Pair | null;
}

export function Points({ camera, frame, sets, marker }: Props) {
  const overlay = useControl(() => new MapLibreOverlay({ interleaved: true }));
  const map = useMap().current;
  const view = useStore(camera.state, (state) => state.settled);
  const { halo, mark, accent } = usePalette();

  useEffect(() => {
    if (!view) return;
    const layer = (id: string, data: Dots, look: DotLook) =>
      data.length > 0 ? [new DotLayer({ id, data, look, parameters: { depthCompare: "always" } })] : [];

    const points = sets.flatMap(({ id, index, colour, shown }) => {
      const dots = dotsOf(index, frame, view, shown);
      const size = sizeFor(dots.length);
      const faint = channels(colour, 0.22);
      return [
        ...(shown
          ? layer(`${id} faint`, dotsOf(index, frame, view), { fill: faint, stroke: faint, radius: 2, strokeWidth: 0 })
          : []),
        ...layer(id, dots, { fill: channels(colour), stroke: channels(size.strokeWidth ? halo : colour), ...size }),
      ];
    });
    const selected = sets.flatMap(({ id, index, colour, selected: mask }) => {
      if (!mask) return [];
      const dots = dotsOf(index, frame, view, mask);
      const size =
        dots.length > 5000
          ? { radius: 2.5, strokeWidth: 2 }
          : dots.length > 30
            ? { radius: 5, strokeWidth: 2 }
            : { radius: 7.5, strokeWidth: 3 };
      return layer(`${id} selected`, dots, { fill: channels(colour), stroke: channels(mark), ...size });
    });
    const ring = { fill: channels(accent, 0.15), stroke: channels(accent), radius: 11, strokeWidth: 2.5 };

    overlay.setProps({
      layers: [
        ...points,
        ...selected,
        ...(marker
          ? layer(
              "marker",
              dotsAt(1, () => marker),
              ring,
            )
          : []),
      ],
      // Says from outside that the points have reached the screen.
      onAfterRender: () => {
        if (map)
          map.getContainer().dataset.drawnPoints = String(
            points.reduce((sum, { props }) => sum + props.data.length, 0),
          );
      },
    });
  }, [overlay, map, sets, frame, view, marker, halo, mark, accent]);

  return view && <PointLabels sets={sets} frame={frame} view={view} />;
}
