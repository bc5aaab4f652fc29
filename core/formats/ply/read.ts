import type { Source } from "#core/formats/io.ts";
import { Companions } from "#core/formats/mesh/companions.ts";
import { MeshDraft } from "#core/formats/mesh/draft.ts";
import { isLoose, meshLayer } from "#core/formats/mesh/layer.ts";
import type { VectorFile, VectorReader } from "#core/formats/vector-reader.ts";
import { damaged } from "#core/formats/vector/binary.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import { type Bulk, drawBulk, emptyBox, outlineOfBox, widen } from "#core/survey/bulk/bulk.ts";
import { WORDS } from "#core/survey/bulk/cloud.ts";
import type { Box, Triple } from "#core/survey/bulk/manifest.ts";
import { middleOf } from "#core/survey/bulk/matrix.ts";
import { packCloud } from "#core/survey/bulk/octree.ts";
import type { Note } from "#core/survey/note.ts";
import { type Element, type PlyHeader, readHeader, readRows } from "./elements.ts";

/** Beyond this, 32-bit numbers are further apart than a millimetre. */
const SINGLE_REACH = 16_384;

const columnOf = ({ properties }: Element, name: RegExp) =>
  properties.findIndex((property) => name.test(property.name));

function vertexReader(vertex: Element, file: string) {
  const [x, y, z, ...bands] = [/^x$/, /^y$/, /^z$/, /(?:^r|red)$/, /(?:^g|green)$/, /(?:^b|blue)$/].map((name) =>
    columnOf(vertex, name),
  ) as [number, number, number, ...number[]];
  if (x < 0 || y < 0 || z < 0) throw damaged(file);
  const hasColour = !bands.includes(-1);
  const [size, getter] = vertex.properties[bands[0]!]?.type ?? [1, ""];
  const gain = getter.includes("Float") ? 255 : size === 2 ? 1 / 257 : 1;
  const colourOf = (values: Float64Array) =>
    hasColour ? bands.reduce((colour, band, nth) => colour | (Math.min(values[band]! * gain, 255) << (8 * nth)), 0) : 0;
  return { x, y, z, hasColour, colourOf, isSingle: vertex.properties[x]!.type[1] === "getFloat32" };
}

type Vertices = ReturnType<typeof vertexReader>;

function precisionNotes({ isSingle }: Vertices, { encoding }: PlyHeader, box: Box): Note[] {
  const reach = Math.max(...box.map(Math.abs));
  const params = { step: (2 ** (Math.floor(Math.log2(reach)) - 23)).toFixed(3) };
  return isSingle && encoding !== "ascii" && reach > SINGLE_REACH
    ? [{ code: "terrain.singlePrecision", level: "warning", params }]
    : [];
}

async function readCloud(source: Source, header: PlyHeader, vertex: Element): Promise<Omit<VectorFile, "settings">> {
  const reader = vertexReader(vertex, source.name);
  const { x, y, z, hasColour, colourOf } = reader;
  const [own, intensity] = [columnOf(vertex, /class/), columnOf(vertex, /intensity/)];
  const isSound = (element: Element, values: Float64Array) =>
    element === vertex && Number.isFinite(values[x]! + values[y]! + values[z]!);
  const box = emptyBox();
  let [count, strongest] = [0, 0];
  const rows = readRows(source, header, (element, values) => {
    if (!isSound(element, values)) return;
    widen(box, values[x]!, values[y]!, values[z]!);
    strongest = Math.max(strongest, values[intensity] || 0);
    count++;
  });
  while (!(await rows.next()).done);
  if (count === 0) throw new Refusal("noPointsRead");

  // The finest power of ten at which 32 bits span the cloud.
  const step = 10 ** Math.ceil(Math.log10(Math.max(box[3] - box[0], box[4] - box[1], box[5] - box[2], 100) / 2e9));
  const middle = middleOf(box).map(Math.round) as Triple;
  async function* batches() {
    const words: number[] = [];
    const windows = readRows(source, header, (element, values) => {
      if (!isSound(element, values)) return;
      const along = (column: number, axis: number) => Math.round((values[column]! - middle[axis]!) / step);
      const strength = Math.max(((values[intensity] || 0) * 65_535) / strongest || 0, 0);
      words.push(along(x, 0), along(y, 1), along(z, 2), colourOf(values) | ((values[own] ?? 0) << 24), strength);
    });
    while (!(await windows.next()).done) if (words.length >= WORDS) yield Int32Array.from(words.splice(0));
  }
  const bulk: Bulk = {
    kind: "cloud",
    size: count,
    isLoose: isLoose(box),
    pack: (packing, heightScale = 1) =>
      packCloud(
        {
          count,
          hasColour,
          batches,
          scale: [step, step, step * heightScale],
          offset: middle.with(2, middle[2] * heightScale) as Triple,
        },
        packing,
      ),
  };
  const layers = [{ table: drawBulk({ outline: outlineOfBox(box) }), bulk }];
  const skipped = vertex.count - count;
  const left: Note[] =
    skipped > 0 ? [{ code: "terrain.tally.unlevelled", level: "warning", params: { number: skipped } }] : [];
  return { layers, skipped, notes: [...precisionNotes(reader, header, box), ...left] };
}

async function readMesh(
  source: Source,
  header: PlyHeader,
  vertex: Element,
  face: Element,
  files: Companions,
): Promise<Omit<VectorFile, "settings">> {
  const [reader, draft] = [vertexReader(vertex, source.name), new MeshDraft(source.name)];
  const { x, y, z, hasColour, colourOf } = reader;
  const [corners, places, picture] = [/^vertex_ind/, /^texcoord$/, /^texnumber$/].map((name) =>
    columnOf(face, name),
  ) as Triple;
  const textures = header.comments.flatMap((comment) => /^TextureFile (.+)/i.exec(comment)?.[1] ?? []);
  if (corners < 0) throw damaged(source.name);
  const rows = readRows(source, header, (element, values, lists) => {
    if (element === vertex)
      draft.addVertex(values[x]!, values[y]!, values[z]!, hasColour ? colourOf(values) : undefined);
    if (element !== face) return;
    const own = lists[places]?.length === 2 * lists[corners]!.length ? lists[places] : undefined;
    const mapped = own && lists[corners]!.map((_, nth) => draft.addPlace(own[2 * nth]!, own[2 * nth + 1]!));
    draft.addFace(String(values[picture] ?? 0), lists[corners]!, mapped);
  });
  while (!(await rows.next()).done);
  const piece = await draft.finish(async (material) => {
    const name = textures[Number(material)];
    return { picture: name === undefined ? undefined : await files.picture(name) };
  });
  return {
    layers: [await meshLayer(piece, files)],
    skipped: 0,
    notes: [...precisionNotes(reader, header, piece.box), ...files.notes()],
  };
}

/** With faces it is a model, and without them a cloud. */
export const read: VectorReader = async (request) => {
  const [source] = request.sources;
  const header = await readHeader(source);
  const [vertex, face] = ["vertex", "face"].map((wanted) =>
    header.elements.find(({ name, count }) => name === wanted && count > 0),
  );
  if (!vertex) throw new Refusal("noPointsRead");
  return {
    settings: {},
    ...(await (face
      ? readMesh(source, header, vertex, face, new Companions(request))
      : readCloud(source, header, vertex))),
  };
};
