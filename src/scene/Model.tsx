import { useCallback } from "react";
import { Matrix4, type Vector3 } from "three";
import { geodeticOf } from "#core/survey/bulk/geocentric.ts";
import type { Box, MeshManifest, Triple } from "#core/survey/bulk/manifest.ts";
import { applied, middleOf } from "#core/survey/bulk/matrix.ts";
import type { Content } from "#src/state/contents.ts";
import type { OpenPack } from "#src/state/packs.ts";
import { pickFace } from "./picking.ts";
import { boxThrough, useStage } from "./stage.ts";
import type { Branch } from "./stream.ts";
import { Streamed } from "./Streamed.tsx";

const MOST_BYTES = 200 * 2 ** 20;
/** As Cesium has it, which is what tilesets are made for. */
const ERROR_PIXELS = 16;
const SNAP_PIXELS = 8;

/** The conversion as it is across one piece. A change of projection bends a piece of 100 m by under a millimetre. */
function straightened(place: (point: Triple) => Vector3, box: Box): Matrix4 {
  const middle = middleOf(box);
  const step = Math.max(box[3] - box[0], box[4] - box[1], box[5] - box[2], 1) / 4;
  const [x, y, z] = [0, 1, 2].map((axis) => {
    const at = (by: number) => place(middle.with(axis, middle[axis]! + by) as Triple);
    return at(step)
      .sub(at(-step))
      .divideScalar(2 * step);
  });
  return new Matrix4()
    .makeBasis(x!, y!, z!)
    .setPosition(place(middle))
    .multiply(new Matrix4().makeTranslation(-middle[0], -middle[1], -middle[2]));
}

export function Model({ content: { layer, origin }, pack }: { content: Content; pack: OpenPack<MeshManifest> }) {
  const stage = useStage();
  const { opacity = 1 } = layer.style;
  const grow = useCallback(() => {
    const { nodes, matrix, isGeocentric } = pack.manifest;
    const fromLayer = stage.placerOf(origin);
    const place = (point: Triple) => fromLayer(isGeocentric ? geodeticOf(point) : applied(matrix, point));
    function branchOf(nth: number): Branch {
      const { span, box, error, adds, children, matrix: own } = nodes[nth]!;
      async function load() {
        const [{ loadGlb }, bytes] = await Promise.all([import("./load-glb.ts"), pack.read(span!)]);
        const object = await loadGlb(bytes, opacity);
        object.matrix.multiplyMatrices(straightened(place, box), new Matrix4().fromArray(own));
        return object;
      }
      return {
        box: boxThrough(place, box),
        error,
        adds,
        weight: span?.[1] ?? 0,
        children: () => children.map(branchOf),
        ...(span && { load }),
      };
    }
    return { root: branchOf(0), pixels: ERROR_PIXELS };
  }, [pack, origin, opacity, stage]);

  return (
    <Streamed
      grow={grow}
      budget={MOST_BYTES}
      pick={(shown, aim) => {
        const found = pickFace(shown, aim, SNAP_PIXELS);
        return found && { ...found, layerId: layer.id };
      }}
    />
  );
}
