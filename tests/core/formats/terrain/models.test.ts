import { zipSync } from "fflate";
import { afterEach, describe, expect, it, vi } from "vitest";
import { about, imported, modelAt, MTL, objOf, PNG, refusalOf, ROOF } from "./support.ts";

afterEach(() => void vi.unstubAllGlobals());

const ROOF_CORNERS = [0, 1, 2, 0, 2, 3].map((at) => about(ROOF[at], 5));
const LOCAL = ROOF.map(([east, north, height]) => [east - 528_000.5, north - 3_375_000.25, height - 10]);

describe("OBJ", () => {
  const OBJ = objOf(ROOF);

  it("keeps a grid's millimetres, and its texture the right way up", async () => {
    const layer = await imported(
      { "roof.obj": OBJ, "roof.mtl": MTL, "textures/roof 1.PNG": PNG },
      { project: "EPSG:4547" },
    );
    expect(layer).toMatchObject({ kind: "mesh", epsg: 4547, questions: [] });
    const { corners, places, pictures } = await modelAt(layer);
    expect(corners).toEqual(ROOF_CORNERS);
    expect([places.slice(0, 3), pictures]).toEqual([
      [
        [0, 1],
        [1, 1],
        [1, 0],
      ],
      [PNG],
    ]);
  });

  it.each([
    ["its texture", { "roof.mtl": MTL }, "terrain.filesMissing", "textures/Roof 1.png"],
    ["its materials", {}, "terrain.filesMissing", "roof.mtl"],
    ["anything in its materials", { "roof.mtl": "" }, "terrain.filesMissing", "roof.mtl"],
    [
      "a texture that browsers read",
      { "roof.mtl": MTL, "Roof 1.png": "BM" },
      "terrain.texturesUnread",
      "textures\\Roof 1.png",
    ],
  ])("is plain, with a note, without %s", async (_, beside, code, names) => {
    const layer = await imported({ "roof.obj": OBJ, ...beside });
    expect(layer.notes[code]).toEqual({ number: 1, names });
    expect(await modelAt(layer)).toMatchObject({ corners: ROOF_CORNERS, pictures: [] });
  });

  it.each([
    ["corners counted from the end", OBJ.replace(/f .*/, "f -4//1 -3//1 -2//1 -1//1 # roof")],
    ["a line that is carried on", OBJ.replace("2/2 ", "2/2 \\\r\n  ")],
    ["decimal commas and tabs", OBJ.replaceAll(/(\d)\.(\d)/g, "$1,$2").replaceAll(" ", "\t")],
  ])("reads %s", async (_, text) => {
    expect((await modelAt(await imported({ "roof.obj": text }))).corners).toEqual(ROOF_CORNERS);
  });

  it.each([
    ["a corner that is not there", OBJ.replace("4/4", "5/4"), "fileDamaged"],
    ["a corner between two", OBJ.replace("2/2", "1.5/2"), "fileDamaged"],
    ["a vertex with no height", OBJ.replace(" 20.006", ""), "fileDamaged"],
    ["a vertex with no numbers", OBJ.replace("v ", "v\nv "), "fileDamaged"],
    ["a file that is cut before its faces", OBJ.slice(0, 90), "terrain.noTriangles"],
  ])("refuses %s", async (_, text, code) => {
    expect(await refusalOf({ "roof.obj": text })).toBe(code);
  });

  it("does not take its own small numbers for the project's grid", async () => {
    const { placement, notes } = await imported({ "roof.obj": objOf(LOCAL) }, { project: "EPSG:4547" });
    expect([placement, notes["terrain.loose.mesh"]]).toEqual([null, {}]);
  });

  const metadata = (origin) =>
    `<ModelMetadata version="1"><SRS>EPSG:4547</SRS><SRSOrigin>${origin}</SRSOrigin></ModelMetadata>`;
  it.each([
    ["metadata.xml", metadata("528000.5,3375000.25,10"), 4547, 0],
    ["metadata.xml", Buffer.from(`\uFEFF${metadata("528000.5, 3375000.25, 10")}`, "utf16le"), 4547, 0],
    ["odm_georeferencing_model_geo.txt", "WGS84 UTM 50N\r\n528000.5 3375000.25\r\n", 32_650, -10],
    ["site_offset.xyz", "528000.500 3375000.250 10.000\n", undefined, 0],
    ["site_offset.xyz", "528000,500 3375000,250 10,000\n", undefined, 0],
  ])("is placed by %s: %#", async (name, text, epsg, rise) => {
    const layer = await imported({ "roof.obj": objOf(LOCAL), [name]: text });
    expect([layer.epsg, (await modelAt(layer)).corners[0]]).toEqual([
      epsg,
      about(ROOF[0].with(2, ROOF[0][2] + rise), 5),
    ]);
  });

  it("refuses an origin whose commas may be either kind", async () => {
    expect(await refusalOf({ "roof.obj": objOf(LOCAL), "metadata.xml": metadata("528000,5,3375000,25,10") })).toBe(
      "fileDamaged",
    );
  });
});

