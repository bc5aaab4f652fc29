import type { VectorLayer } from "#core/formats/vector-reader.ts";
import { type Bulk, drawBulk, outlineOfBox, type Packing } from "#core/survey/bulk/bulk.ts";
import { type Box, MANIFEST_VERSION, type MeshManifest } from "#core/survey/bulk/manifest.ts";
import { IDENTITY, type Matrix, movedBox, product } from "#core/survey/bulk/matrix.ts";
import type { Companions } from "./companions.ts";
import { earthOutlineOf, georeferenceOf, isGeocentric, ON_EARTH } from "./georeference.ts";

/** One GLB that needs no other file. `matrix` takes its scene to numbers with Z up, in which `box` is. */
export interface Piece {
  glb: () => Uint8Array;
  matrix: Matrix;
  box: Box;
  triangles: number;
}

/** Nearer to zero than this, numbers with no georeference are the model's own, and no grid's. */
const OWN_REACH = 10_000;

export const isLoose = (box: Box): boolean => box.every((value) => Math.abs(value) < OWN_REACH);

export function layerOfTree(
  nodes: (packing: Packing) => Promise<MeshManifest["nodes"]>,
  box: Box,
  size: number,
  stated?: Partial<VectorLayer>,
  outline = isGeocentric(box) ? earthOutlineOf(box) : outlineOfBox(box),
): VectorLayer {
  const onEarth = isGeocentric(box);
  const bulk: Bulk = {
    kind: "mesh",
    size,
    isLoose: !stated && isLoose(box),
    pack: async (packing) => ({
      kind: "mesh",
      version: MANIFEST_VERSION,
      outline,
      isGeocentric: onEarth,
      matrix: IDENTITY,
      nodes: await nodes(packing),
    }),
  };
  return { ...(onEarth ? ON_EARTH : stated), table: drawBulk({ outline }), bulk };
}

/** A model of one piece, placed by any file of georeference that came with it. */
export async function meshLayer({ glb, triangles, ...own }: Piece, files: Companions): Promise<VectorLayer> {
  const reference = isLoose(own.box) ? await georeferenceOf(files) : undefined;
  const place = reference?.matrix ?? IDENTITY;
  const node = {
    matrix: product(place, own.matrix),
    box: movedBox(place, own.box),
    error: 0,
    adds: false,
    children: [],
  };
  return layerOfTree(async ({ add }) => [{ ...node, span: await add(glb()) }], node.box, triangles, reference?.stated);
}
