import { MapLibreOverlay } from "@deck.gl/maplibre";
import { useEffect } from "react";
import { useControl, useMap } from "react-map-gl/maplibre";
import { useStore } from "zustand";
import { shallow } from "zustand/shallow";
import type { Camera, View } from "./camera.ts";
import { DotLayer, type DotLook, type Dots } from "./dot-layer.ts";
import { fewVertices, type PointSet, positionOf, symbolsIn, thinnedVertices } from "./drawn-points.ts";
import { type Frame, type Pair } from "./frame.ts";
import { channels, usePalette } from "./palette.ts";
import { PointLabels } from "./PointLabels.tsx";
import { SLOTS } from "./slots.ts";

function dotsAt(count: number, at: (i: number) => Pair): Dots {
  const value = new Float64Array(count * 3);
  for (let i = 0; i < count; i++) [value[i * 3], value[i * 3 + 1]] = at(i);
  return { length: count, attributes: { getPosition: { value, size: 3 } } };
}

interface Batch {
  /** Left out: the set's. */
  colour?: string;
  dots: Dots;
}

/** The last dots of each index and mask, so that selecting a point does not thin a million again. */
const lastDots = new WeakMap<object, { causes: unknown[]; view: View | null; batches: Batch[] }>();

type Source = Pick<PointSet, "index" | "markOf" | "symbols">;

/** A batch for each colour. Vertices that are drawn as `symbols` are left out. */
function dotsOf({ index, markOf, symbols }: Source, frame: Frame, view: View, mask?: Uint8Array | null): Batch[] {
  const [last, causes] = [lastDots.get(mask ?? index), [index, frame, markOf, symbols]];
  if (last && shallow(last.causes, causes) && (last.view ?? view) === view) return last.batches;
  const whole = fewVertices(index, mask);
  const all = whole ?? thinnedVertices(index, frame, view, mask);
  const byColour = new Map<string | undefined, number[]>();
  for (const vertex of markOf ? all : []) {
    const { colour } = markOf!(vertex);
    if (!symbols?.[vertex]) (byColour.get(colour) ?? byColour.set(colour, []).get(colour)!).push(vertex);
  }
  const batches = (markOf ? [...byColour] : [[undefined, all] as const]).map(([colour, vertices]) => ({
    colour,
    dots: dotsAt(vertices.length, (i) => positionOf(frame, index, vertices[i]!)),
  }));
  lastDots.set(mask ?? index, { causes, view: whole ? null : view, batches });
  return batches;
}

const countOf = (batches: Batch[]) => batches.reduce((sum, { dots }) => sum + dots.length, 0);

type DotSize = Pick<DotLook, "radius" | "strokeWidth">;

/** Crowded dots shrink, and lose the rim that would double the drawing. */
function sizeFor(count: number): DotSize {
  if (count > 20_000) return { radius: 2, strokeWidth: 0 };
  return count > 1000 ? { radius: 3.5, strokeWidth: 0.75 } : { radius: 4.5, strokeWidth: 1 };
}

function selectedSizeFor(count: number): DotSize {
  if (count > 5000) return { radius: 2.5, strokeWidth: 2 };
  return count > 30 ? { radius: 5, strokeWidth: 2 } : { radius: 7.5, strokeWidth: 3 };
}

const DRAWING_DOT = { radius: 1.5, strokeWidth: 0 };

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
      data.length > 0
        ? [new DotLayer({ id, data, look, beforeId: SLOTS.dots, parameters: { depthCompare: "always" } })]
        : [];

    /** Every rim lies under every fill. Drawn dot by dot, the rims of a dense track would be all that showed. */
    const rimmed = (id: string, batches: Batch[], colour: string, rim: string, size: DotSize, opacity = 1) => ({
      rims: (size.strokeWidth > 0 ? batches : []).flatMap(({ dots }, i) =>
        layer(`${id} rim ${i}`, dots, {
          fill: channels(rim, opacity === 1 ? 1 : 0),
          stroke: channels(rim, opacity),
          ...size,
        }),
      ),
      fills: batches.flatMap(({ colour: own = colour, dots }, i) => {
        const fill = channels(own, opacity);
        return layer(`${id} ${i}`, dots, {
          fill,
          stroke: fill,
          radius: size.radius - size.strokeWidth,
          strokeWidth: 0,
        });
      }),
    });

    const points = sets.map((set) => {
      const { id, index, colour, opacity = 1, present, shown, markOf } = set;
      const symbols = symbolsIn(set, frame, view) ? set.symbols : undefined;
      const batches = dotsOf({ index, markOf, symbols }, frame, view, shown);
      const size = set.drawing ? DRAWING_DOT : sizeFor(countOf(batches));
      const faint = channels(colour, 0.22 * opacity);
      const faintLook = { fill: faint, stroke: faint, radius: 2, strokeWidth: 0 };
      const filtered =
        shown && shown !== present
          ? layer(`${id} faint`, dotsOf({ index }, frame, view, present)[0]!.dots, faintLook)
          : [];
      return { filtered, ...rimmed(id, batches, colour, halo, size, opacity) };
    });
    const selected = sets.flatMap(({ id, index, colour, markOf, selected: mask }) => {
      if (!mask) return [];
      const batches = dotsOf({ index, markOf }, frame, view, mask);
      const { rims, fills } = rimmed(`${id} selected`, batches, colour, mark, selectedSizeFor(countOf(batches)));
      return [...rims, ...fills];
    });
    const drawn = points.flatMap(({ filtered, fills }) => [...filtered, ...fills]);
    const ring = { fill: channels(accent, 0.15), stroke: channels(accent), radius: 11, strokeWidth: 2.5 };

    overlay.setProps({
      layers: [
        ...points.flatMap(({ filtered, rims, fills }) => [...filtered, ...rims, ...fills]),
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
          map.getContainer().dataset.drawnPoints = String(drawn.reduce((sum, { props }) => sum + props.data.length, 0));
      },
    });
  }, [overlay, map, sets, frame, view, marker, halo, mark, accent]);

  return view && <PointLabels camera={camera} sets={sets} frame={frame} view={view} />;
}
