import type { Source } from "#core/formats/io.ts";
import { cutShort, damaged, viewOf } from "#core/formats/vector/binary.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import { decodeChunkTable } from "./chunk-table.ts";
import type { LasHeader } from "./header.ts";

/** A stretch of the file that can be read by itself. Its runs of point records are reused once the next is asked for. */
export type Stretch = () => AsyncIterable<Uint8Array>;

const RUN_POINTS = 50_000;
const LASZIP_RECORD = 22_204;
const VARIABLE_CHUNKS = 2 ** 32 - 1;
/** Those with waveforms are not among them. */
const COMPRESSED_FORMATS = [0, 1, 2, 3, 6, 7, 8];
const MOST_CHUNK_BYTES = 2 ** 29;

function plainStretches(source: Source, { count, pointsAt, recordLength }: LasHeader): Stretch[] {
  if (pointsAt + count * recordLength > source.size) throw cutShort(source.name);
  return Array.from(
    { length: Math.ceil(count / RUN_POINTS) },
    (_, nth) =>
      async function* () {
        yield await source.read(
          pointsAt + nth * RUN_POINTS * recordLength,
          Math.min(RUN_POINTS, count - nth * RUN_POINTS) * recordLength,
        );
      },
  );
}

async function chunksOf(source: Source, { pointsAt, records, format, count }: LasHeader) {
  const about = viewOf(records.get(LASZIP_RECORD) ?? new Uint8Array());
  if (about.byteLength < 40) throw damaged(source.name);
  // The first versions of LASzip wrote no chunks, and coded their points another way.
  if (about.getUint16(0, true) < 2 || about.getUint16(38, true) < 2 || !COMPRESSED_FORMATS.includes(format))
    throw new Refusal("terrain.lazKind");
  if (pointsAt + 8 > source.size) throw cutShort(source.name);
  const longAt = async (at: number) => Number(viewOf(await source.read(at, 8)).getBigInt64(0, true));
  // A writer that could not seek puts the table's place at the very end.
  const tableAt = (await longAt(pointsAt)) === -1 ? await longAt(source.size - 8) : await longAt(pointsAt);
  if (tableAt <= pointsAt || tableAt + 8 > source.size) throw cutShort(source.name);
  const chunkCount = viewOf(await source.read(tableAt, 8)).getUint32(4, true);
  if (chunkCount > Math.min(source.size / 20, 2 ** 22)) throw damaged(source.name);
  const size = about.getUint32(12, true);
  const table = await source.read(tableAt + 8, Math.min(16 * chunkCount + 8, source.size - tableAt - 8));
  let [at, left] = [pointsAt + 8, count];
  const chunks = decodeChunkTable(table, chunkCount, size === VARIABLE_CHUNKS ? undefined : size).map(
    ({ points, bytes }) => {
      const chunk = { at, bytes, points: Math.min(points, left) };
      [at, left] = [at + bytes, left - chunk.points];
      return chunk;
    },
  );
  if (
    left > 0 ||
    at > tableAt ||
    chunks.some(({ points, bytes }) => points < 0 || bytes < 0 || bytes > MOST_CHUNK_BYTES)
  )
    throw damaged(source.name);
  return chunks.filter(({ points }) => points > 0);
}

/** What is used of laz-perf, whose own types need Emscripten's. */
interface Codec {
  HEAPU8: Uint8Array;
  _malloc: (size: number) => number;
  _free: (pointer: number) => void;
  ChunkDecoder: new () => {
    open: (format: number, length: number, from: number) => void;
    getPoint: (to: number) => void;
    delete: () => void;
  };
}

/** One for the process, since each hooks itself into that and is never freed. */
let sharedCodec: Promise<Codec> | undefined;
const loadCodec = () =>
  (sharedCodec ??= import("laz-perf").then(({ createLazPerf }) =>
    (createLazPerf as unknown as () => Promise<Codec>)(),
  ));

async function compressedStretches(source: Source, header: LasHeader): Promise<Stretch[]> {
  const { format, recordLength } = header;
  return (await chunksOf(source, header)).map(
    ({ at, bytes, points }) =>
      async function* () {
        const [packed, codec] = [await source.read(at, bytes), await loadCodec()];
        const [from, run, decoder] = [
          codec._malloc(bytes + 64),
          codec._malloc(Math.min(RUN_POINTS, points) * recordLength),
          new codec.ChunkDecoder(),
        ];
        try {
          if (!from || !run) throw damaged(source.name);
          codec.HEAPU8.set(packed, from);
          decoder.open(format, recordLength, from);
          for (let done = 0; done < points; done += RUN_POINTS) {
            const end = run + Math.min(RUN_POINTS, points - done) * recordLength;
            for (let to = run; to < end; to += recordLength) decoder.getPoint(to);
            yield codec.HEAPU8.subarray(run, end);
          }
        } catch {
          // Its memory may be spoilt.
          sharedCodec = undefined;
          throw damaged(source.name);
        } finally {
          decoder.delete();
          codec._free(from);
          codec._free(run);
        }
      },
  );
}

export const stretchesOf = async (source: Source, header: LasHeader): Promise<Stretch[]> =>
  header.isCompressed ? compressedStretches(source, header) : plainStretches(source, header);