describe("a PLY with faces", () => {
  const plyOf = (comment, ofFace, face) => `ply\nformat ascii 1.0\ncomment ${comment}\nelement vertex 4
${["double x", "double y", "double z", "uchar red", "uchar green", "uchar blue"].map((each) => `property ${each}`).join("\n")}
element face 1\nproperty list uchar int vertex_indices\n${ofFace}end_header\n${ROOF.map((corner) => `${corner.join(" ")} 255 0 0`).join("\n")}\n${face}\n`;

  it("is a model with its vertices' colours", async () => {
    const { corners, colours } = await modelAt(await imported({ "roof.ply": plyOf("roof", "", "4 0 1 2 3") }));
    expect([corners, colours[0]]).toEqual([ROOF_CORNERS, [1, 0, 0]]);
  });

  it("finds a texture whose name is not Latin", async () => {
    const text = plyOf("TextureFile 屋顶.png", "property list uchar float texcoord\n", "4 0 1 2 3 8 0 0 1 0 1 1 0 1");
    expect((await modelAt(await imported({ "roof.ply": text, "屋顶.png": PNG }))).pictures).toEqual([PNG]);
  });
});

/** One triangle with Y up: 4 to the east, 3 to the north, and there 2 high. */
const TRIANGLE = Buffer.from(Float32Array.of(0, 0, 0, 4, 0, 0, 0, 2, -3).buffer);
const gltfOf = (more = {}) =>
  JSON.stringify({
    asset: { version: "2.0" },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    accessors: [{ bufferView: 0, componentType: 5126, type: "VEC3", count: 3, min: [0, 0, -3], max: [4, 2, 0] }],
    bufferViews: [{ buffer: 0, byteLength: 36 }],
    buffers: [{ byteLength: 36, uri: `data:application/octet-stream;base64,${TRIANGLE.toString("base64")}` }],
    ...more,
  });
const words = (...numbers: number[]) => Buffer.from(Uint32Array.from(numbers).buffer);
const padded = (text: string) => Buffer.from(text.padEnd(Math.ceil(text.length / 8) * 8));
const TEXT = padded(gltfOf({ buffers: [{ byteLength: 36 }] }));
const GLB = Buffer.concat([
  Buffer.from("glTF"),
  words(2, 64 + TEXT.length, TEXT.length),
  Buffer.from("JSON"),
  TEXT,
  words(36),
  Buffer.from("BIN\0"),
  TRIANGLE,
]);
const OUTSIDE = "http://127.0.0.1:9/outside";

describe("glTF", () => {
  it.each([
    [{ "a.glb": GLB }],
    [{ "a.gltf": gltfOf() }],
    [{ "a.gltf": gltfOf({ buffers: [{ byteLength: 36, uri: "data%201.bin" }] }), "data 1.bin": TRIANGLE }],
  ])("is stood with Z up: %#", async (files) => {
    expect((await modelAt(await imported(files))).corners).toEqual([
      [0, 0, 0],
      [4, 0, 0],
      [0, 3, 2],
    ]);
  });

  it("is bounded through its nodes' turns, scales and shifts", async () => {
    const quarter = [0, Math.SQRT1_2, 0, Math.SQRT1_2];
    const nodes = [
      { children: [1], translation: [528_400, 20, -3_375_600] },
      { mesh: 0, rotation: quarter, scale: [2, 2, 2] },
    ];
    const { manifest } = await imported({ "a.gltf": gltfOf({ nodes }) });
    expect(manifest.nodes[0].box).toEqual(about([528_394, 3_375_600, 20, 528_400, 3_375_608, 24]));
  });

  it("neither fetches an outside address nor keeps it", async () => {
    const fetched = vi.fn<typeof fetch>();
    vi.stubGlobal("fetch", fetched);
    const layer = await imported({
      "a.gltf": gltfOf({
        images: [{ uri: `${OUTSIDE}.png` }, { uri: `${OUTSIDE.slice(5)}.png` }, { uri: "own.png" }],
        extensions: {
          EXT_structural_metadata: { schemaUri: `${OUTSIDE}.json` },
          KHR_audio: { audio: [{ uri: `${OUTSIDE}.mp3` }] },
        },
      }),
      "outside.png": PNG,
      "own.png": PNG,
    });
    const { json, pictures } = await modelAt(layer);
    expect(layer.notes["terrain.addressesRefused"]).toMatchObject({ number: 2 });
    expect(pictures).toEqual([null, null, PNG]);
    expect(JSON.stringify(json)).not.toMatch(/outside|uri/i);
    expect(await refusalOf({ "a.gltf": gltfOf({ buffers: [{ byteLength: 36, uri: OUTSIDE }] }) })).toBe("missingPart");
    expect(fetched).not.toHaveBeenCalled();
  });

  it.each([
    [{ asset: { version: "1.0" } }, "terrain.gltfVersion"],
    [{ extensionsRequired: ["KHR_gaussian_splatting"] }, "terrain.gltfExtension"],
    [{ nodes: [{ mesh: 0, children: [0] }] }, "fileDamaged"],
    [{ bufferViews: [{ buffer: 0, byteLength: 48 }] }, "fileCutShort"],
    [{ nodes: [{}] }, "terrain.noTriangles"],
  ])("is refused with %j", async (more, code) => {
    expect(await refusalOf({ "a.gltf": gltfOf(more) })).toBe(code);
  });

  it("is refused wherever it is cut", async () => {
    for (let length = 4; length < GLB.length; length += 17)
      expect(await refusalOf({ "a.glb": GLB.subarray(0, length) })).toMatch(/^file(CutShort|Damaged)$/);
  });
});

