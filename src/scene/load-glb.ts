import { parse } from "@loaders.gl/core";
import {
  GLTFLoader,
  type GLTFMaterialPostprocessed,
  type GLTFMeshPrimitivePostprocessed,
  type GLTFNodePostprocessed,
  postProcessGLTF,
} from "@loaders.gl/gltf";
import decoderUrl from "draco3d/draco_decoder.wasm?url";
import {
  BufferAttribute,
  BufferGeometry,
  Color,
  DoubleSide,
  Group,
  type Material,
  Mesh,
  MeshBasicMaterial,
  MeshLambertMaterial,
  type Object3D,
  RepeatWrapping,
  Texture,
  TriangleFanDrawMode,
  TriangleStripDrawMode,
  type TypedArray,
} from "three";
import { toTrianglesDrawMode } from "three/addons/utils/BufferGeometryUtils.js";
import { matrixOfNode } from "#core/survey/bulk/matrix.ts";

const OPTIONS = {
  core: {
    worker: false,
    // The server has sealed the model, and this holds for one that came from a forged backup too.
    fetch: () => Promise.reject(new Error("A model may not fetch anything.")),
  },
  gltf: { loadImages: false },
  modules: {
    draco3d: {
      createDecoderModule: async () =>
        (await import("draco3d/draco_decoder_nodejs.js")).default({ locateFile: () => decoderUrl }),
    },
  },
};

const MODES = { triangles: 4, strip: 5, fan: 6 };
/** The scene works in a screen's colours, and glTF's numbers are linear. */
const onScreen = (value: number) => value ** (1 / 2.2);

type Accessor = { value: ArrayLike<number>; components?: number; size?: number; normalized?: boolean };

const attributeOf = ({ value, components, size, normalized }: Accessor, isNormalised = normalized) =>
  new BufferAttribute(value as TypedArray, components ?? size ?? 1, isNormalised);

function geometryOf({ attributes, indices, mode }: GLTFMeshPrimitivePostprocessed, set: number): BufferGeometry {
  const { POSITION, COLOR_0, [`TEXCOORD_${set}`]: places } = attributes as Record<string, Accessor | undefined>;
  const geometry = new BufferGeometry().setAttribute("position", attributeOf(POSITION!));
  if (indices) geometry.setIndex(attributeOf({ value: indices.value }));
  if (places) geometry.setAttribute("uv", attributeOf(places, !(places.value instanceof Float32Array)));
  if (COLOR_0) {
    const own = attributeOf(COLOR_0, !(COLOR_0.value instanceof Float32Array));
    const colours = new Float32Array(3 * own.count).map((_, at) =>
      onScreen(own.getComponent(Math.floor(at / 3), at % 3)),
    );
    geometry.setAttribute("color", new BufferAttribute(colours, 3));
  }
  return mode === MODES.strip || mode === MODES.fan
    ? toTrianglesDrawMode(geometry, mode === MODES.fan ? TriangleFanDrawMode : TriangleStripDrawMode)
    : geometry;
}

/** A picture that cannot be decoded leaves the model plain. */
async function textureOf(material: GLTFMaterialPostprocessed | undefined): Promise<Texture | null> {
  const bytes = material?.pbrMetallicRoughness?.baseColorTexture?.texture.source?.bufferView?.data;
  const picture =
    bytes &&
    (await createImageBitmap(new Blob([bytes as Uint8Array<ArrayBuffer>]), { premultiplyAlpha: "none" }).catch(
      () => null,
    ));
  return picture
    ? Object.assign(new Texture(picture), {
        flipY: false,
        wrapS: RepeatWrapping,
        wrapT: RepeatWrapping,
        anisotropy: 4,
        needsUpdate: true,
      })
    : null;
}

/** A scanned model's photographs have their own light. A designed one, which has normals, is lit. */
function materialOf(
  material: GLTFMaterialPostprocessed | undefined,
  map: Texture | null,
  geometry: BufferGeometry,
  opacity: number,
  hasNormals: boolean,
): Material {
  const vertexColors = geometry.hasAttribute("color");
  const usual = map || vertexColors ? 1 : 0.6;
  const [red = usual, green = usual, blue = usual, alpha = 1] = material?.pbrMetallicRoughness?.baseColorFactor ?? [];
  const isBlended = material?.alphaMode === "BLEND";
  const look = {
    color: new Color(onScreen(red), onScreen(green), onScreen(blue)),
    vertexColors,
    side: DoubleSide,
    opacity: opacity * (isBlended ? alpha : 1),
    transparent: isBlended || opacity < 1,
    alphaTest: material?.alphaMode === "MASK" ? 0.5 * opacity : 0,
  };
  const isLit = !map || (hasNormals && !(material as { unlit?: boolean }).unlit);
  return isLit ? new MeshLambertMaterial({ ...look, map, flatShading: true }) : new MeshBasicMaterial({ ...look, map });
}

export async function loadGlb(bytes: Uint8Array<ArrayBuffer>, opacity: number): Promise<Object3D> {
  const { scene, scenes } = postProcessGLTF(await parse(bytes.buffer, GLTFLoader, OPTIONS));
  const textures = new Map<unknown, Promise<Texture | null>>();
  async function objectOf(node: GLTFNodePostprocessed): Promise<Object3D> {
    const group = Object.assign(new Group(), { matrixAutoUpdate: false });
    group.matrix.fromArray(matrixOfNode(node));
    for (const primitive of node.mesh?.primitives ?? []) {
      if (!primitive.attributes.POSITION || (primitive.mode ?? MODES.triangles) < MODES.triangles) continue;
      const { material } = primitive;
      const used = material?.pbrMetallicRoughness?.baseColorTexture;
      const geometry = geometryOf(primitive, used?.texCoord ?? 0);
      if (!textures.has(used?.index)) textures.set(used?.index, textureOf(material));
      const map = geometry.hasAttribute("uv") ? await textures.get(used?.index)! : null;
      group.add(new Mesh(geometry, materialOf(material, map, geometry, opacity, "NORMAL" in primitive.attributes)));
    }
    for (const child of node.children ?? []) group.add(await objectOf(child));
    return group;
  }
  return objectOf({ children: (scene ?? scenes[0])?.nodes } as GLTFNodePostprocessed);
}
