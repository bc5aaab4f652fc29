import { geoKeysOf, systemOfKeys, TAG } from "#core/formats/geotiff/geo-keys.ts";
import type { Source } from "#core/formats/io.ts";
import { READ_LIMITS } from "#core/formats/read-limits.ts";
import { cutShort, damaged, viewOf } from "#core/formats/vector/binary.ts";
import { type Stated, statedSystem } from "#core/formats/vector/stated-system.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import { METRES_PER_UNIT } from "#core/geodesy/units.ts";
import type { Box, Triple } from "#core/survey/bulk/manifest.ts";

/** By point format. */
const LEAST_LENGTHS = [20, 28, 26, 34, 57, 63, 30, 36, 38, 59, 67];
const COLOUR_AT: Partial<Record<number, number>> = { 2: 20, 3: 28, 5: 28, 7: 30, 8: 30, 10: 30 };
const [SHORT_HEADER, LONG_HEADER] = [227, 375];
const WKT_RECORD = 2112;
const MOST_RECORDS = 1000;

export interface LasHeader {
  format: number;
  isCompressed: boolean;
  recordLength: number;
  pointsAt: number;
  count: number;
  colourAt: number | undefined;
  scale: Triple;
  offset: Triple;
  box: Box;
  /** The variable-length records that are used, by their ids. */
  records: Map<number, Uint8Array>;
}

async function addRecords(
  source: Source,
  records: LasHeader["records"],
  start: number,
  count: number,
  isExtended: boolean,
) {
  const length = isExtended ? 60 : 54;
  for (let [nth, at] = [0, start]; nth < Math.min(count, MOST_RECORDS) && at + length <= source.size; nth++) {
    const head = await source.read(at, length);
    const size = isExtended ? Number(viewOf(head).getBigUint64(20, true)) : viewOf(head).getUint16(20, true);
    const isUsed = /^(?:LASF_Projection|laszip encoded)/.test(new TextDecoder().decode(head.subarray(2, 18)));
    if (isUsed && size < 2 ** 20)
      records.set(viewOf(head).getUint16(18, true), new Uint8Array(await source.read(at + length, size)));
    at += length + size;
  }
}

export async function readHeader(source: Source): Promise<LasHeader> {
  const bytes = await source.read(0, Math.min(source.size, LONG_HEADER));
  if (new TextDecoder().decode(bytes.subarray(0, 4)) !== "LASF")
    throw new Refusal("notThisFormat", { file: source.name, format: "LAS" });
  const isLong = bytes[25]! >= 4;
  if (bytes.length < (isLong ? LONG_HEADER : SHORT_HEADER)) throw cutShort(source.name);
  const view = viewOf(bytes);
  const doubles = (...places: number[]) => places.map((at) => view.getFloat64(at, true));
  const [format, recordLength, records] = [bytes[104]! & 63, view.getUint16(105, true), new Map<number, Uint8Array>()];
  const [scale, offset] = [doubles(131, 139, 147) as Triple, doubles(155, 163, 171) as Triple];
  if (
    !(recordLength >= LEAST_LENGTHS[format]!) ||
    !scale.every((step) => step > 0 && step < READ_LIMITS.coordinate) ||
    !offset.every((value) => Math.abs(value) < READ_LIMITS.coordinate)
  )
    throw damaged(source.name);
  await addRecords(source, records, view.getUint16(94, true), view.getUint32(100, true), false);
  if (isLong) await addRecords(source, records, Number(view.getBigUint64(235, true)), view.getUint32(243, true), true);
  return {
    format,
    isCompressed: bytes[104]! > 63,
    recordLength,
    pointsAt: view.getUint32(96, true),
    count: (isLong && Number(view.getBigUint64(247, true))) || view.getUint32(107, true),
    colourAt: COLOUR_AT[format],
    scale,
    offset,
    box: doubles(187, 203, 219, 179, 195, 211) as Box,
    records,
  };
}

/** Some writers name the heights' unit a foot and give its size as 1, which would make them 3.28 times too high. */
const withTrueFeet = (wkt: string) =>
  wkt.replaceAll(/UNIT\["([^"]{0,40}f(?:oo|ee)t[^"]{0,40})", ?1(?:\.0*)?(?=[,\]])/gi, (_, name: string) => {
    return `UNIT["${name}",${METRES_PER_UNIT[/us|survey/i.test(name) ? "us-foot" : "foot"]}`;
  });

/** By its WKT, and failing that by its keys. */
export async function systemOf({ records }: LasHeader): Promise<Stated> {
  const text = (id: number) => new TextDecoder().decode(records.get(id));
  const byWkt = await statedSystem(withTrueFeet(text(WKT_RECORD).replace(/^['"\0]+$/, "")));
  if (byWkt.system) return byWkt;
  const [keys, doubles] = [TAG.keys, TAG.doubles].map((id) => records.get(id) ?? new Uint8Array()) as [
    Uint8Array,
    Uint8Array,
  ];
  const directory = new Uint16Array(keys.buffer, 0, keys.length >> 1);
  const byKeys = await systemOfKeys(
    geoKeysOf(directory, new Float64Array(doubles.buffer, 0, doubles.length >> 3), text(TAG.ascii)),
  );
  return byKeys.system ? byKeys : { ...byKeys, ...byWkt };
}
