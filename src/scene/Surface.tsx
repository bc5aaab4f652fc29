import { useCallback } from "react";
import { BufferAttribute, BufferGeometry, DoubleSide, Mesh, MeshBasicMaterial, MeshLambertMaterial } from "three";
import { boundsOf } from "#core/survey/feature-table.ts";
import type { Bounds } from "#core/survey/features.ts";
import { rangeIn, type Tin } from "#core/survey/surface/tin.ts";
import type { Content } from "#src/state/contents.ts";
import { pixelOfColour, rampOver } from "#src/ui/bulk/shading.ts";
import { colourAttribute } from "./dots.ts";
import { textureOver } from "./draping.ts";
import { pickFace } from "./picking.ts";
import { positionsOf, useStage } from "./stage.ts";
import { useObject } from "./use-object.ts";

const TEXTURE_PIXELS = 2048;
const PAVING = "#6c737d";

/** A surface, or a road's. `pictures` are draped over it. */
export function Surface({
  content: { layer, origin },
  tin: own,
  pictures,
}: {
  content: Content;
  tin: Tin;
  pictures: Content[];
}) {
  const stage = useStage();
  const {
    kind,
    style: { shading, colour, opacity = 1 },
  } = layer;
  const make = useCallback(async () => {
    const { zero } = stage.space;
    const tin = stage.carrierFrom(origin)(own);
    const { positions, middle } = positionsOf(tin, zero);
    const plain = kind === "road" ? PAVING : shading === "colour" ? colour : undefined;
    const shade = plain ? () => pixelOfColour(plain) : rampOver("height", rangeIn(own.height));
    const geometry = new BufferGeometry()
      .setAttribute("position", new BufferAttribute(positions, 3))
      .setAttribute("color", colourAttribute(new Int32Array(own.height.length).map((_, at) => shade(own.height[at]!))))
      .setIndex(new BufferAttribute(tin.faces, 1));
    // Drawn a little behind, so that a cloud or a road that lies in it shows.
    const behind = { polygonOffset: true, polygonOffsetFactor: kind === "road" ? -1 : 1, polygonOffsetUnits: 1 };
    const mesh = new Mesh(
      geometry,
      new MeshLambertMaterial({
        vertexColors: true,
        flatShading: true,
        side: DoubleSide,
        opacity,
        transparent: opacity < 1,
        ...behind,
      }),
    );
    mesh.position.copy(middle);

    const [west, south, east, north] = boundsOf(tin)!;
    const bounds: Bounds = [west - zero[0], south - zero[1], east - zero[0], north - zero[1]];
    const map = pictures.length > 0 && (await textureOver(stage, pictures, bounds, TEXTURE_PIXELS));
    if (!map) return mesh;
    const places = new Float32Array(2 * tin.east.length).map((_, at) =>
      at % 2 ? (tin.north[at >> 1]! - south) / (north - south) : (tin.east[at >> 1]! - west) / (east - west),
    );
    geometry.setAttribute("uv", new BufferAttribute(places, 2));
    const cover = new Mesh(
      geometry,
      new MeshBasicMaterial({ map, side: DoubleSide, transparent: true, opacity, ...behind, polygonOffsetUnits: 0 }),
    );
    return mesh.add(Object.assign(cover, { raycast() {} }));
  }, [own, origin, kind, shading, colour, opacity, pictures, stage]);

  useObject(make, (object, aim) => {
    const found = pickFace([object], aim);
    return found && { ...found, layerId: layer.id };
  });
  return null;
}
