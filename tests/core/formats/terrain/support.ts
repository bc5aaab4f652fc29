import { readFileSync } from "node:fs";
import { expect } from "vitest";
import { applied } from "#core/survey/bulk/matrix.ts";
import { read } from "#tests/core/formats/gis/support.ts";
import { packed } from "#tests/core/survey/bulk/support.ts";

export const fixture = (name: string) => readFileSync(`tests/fixtures/terrain/${name}`);
export const fixtures = (...names: string[]) => Object.fromEntries(names.map((name) => [name, fixture(name)]));

/** The first layer, read and packed. */
export async function imported(files, options?) {
  const layer = await read(files, options);
  expect(layer.refusal).toBeUndefined();
  return { ...layer, ...(await packed(layer.bulk.pack)) };
}

/** A fault may come to light only as the file is packed. Any error but a refusal is thrown on. */
export async function refusalOf(files): Promise<string | undefined> {
  const { refusal, bulk } = await read(files);
  if (refusal || !bulk) return refusal;
  return packed(bulk.pack).then(
    () => undefined,
    (error) => (error.name === "Refusal" ? error.code : Promise.reject(error)),
  );
}

export const about = (values: number[], places = 6) => values.map((value) => expect.closeTo(value, places));

/** A stored GLB, taken apart as the glTF specification has it. Its corners are east, north and height. */
export async function modelAt({ manifest, read: readSpan }, nth = 0) {
  const node = manifest.nodes[nth];
  const bytes = Buffer.from(await readSpan(node.span));
  const end = 20 + bytes.readUInt32LE(12);
  const json = JSON.parse(String(bytes.subarray(20, end)));
  const viewAt = (index) =>
    bytes.subarray(end + 8 + json.bufferViews[index].byteOffset).subarray(0, json.bufferViews[index].byteLength);
  function rowsOf(index, size) {
    const { bufferView, count, componentType } = json.accessors[index];
    const values = new (componentType === 5126 ? Float32Array : Uint32Array)(new Uint8Array(viewAt(bufferView)).buffer);
    return Array.from({ length: count }, (_, row) => [...values.subarray(row * size, (row + 1) * size)]);
  }
  const byCorner = (name, size) =>
    json.meshes[0].primitives.flatMap(({ attributes, indices }) => {
      const rows = name in attributes ? rowsOf(attributes[name], size) : [];
      return indices === undefined ? rows : rowsOf(indices, 1).flatMap(([at]) => rows.slice(at, at + 1));
    });
  return {
    json,
    corners: byCorner("POSITION", 3).map((corner) => applied(manifest.matrix, applied(node.matrix, corner))),
    places: byCorner("TEXCOORD_0", 2),
    colours: byCorner("COLOR_0", 3),
    pictures: (json.images ?? []).map(({ bufferView }) => (bufferView === undefined ? null : viewAt(bufferView))),
  };
}

/** One pixel. */
export const PNG = Buffer.from(
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==",
  "base64",
);

export const ROOF = [
  [528_400.001, 3_375_600.002, 20.003],
  [528_410.004, 3_375_600.005, 20.006],
  [528_410.007, 3_375_608.008, 23.009],
  [528_400.001, 3_375_608.002, 23.003],
];
export const objOf = (corners: number[][], library = "mtllib roof.mtl") => `# A roof
${library}
${corners.map((corner) => `v ${corner.join(" ")}`).join("\n")}
vt 0 0
vt 1 0
vt 1 1
vt 0 1
usemtl tiles
f 1/1 2/2 3/3 4/4
`;
export const MTL = "newmtl tiles\nKd 1 0 0\nmap_Kd -s 1 1 1 textures\\Roof 1.png\n";