describe("3D Tiles", () => {
  const TABLE = padded(JSON.stringify({ BATCH_LENGTH: 0, RTC_CENTER: [10, 20, 1] }));
  const B3DM = Buffer.concat([
    Buffer.from("b3dm"),
    words(1, 28 + TABLE.length + GLB.length, TABLE.length, 0, 0, 0),
    TABLE,
    GLB,
  ]);
  const boundingVolume = { box: [0, 0, 0, 50, 0, 0, 0, 50, 0, 0, 0, 10] };
  const tilesetOf = (root) =>
    Buffer.from(
      JSON.stringify({
        asset: { version: "1.0" },
        geometricError: 70,
        root: { boundingVolume, geometricError: 9, refine: "REPLACE", ...root },
      }),
    );
  // East, north and up at 90° east and 30° north, whose place is from `gdaltransform -s_srs EPSG:4979 -t_srs EPSG:4978`.
  const [sin, cos, y, z] = [0.5, Math.sqrt(0.75), 5_528_256.639, 3_170_373.735];
  const transform = [-1, 0, 0, 0, 0, -sin, cos, 0, 0, cos, sin, 0, 0, y, z, 1];
  const FILES = {
    "Town/tileset.json": tilesetOf({
      transform,
      content: { uri: "top.glb" },
      children: [{ boundingVolume, content: { uri: "a/tileset.json" } }],
    }),
    "Town/top.glb": GLB,
    "Town/a/tileset.json": tilesetOf({ content: { url: "0.b3dm?v=1" } }),
    "Town/a/0.b3dm": B3DM,
  };

  it("joins a zip's tilesets into one layer on the Earth", async () => {
    const layer = await imported({ "town.zip": zipSync(FILES) });
    expect(layer).toMatchObject({ layers: [{ name: "Town", kind: "mesh", coordinates: "geographic" }], questions: [] });
    const { outline, nodes } = layer.manifest;
    expect([0, 1].map((axis) => (outline[0][axis] + outline[2][axis]) / 2)).toEqual(about([90, 30], 7));
    expect(nodes.map(({ span, children }) => [span !== null, children])).toEqual([
      [true, [1]],
      [false, [2]],
      [true, []],
    ]);
    expect((await modelAt(layer, 2)).corners[2]).toEqual(about([-10, y - 23 * sin + 3 * cos, z + 23 * cos + 3 * sin]));
  });

  it("notes a tile that is lacking, and one at an outside address", async () => {
    const children = ["gone.b3dm", `${OUTSIDE}.b3dm`].map((uri) => ({ boundingVolume, content: { uri } }));
    const { notes, manifest } = await imported({
      "tileset.json": tilesetOf({ transform, content: { uri: "0.b3dm" }, children }),
      "0.b3dm": B3DM,
    });
    expect(notes).toMatchObject({
      "terrain.filesMissing": { names: "gone.b3dm" },
      "terrain.addressesRefused": { number: 1 },
    });
    expect(JSON.stringify(manifest)).not.toContain("outside");
  });

  it.each([
    ["a tile that is cut", { content: { uri: "0.b3dm" } }, B3DM.subarray(0, -9), "fileCutShort"],
    ["a tileset that names itself", { content: { uri: "a.json" } }, B3DM, "fileDamaged"],
    ["a null for a number", { transform: transform.with(13, null), content: { uri: "0.b3dm" } }, B3DM, "fileDamaged"],
    [
      "texts for numbers",
      { boundingVolume: { sphere: ["1", "2", "3", "4"] }, content: { uri: "0.b3dm" } },
      B3DM,
      "fileDamaged",
    ],
    ["implicit tiling", { implicitTiling: {} }, B3DM, "terrain.implicitTiling"],
    ["points alone", { content: { uri: "0.pnts" } }, B3DM, "terrain.tilesUndrawn"],
  ])("refuses %s", async (_, root, tile, code) => {
    expect(
      await refusalOf({ "tileset.json": tilesetOf(root), "a.json": tilesetOf(root), "0.b3dm": tile, "0.pnts": "pnts" }),
    ).toBe(code);
  });
});
