import type { Format } from "#core/formats/format.ts";

const MODEL = { systems: "grid", takesLayout: false } as const;

export const gltf: Format = {
  ...MODEL,
  id: "gltf",
  name: "glTF",
  extensions: ["glb", "gltf"],
  mediaType: "model/gltf-binary",
  loadVectorReader: async () => (await import("./read-gltf.ts")).read,
};

export const obj: Format = {
  ...MODEL,
  id: "obj",
  name: "OBJ",
  extensions: ["obj"],
  mediaType: "model/obj",
  loadVectorReader: async () => (await import("./read-obj.ts")).read,
};

/** It has no extension of its own: it is known by the name tileset.json, or in a zip by its content. */
export const tiles: Format = {
  ...MODEL,
  id: "3d-tiles",
  name: "3D Tiles",
  extensions: [],
  systems: "any",
  mediaType: "application/json",
  loadVectorReader: async () => (await import("./read-tiles.ts")).read,
};
