import type { GeoTIFFImage } from "geotiff";
import { floatsOf, type Pixels, type RasterSource } from "#core/survey/bulk/pyramid.ts";
import { rangeIn } from "#core/survey/surface/tin.ts";

const COLOURS = { whiteIsZero: 0, palette: 3, cmyk: 5, yCbCr: 6 };
const ALPHAS = [1, 2];
/** No ground lies this low, and many models use -9999 or -32768 for no data without saying so. */
const NO_HEIGHT_BELOW = -9998;
/** Of what is decoded at a time. */
const WINDOW_BYTES = 2 ** 23;

type Samples = ArrayLike<number>;
type Fill = (samples: Samples, into: Pixels) => void;

const samplesIn = async (image: GeoTIFFImage, top: number, count: number) =>
  (await image.readRasters({ window: [0, top, image.getWidth(), top + count], interleave: true })) as Samples;

const clamped = (value: number) => (value < 0 ? 0 : value > 255 ? 255 : value + 0.5) | 0;

/** Sixteen bits and floats use any part of their range, which a few rows show. */
async function brightestOf(image: GeoTIFFImage, colours: number): Promise<number> {
  const bits = image.getBitsPerSample();
  if (bits <= 8) return 2 ** bits - 1;
  const [bands, none] = [image.getSamplesPerPixel(), image.getGDALNoData()];
  let brightest = 0;
  for (const share of [0.2, 0.5, 0.8]) {
    const row = Array.from(await samplesIn(image, Math.floor(share * image.getHeight()), 1));
    brightest = Math.max(brightest, rangeIn(row.filter((value, at) => at % bands < colours && value !== none))[1]);
  }
  return brightest || 1;
}

async function pictureFill(image: GeoTIFFImage, model: number, alpha: number): Promise<Fill> {
  const [bands, none] = [image.getSamplesPerPixel(), image.getGDALNoData()];
  const isGrey = bands < 3;
  const palette =
    model === COLOURS.palette ? ((await image.getFileDirectory().loadValue("ColorMap")) as Samples) : undefined;
  const gain = 255 / (await brightestOf(image, isGrey ? 1 : 3));
  return (samples, into) => {
    for (let nth = 0, at = 0; at < samples.length; nth++, at += bands) {
      let red = samples[at]!;
      let green = isGrey ? red : samples[at + 1]!;
      let blue = isGrey ? red : samples[at + 2]!;
      const opacity =
        (red === none && green === none && blue === none) || Number.isNaN(red)
          ? 0
          : alpha < 0
            ? 255
            : clamped(samples[at + alpha]!);
      if (palette)
        [red, green, blue] = [0, 1, 2].map((band) => palette[red + (band * palette.length) / 3]! / 257) as [
          number,
          number,
          number,
        ];
      else if (model === COLOURS.yCbCr) {
        // The factors of JFIF.
        const light = red;
        red = light + 1.402 * (blue - 128);
        const own = light + 1.772 * (green - 128);
        green = light - 0.344_136 * (green - 128) - 0.714_136 * (blue - 128);
        blue = own;
      } else if (model === COLOURS.whiteIsZero) red = green = blue = 255 - red * gain;
      else {
        red *= gain;
        green *= gain;
        blue *= gain;
      }
      into[nth] = clamped(red) | (clamped(green) << 8) | (clamped(blue) << 16) | (opacity << 24);
    }
  };
}

function heightFill(image: GeoTIFFImage, alpha: number, scale: number, offset: number): Fill {
  const [bands, none] = [image.getSamplesPerPixel(), Math.fround(image.getGDALNoData() ?? NaN)];
  return (samples, into) => {
    const heights = floatsOf(into);
    for (let nth = 0, at = 0; at < samples.length; nth++, at += bands) {
      const [value, height] = [samples[at]!, samples[at]! * scale + offset];
      const isNone =
        Math.fround(value) === none ||
        height < NO_HEIGHT_BELOW ||
        height > 1e7 ||
        (alpha >= 0 && samples[at + alpha] === 0);
      heights[nth] = isNone ? NaN : height;
    }
  };
}

/** One band of more than eight bits is heights, and anything else a picture. Null for colours that are not supported. */
export async function pixelsOf(image: GeoTIFFImage, mask: GeoTIFFImage | undefined, hasVertical: boolean) {
  const [directory, bands, width] = [image.getFileDirectory(), image.getSamplesPerPixel(), image.getWidth()];
  const model = directory.getValue("PhotometricInterpretation") ?? 1;
  if (model === COLOURS.cmyk || model > COLOURS.yCbCr) return null;
  const extras = Array.from(directory.getValue("ExtraSamples") ?? []);
  const extra = extras.findIndex((kind) => ALPHAS.includes(kind));
  const alpha = extra < 0 ? -1 : bands - extras.length + extra;
  const isHeights = bands - Number(alpha >= 0) === 1 && image.getBitsPerSample() > 8 && model !== COLOURS.palette;
  // With a vertical system, the scale and the offset are the third axis of the georeference.
  const [tie, rise] = [directory.getValue("ModelTiepoint"), hasVertical && directory.getValue("ModelPixelScale")?.[2]];
  const {
    SCALE = rise || 1,
    OFFSET = rise && tie ? tie[5]! - tie[2]! * rise : 0,
    UNITTYPE = "",
  } = ((await image.getGDALMetadata(0)) ?? {}) as Partial<Record<string, string>>;
  // Whole strips or tiles, since each is decoded whole.
  const step =
    image.getTileHeight() * Math.ceil(WINDOW_BYTES / (image.getTileHeight() * width * image.getBytesPerPixel()));

  async function rowReader(heightScale: number): Promise<RasterSource["readRows"]> {
    const fill = isHeights
      ? heightFill(image, alpha, Number(SCALE) * heightScale, Number(OFFSET) * heightScale)
      : await pictureFill(image, model, alpha);
    return async (top, count, into, pause) => {
      for (let row = top, rows = 0; row < top + count; row += rows) {
        rows = Math.min(step - (row % step), top + count - row);
        const part = into.subarray((row - top) * width, (row - top + rows) * width);
        fill(await samplesIn(image, row, rows), part);
        pause?.();
        const shown = mask && (await samplesIn(mask, row, rows));
        for (let at = 0; shown && at < part.length; at++) {
          if (shown[at] !== 0) continue;
          if (isHeights) floatsOf(part)[at] = NaN;
          else part[at] = 0;
        }
      }
    };
  }
  return { content: isHeights ? ("heights" as const) : ("picture" as const), unitName: UNITTYPE, rowReader };
}
