import { type CadDocument, DwgReader, DwgStreamReaderBase, Insert, NotificationType } from "@node-projects/acad-ts";
import { Refusal } from "#core/geodesy/refusal.ts";

// The library needs two repairs. Its version is pinned, and the tests fail without either.

// A DWG stores attributes where they lie, and the library would move them by their block reference once more.
Insert.prototype.applyAttributeTransform = () => {};

// It reads past the end of its bytes without noticing, so a cut file or a damaged count would keep it going for ever.
const OVERRUN = 64;
/** A file unpacks to about ten times its size, and each byte is read once. */
const READS_PER_BYTE = 200;
let readsLeft = Infinity;
for (const method of ["readByte", "advanceByte", "readBytes"] as const) {
  const unguarded = Reflect.get(DwgStreamReaderBase.prototype, method) as (length?: number) => unknown;
  Reflect.set(DwgStreamReaderBase.prototype, method, function (this: DwgStreamReaderBase, length?: number) {
    const isInside = this.position + (length ?? 1) <= this.stream.length + OVERRUN;
    if (!isInside || (readsLeft -= Math.max(length ?? 1, 1)) < 0) throw new RangeError("past the end");
    return unguarded.call(this, length);
  });
}

class Reader extends DwgReader {
  /** What the user chose, and then what is in use. */
  encoding: string | undefined;

  protected override getListedEncoding(codePage: number): string {
    return (this.encoding ??= super.getListedEncoding(codePage));
  }
}

export interface Opened {
  document: CadDocument;
  encoding: string | undefined;
  /** Objects that could not be read. Any of them may have been an entity. */
  unread: number;
}

export function openDwg(bytes: Uint8Array, encoding: string | undefined): Opened {
  let unread = 0;
  const reader = new Reader(new Uint8Array(bytes).buffer, (_, { notificationType }) => {
    if (notificationType === NotificationType.Error) unread++;
  });
  reader.encoding = encoding;
  Object.assign(reader.configuration, { keepUnknownEntities: true, readSummaryInfo: false, ignoreProxyGraphics: true });
  readsLeft = bytes.length * READS_PER_BYTE;
  try {
    const document = reader.read();
    if (readsLeft >= 0) return { document, encoding: reader.encoding, unread };
  } catch {
    // The library throws plain errors of every kind, and none says more than this refusal does.
  } finally {
    readsLeft = Infinity;
  }
  throw new Refusal("cadDwgDamaged");
}
