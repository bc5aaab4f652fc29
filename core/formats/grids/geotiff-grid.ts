import type { GeoTIFFImage } from "geotiff";
import { imagesOf, openTiff } from "#core/formats/geotiff/open.ts";
import type { Source } from "#core/formats/io.ts";
import type { NodeSource, Window } from "#core/geodesy/grids/cut.ts";
import type { Lattice } from "#core/geodesy/grids/grid.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import { METRES_PER_UNIT } from "#core/geodesy/units.ts";
import { type GridFile, isLatticeOnEarth } from "./grid-file.ts";

const GEOGRAPHIC_MODEL = 2;
const PIXEL_IS_POINT = 2;
/** Bits of NewSubfileType: a smaller copy, and a mask. */
const NOT_DATA = 0b101;
const GEOID_TYPE = "VERTICAL_OFFSET_GEOGRAPHIC_TO_VERTICAL";
const SHIFT_TYPE = "HORIZONTAL_OFFSET";
const METRES_IN: [RegExp, number][] = [
  [/^(?:m|met(?:re|er)s?|)$/i, 1],
  [/^(?:us survey foot|us-ft|ftus)$/i, METRES_PER_UNIT["us-foot"]],
  [/^(?:foot|feet|ft)$/i, METRES_PER_UNIT.foot],
];
const SECONDS_IN: [RegExp, number][] = [
  [/^(?:arc-second|)$/i, 1],
  [/^degree$/i, 3600],
];

type Metadata = Partial<Record<string, string>>;
const metadataOf = async (image: GeoTIFFImage, band: number | null) =>
  ((await image.getGDALMetadata(band)) ?? {}) as Metadata;

function latticeOf(image: GeoTIFFImage, first: GeoTIFFImage): Lattice | null {
  const keys = image.getGeoKeys() ?? first.getGeoKeys() ?? {};
  const directory = image.getFileDirectory();
  const tie = directory.getValue("ModelTiepoint");
  const scale = directory.getValue("ModelPixelScale");
  if ((keys.GTModelTypeGeoKey ?? GEOGRAPHIC_MODEL) !== GEOGRAPHIC_MODEL || !tie || !scale) return null;
  const [stepEast = NaN, stepNorth = NaN] = scale;
  const [i = 0, j = 0, , longitude = NaN, latitude = NaN] = tie;
  const centre = keys.GTRasterTypeGeoKey === PIXEL_IS_POINT ? 0 : 0.5;
  const [columns, rows] = [image.getWidth(), image.getHeight()];
  const west = longitude + (centre - i) * stepEast;
  const lattice = { west, south: latitude - (rows - 1 + centre - j) * stepNorth, stepEast, stepNorth, columns, rows };
  return isLatticeOnEarth(lattice) ? lattice : null;
}

/** A later image may leave out what the first has said. */
async function bandOf(name: string, image: GeoTIFFImage, first: GeoTIFFImage, index: number, units: typeof METRES_IN) {
  const { SCALE = 1, OFFSET = 0 } = await metadataOf(image, index);
  const { UNITTYPE = "", positive_value } = {
    ...(await metadataOf(first, index)),
    ...(await metadataOf(image, index)),
  };
  const unit = units.find(([spelling]) => spelling.test(UNITTYPE.trim()))?.[1];
  if (!unit) throw new Refusal("gridUnit", { name, unit: UNITTYPE.slice(0, 60) });
  const factor = positive_value === "west" ? -unit : unit;
  const none = image.getGDALNoData() ?? NaN;
  return (value: number) =>
    Math.fround(value) === Math.fround(none) ? NaN : (value * Number(SCALE) + Number(OFFSET)) * factor;
}

async function open(source: Source): Promise<GridFile> {
  const { name } = source;
  const tiff = await openTiff(source);
  const first = await tiff.getImage();
  const { TYPE = first.getSamplesPerPixel() === 1 ? GEOID_TYPE : "" } = await metadataOf(first, null);
  if (TYPE !== GEOID_TYPE && TYPE !== SHIFT_TYPE) throw new Refusal("gridUnreadable", { name });
  const isGeoid = TYPE === GEOID_TYPE;
  const eastFirst = (await metadataOf(first, 0)).DESCRIPTION === "longitude_offset";
  const samples = isGeoid ? [0] : eastFirst ? [0, 1] : [1, 0];

  const parts: NodeSource[] = [];
  for await (const image of imagesOf(tiff)) {
    if ((image.getFileDirectory().getValue("NewSubfileType") ?? 0) & NOT_DATA) continue;
    const lattice = latticeOf(image, first);
    if (!lattice) throw new Refusal("gridNotGeographic", { name });
    const bands = await Promise.all(
      samples.map((i) => bandOf(name, image, first, i, isGeoid ? METRES_IN : SECONDS_IN)),
    );
    const read = async ({ column, row, columns, rows }: Window) => {
      const window = [column, lattice.rows - row - rows, column + columns, lattice.rows - row];
      const rasters = await image.readRasters({ window, samples }).catch(() => {
        throw new Refusal("gridDamaged", { name });
      });
      // A TIFF's rows run from north to south.
      const flipped = (i: number) => (rows - 1 - Math.floor(i / columns)) * columns + (i % columns);
      return bands.map((valueOf, band) =>
        Array.from({ length: columns * rows }, (_, i) => valueOf(rasters[band]![flipped(i)]!)),
      );
    };
    parts.push({ lattice, read });
  }
  return { kind: isGeoid ? "geoid" : "shift", parts };
}

/** A geodetic TIFF grid as PROJ defines it, or any one band of metres in latitude and longitude. */
export function openGeoTiffGrid(source: Source): Promise<GridFile> {
  return open(source).catch((error: unknown) => {
    throw error instanceof Refusal ? error : new Refusal("gridDamaged", { name: source.name });
  });
}
