import { useCallback } from "react";
import { Box3, BufferAttribute, BufferGeometry, DoubleSide, Mesh, MeshBasicMaterial, Vector3 } from "three";
import type { RasterManifest } from "#core/survey/bulk/manifest.ts";
import { pixelSizeOf } from "#core/survey/bulk/raster.ts";
import type { Bounds } from "#core/survey/features.ts";
import { type Content, heightsOver, isElevation } from "#src/state/contents.ts";
import { boundsOfRaster, overlap, textureOver } from "./draping.ts";
import { pickFace } from "./picking.ts";
import { type Stage, useStage } from "./stage.ts";
import type { Branch } from "./stream.ts";
import { Streamed } from "./Streamed.tsx";

const TEXTURE_PIXELS = 512;
const CELLS = 64;
const MOST_PIECES = 60;

/** One ring more than the cells need hangs down at the rim, and hides the cracks between pieces of two sizes. */
function geometryOver([west, south, east, north]: Bounds, heights: ArrayLike<number>, cells: number): BufferGeometry {
  const side = cells + 3;
  const [positions, places, faces] = [
    new Float32Array(3 * side * side),
    new Float32Array(2 * side * side),
    [] as number[],
  ];
  const within = (nth: number) => Math.min(Math.max(nth - 1, 0), cells);
  for (let at = 0; at < side * side; at++) {
    const [column, row] = [at % side, Math.floor(at / side)];
    const [u, v] = [within(column) / cells, within(row) / cells];
    const drop = cells > 1 && (within(column) !== column - 1 || within(row) !== row - 1) ? (east - west) / cells : 0;
    positions.set(
      [u * (east - west), v * (north - south), heights[within(row) * (cells + 1) + within(column)]! - drop],
      3 * at,
    );
    places.set([u, v], 2 * at);
    for (const face of column > 0 && row > 0
      ? [
          [at - side - 1, at - side, at],
          [at - side - 1, at, at - 1],
        ]
      : [])
      if (face.every((corner) => !Number.isNaN(positions[3 * corner + 2]))) faces.push(...face);
  }
  const known = new BufferAttribute(
    positions.map((value) => value || 0),
    3,
  );
  return new BufferGeometry()
    .setAttribute("position", known)
    .setAttribute("uv", new BufferAttribute(places, 2))
    .setIndex(faces);
}

const pixelOf = (stage: Stage, { origin, pack }: Content) =>
  pixelSizeOf(pack!.manifest as RasterManifest, stage.carrierFrom(origin));

interface Props {
  /** An elevation model, or else a picture that lies flat at `floor`. */
  ground: Content;
  /** Painted over it, bottom first. */
  pictures: Content[];
  floor: number;
}

export function Terrain({ ground, pictures, floor }: Props) {
  const stage = useStage();
  const isFlat = !isElevation(ground);
  const level = isFlat ? floor : 0;
  const grow = useCallback(() => {
    const { zero } = stage.space;
    const rasters = [ground, ...pictures].map((content) => ({
      content,
      bounds: boundsOfRaster(stage, content),
      pixel: pixelOf(stage, content),
    }));
    const [{ bounds: whole, pixel: groundPixel }] = rasters as [(typeof rasters)[number]];
    const { range, outline } = ground.pack!.manifest as RasterManifest;
    const [low, high] = range.map((height) =>
      isFlat ? level - zero[2] : stage.placerOf(ground.origin)([...outline[0]!, height]).z,
    ) as [number, number];

    async function heightsIn([west, south, east, north]: Bounds): Promise<ArrayLike<number>> {
      const spots = Array.from({ length: (CELLS + 1) ** 2 }, (_, at) => ({
        east: zero[0] + west + ((east - west) * (at % (CELLS + 1))) / CELLS,
        north: zero[1] + south + ((north - south) * Math.floor(at / (CELLS + 1))) / CELLS,
      }));
      const overview = Math.max(Math.floor(Math.log2((east - west) / CELLS / groundPixel)), 0);
      return (await heightsOver(ground, spots, stage.space.system ? stage.space : ground.origin, overview)).map(
        (height) => height - zero[2],
      );
    }

    function branchOf(bounds: Bounds, heights: [number, number]): Branch {
      const [west, south, east, north] = bounds;
      const side = Math.max(east - west, north - south);
      const box = new Box3(new Vector3(west, south, heights[0]), new Vector3(east, north, heights[1]));
      const seen = rasters.filter((raster) => overlap(raster.bounds, bounds));
      async function load() {
        const [map, own] = await Promise.all([
          textureOver(
            stage,
            seen.map(({ content }) => content),
            bounds,
            TEXTURE_PIXELS,
          ),
          isFlat ? [low, low, low, low] : heightsIn(bounds),
        ]);
        if (!map) return null;
        const mesh = new Mesh(
          geometryOver(bounds, own, isFlat ? 1 : CELLS),
          new MeshBasicMaterial({ map, side: DoubleSide, alphaTest: 0.3 }),
        );
        mesh.position.set(west, south, 0);
        return mesh;
      }
      const isFinest =
        seen.every(({ pixel }) => side / TEXTURE_PIXELS <= pixel) && (isFlat || side / CELLS <= groundPixel);
      const [x, y] = [(west + east) / 2, (south + north) / 2];
      const quarters: Bounds[] = [
        [west, south, x, y],
        [x, south, east, y],
        [west, y, x, north],
        [x, y, east, north],
      ];
      const children = () => (isFinest ? [] : quarters.map((quarter) => branchOf(quarter, heights)));
      return { box, error: side / TEXTURE_PIXELS, adds: false, weight: 1, children, load };
    }
    return { root: branchOf(whole, [low, high]), pixels: isFlat ? 1.5 : 1 };
  }, [ground, pictures, isFlat, level, stage]);

  return (
    <Streamed
      grow={grow}
      budget={MOST_PIECES}
      pick={(shown, aim) => {
        const found = pickFace(shown, aim);
        return found && { ...found, layerId: ground.layer.id, isFlat };
      }}
    />
  );
}
