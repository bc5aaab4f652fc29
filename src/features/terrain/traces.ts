import type { Layer } from "#core/contract/schemas/layers.ts";
import { takeRows } from "#core/survey/feature-table.ts";
import { SHAPES } from "#core/survey/features.ts";
import type { CloudManifest } from "#core/survey/bulk/manifest.ts";
import { pixelSizeOf } from "#core/survey/bulk/raster.ts";
import { designOf } from "#core/survey/road/design.ts";
import { designHeight, locatorOfDesign } from "#core/survey/road/stake.ts";
import { carrierOf, type Origin } from "#core/survey/surface/carry.ts";
import { drape, type Draped } from "#core/survey/surface/drape.ts";
import type { SectionLine, Trace } from "#core/survey/surface/section.ts";
import type { Note } from "#core/survey/note.ts";
import { columnsOfSpots, type Content, heightsOver, isElevation, originOf } from "#src/state/contents.ts";
import { loadTable } from "#src/state/layer-data.ts";
import { type OpenPack, pointsOf } from "#src/state/packs.ts";
import { hiddenClassesOf } from "#src/ui/bulk/shading.ts";

const STOPS = 1500;
/** Of a cloud, coarse levels first, so that a long section is thinner but whole. */
const MOST_BYTES = 80_000_000;
const MOST_DOTS = 150_000;

interface Cut {
  line: SectionLine;
  width: number;
  space: Origin;
}

/** On a plain grid every layer's numbers stand as they are. */
const carrierTo = (space: Origin, origin: Origin) => carrierOf(space.system && origin.system ? origin : space, space);

async function cloudPlaces(
  pack: OpenPack<CloudManifest>,
  { layer, origin }: Content,
  { line, width, space }: Cut,
): Promise<Draped[]> {
  const [{ nodes }, { carry }] = [pack.manifest, carrierTo(space, origin)];
  function isCut(node: number): boolean {
    const [west, south, , east, north] = nodes[node]!.box;
    const ends = carry(
      columnsOfSpots([
        { east: west, north: south },
        { east, north },
      ]),
    );
    const middle = { east: (ends.east[0]! + ends.east[1]!) / 2, north: (ends.north[0]! + ends.north[1]!) / 2 };
    return (
      line.distanceTo(middle) <= Math.hypot(ends.east[0]! - middle.east, ends.north[0]! - middle.north) * 1.01 + width
    );
  }
  const [chosen, places] = [[0].filter(isCut), [] as Draped[][]];
  let [bytes, count] = [0, 0];
  for (const node of chosen) {
    if ((bytes += nodes[node]!.span[1]) > MOST_BYTES || count > MOST_DOTS) break;
    places.push(line.slice(carry(await pointsOf(pack, node, hiddenClassesOf(layer.style))), width));
    count += places.at(-1)!.length;
    chosen.push(...nodes[node]!.children.filter(isCut));
  }
  return places.flat();
}

/** Within its cross-section alone, since a side slope has no end until it meets a ground. */
function roadPlaces({ road, origin }: Content, { line, space }: Cut): Draped[] {
  const [design, stops] = [designOf(road!), line.stops(STOPS)];
  if (design.blocked) return [];
  const own = carrierTo(origin.system ? origin : space, space).carry(columnsOfSpots(stops));
  const height = own.height.map((_, at) => {
    const spot = { north: own.north[at]!, east: own.east[at]! };
    const location = locatorOfDesign(design)(spot);
    const found = designHeight(design, location, spot, {});
    const isOn =
      location.beyond === 0 &&
      (found.basis === "section" || (found.basis === "centre" && Math.abs(location.offset) < line.length / STOPS));
    return isOn ? found.height : NaN;
  });
  const carried = carrierTo(space, origin).carry({ ...own, height });
  return stops.map((stop, at) => ({ ...stop, height: carried.height[at]! }));
}

async function placesOf(
  layer: Layer,
  content: Content | undefined,
  cut: Cut,
): Promise<Pick<Trace, "shape" | "places"> | undefined> {
  const { line, width, space } = cut;
  const { carry } = carrierTo(space, originOf(layer.version));
  if (layer.kind === "features") {
    const table = await loadTable(layer.version);
    const points = takeRows(
      table,
      [...table.ids.keys()].filter((row) => SHAPES[table.shapes[row]!] === "point"),
    );
    return { shape: "dots", places: line.slice(carry(points), width) };
  }
  const { tin, road, pack } = content ?? {};
  if (tin ?? road) return { shape: "line", places: tin ? drape(carry(tin), line.corners) : roadPlaces(content!, cut) };
  if (pack?.is("cloud")) return { shape: "dots", places: await cloudPlaces(pack, content!, cut) };
  if (!pack?.is("raster") || !isElevation(content!)) return undefined;
  const stops = line.stops(Math.min(Math.ceil((2 * line.length) / pixelSizeOf(pack.manifest, carry)), 4 * STOPS));
  const heights = await heightsOver(content!, stops, space.system ? space : content!.origin);
  return { shape: "line", places: stops.map((stop, at) => ({ ...stop, height: heights[at]! })) };
}

/** Of every layer that the line meets, with a warning where their heights are of different kinds. */
export async function tracesOf(
  layers: Layer[],
  contents: Content[],
  cut: Cut,
): Promise<{ traces: Trace[]; notes: Note[] }> {
  const all = await Promise.all(
    layers.map(async (layer) => ({
      layer,
      own: await placesOf(
        layer,
        contents.find((each) => each.layer.id === layer.id),
        cut,
      ),
    })),
  );
  const met = all.filter(({ own }) => own?.places.some(({ height }) => !Number.isNaN(height)));
  const origins = met.flatMap(({ layer }) => (layer.version.placement ? originOf(layer.version) : []));
  const clashes = origins.flatMap((origin, at) =>
    origins.slice(at + 1).flatMap((other) => carrierOf(origin, other).clashes),
  );
  return {
    traces: met.map(({ layer, own }) => ({ name: layer.name, colour: layer.style.colour, ...own! })),
    notes: clashes.slice(0, 1),
  };
}
