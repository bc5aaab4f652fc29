import { READ_LIMITS } from "#core/formats/read-limits.ts";
import { damaged } from "#core/formats/vector/binary.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import { emptyBox, widen } from "#core/survey/bulk/bulk.ts";
import type { Triple } from "#core/survey/bulk/manifest.ts";
import { middleOf, translation } from "#core/survey/bulk/matrix.ts";
import { rangeIn } from "#core/survey/surface/tin.ts";
import type { Picture } from "./companions.ts";
import { Binary, type Gltf } from "./glb.ts";
import type { Piece } from "./layer.ts";

export interface Material {
  picture?: Picture;
  /** Red, green and blue from 0 to 1. */
  colour?: number[];
}

/** The faces of one material. A corner is a vertex with its place on the picture, or -1. */
interface Group {
  numbers: Map<number, number>;
  corners: number[];
  indexes: number[];
}

const COMPONENTS = { Uint16Array: 5123, Uint32Array: 5125, Float32Array: 5126 };
const PLACES = 2 ** 26;
/** glTF's colours are linear, and those of other files are as a screen shows them. */
const linear = (value: number) => value ** 2.2;

/** Takes a mesh in 64-bit numbers, and makes a GLB about its middle, where 32 bits keep the millimetres. */
export class MeshDraft {
  private readonly positions: number[] = [];
  private readonly colours: number[] = [];
  private readonly places: number[] = [];
  private readonly groups = new Map<string, Group>();
  private triangles = 0;

  constructor(private readonly file: string) {}

  get counts() {
    return { vertices: this.positions.length / 3, places: this.places.length / 2 };
  }

  addVertex(x: number, y: number, z: number, colour?: number): void {
    this.positions.push(x, y, z);
    if (colour !== undefined) this.colours.push(colour);
  }

  /** Counted from the picture's bottom left. Returns its number. */
  addPlace(u: number, v: number): number {
    return this.places.push(u, 1 - v) / 2 - 1;
  }

  addFace(material: string, vertices: number[], places?: number[]): void {
    const group =
      this.groups.get(material) ??
      this.groups.set(material, { numbers: new Map(), corners: [], indexes: [] }).get(material)!;
    const numbers = vertices.map((vertex, nth) => {
      const place = places?.[nth] ?? -1;
      const key = vertex * PLACES + place;
      return group.numbers.get(key) ?? group.numbers.set(key, group.corners.push(vertex, place) / 2 - 1).get(key)!;
    });
    for (let nth = 2; nth < numbers.length; nth++, this.triangles++)
      group.indexes.push(numbers[0]!, numbers[nth - 1]!, numbers[nth]!);
    if (this.triangles > READ_LIMITS.meshTriangles)
      throw new Refusal("terrain.meshTooLarge", { limit: READ_LIMITS.meshTriangles });
  }

  async finish(materialOf: (name: string) => Promise<Material>): Promise<Piece> {
    const { positions, colours, places, triangles } = this;
    if (triangles === 0) throw new Refusal("terrain.noTriangles");
    const box = emptyBox();
    for (const { corners } of this.groups.values()) {
      for (let at = 0; at < corners.length; at += 2) {
        const vertex = positions.slice(3 * corners[at]!, 3 * corners[at]! + 3) as Triple;
        if (corners[at]! < 0 || corners[at]! % 1 || !Number.isFinite(vertex[0] + vertex[1] + vertex[2]))
          throw damaged(this.file);
        widen(box, ...vertex);
      }
    }
    const [middle, binary] = [middleOf(box), new Binary()];
    const json = { bufferViews: [], accessors: [], images: [], textures: [], materials: [] } as Required<
      Pick<Gltf, "bufferViews" | "accessors" | "images" | "textures" | "materials">
    >;
    const viewOf = (data: ArrayBufferView) => json.bufferViews.push(binary.add(data)) - 1;
    const accessorOf = (data: Float32Array | Uint16Array | Uint32Array, size: number, more = {}) => {
      const componentType = COMPONENTS[data.constructor.name as keyof typeof COMPONENTS];
      const type = size === 1 ? "SCALAR" : `VEC${size}`;
      return (
        json.accessors.push({ bufferView: viewOf(data), componentType, type, count: data.length / size, ...more }) - 1
      );
    };
    const primitives = [];
    for (const [name, { corners, indexes }] of this.groups) {
      if (indexes.length === 0) continue;
      const columnOf = (size: number, valueAt: (corner: number, axis: number) => number) =>
        new Float32Array((size * corners.length) / 2).map((_, at) => valueAt(2 * Math.floor(at / size), at % size));
      const own = columnOf(3, (corner, axis) => positions[3 * corners[corner]! + axis]! - middle[axis]!);
      const ranges = [0, 1, 2].map((axis) => rangeIn(own.filter((_, at) => at % 3 === axis)));
      const attributes: Record<string, number> = {
        POSITION: accessorOf(own, 3, { min: ranges.map(([low]) => low), max: ranges.map(([, high]) => high) }),
      };
      const { picture, colour = [0.75, 0.75, 0.75] } = await materialOf(name);
      let look: object = { baseColorFactor: [...colour.map(linear), 1] };
      if (picture && corners[1]! >= 0) {
        attributes.TEXCOORD_0 = accessorOf(
          columnOf(2, (corner, axis) => places[2 * corners[corner + 1]! + axis] || 0),
          2,
        );
        const source = json.images.push({ bufferView: viewOf(picture.bytes), mimeType: picture.mimeType }) - 1;
        look = { baseColorTexture: { index: json.textures.push({ source }) - 1 } };
      } else if (colours.length === positions.length / 3) {
        attributes.COLOR_0 = accessorOf(
          columnOf(3, (corner, band) => linear(((colours[corners[corner]!]! >> (8 * band)) & 255) / 255)),
          3,
        );
        look = {};
      }
      const material =
        json.materials.push({ pbrMetallicRoughness: { ...look, metallicFactor: 0 }, doubleSided: true }) - 1;
      primitives.push({ attributes, indices: accessorOf(Uint32Array.from(indexes), 1), material });
    }
    const scene = {
      asset: { version: "2.0" },
      scene: 0,
      scenes: [{ nodes: [0] }],
      nodes: [{ mesh: 0 }],
      meshes: [{ primitives }],
    };
    return { glb: () => binary.glbOf({ ...json, ...scene }), matrix: translation(middle), box, triangles };
  }
}
