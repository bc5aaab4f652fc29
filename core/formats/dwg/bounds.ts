import {
  type DwgFileHeaderAC18,
  DwgLZ77AC21Decompressor,
  DwgReader,
  DwgDocumentBuilder,
  DwgLZ77AC18Decompressor,
  DwgSectionDescriptor,
  DwgStreamReaderBase,
} from "@node-projects/acad-ts";

// The library trusts every count and size in a file, and reads past the end without noticing, so one altered byte can
// keep it going until memory runs out. It has no hook for this. Its version is pinned, and the property tests hang
// without these wrappers.

/** A file unpacks to about ten times its size, and each byte is handled a few times. */
const WORK_PER_BYTE = 200;
const WORK_PER_OBJECT = 256;
const WORK_ON_ANY_FILE = 2 ** 23;
const MOST_WORK = 2 ** 31;
/** A sound file's last page may be padded past its end. */
const OVERRUN = 4096;

let workLeft = Infinity;
let mapsRead = 0;

/** One absurd size fails the part that states it, and leaves the rest their share. */
function spend(bytes: number): void {
  if (!(bytes <= workLeft && workLeft >= 1)) throw new RangeError("more work than the file's size allows");
  workLeft -= Math.max(bytes, 1);
}

/** Throws when `read` does more work than a file of this size can need, even if the library swallowed the error. */
export function bounded<Result>(fileBytes: number, read: () => Result): Result {
  workLeft = Math.min(WORK_ON_ANY_FILE + fileBytes * WORK_PER_BYTE, MOST_WORK);
  mapsRead = 0;
  try {
    const result = read();
    spend(OVERRUN);
    return result;
  } finally {
    workLeft = Infinity;
  }
}

for (const method of ["readByte", "advanceByte", "readBytes"] as const) {
  const read = Reflect.get(DwgStreamReaderBase.prototype, method) as (length?: number) => unknown;
  Reflect.set(DwgStreamReaderBase.prototype, method, function (this: DwgStreamReaderBase, length = 1) {
    const isInside = this.position >= 0 && this.position + length <= this.stream.length + OVERRUN;
    if (!isInside) throw new RangeError("outside the file");
    spend(length);
    return read.call(this, length);
  });
}

/** Runs `check` on the arguments before each call of a method, and what it gives, if anything, on the result. */
function guard<Arguments extends unknown[]>(
  owner: object,
  method: string,
  check: (...given: Arguments) => ((result: Uint8Array) => void) | void,
): void {
  const original = Reflect.get(owner, method) as (...given: Arguments) => Uint8Array;
  Reflect.set(owner, method, function (this: unknown, ...given: Arguments) {
    const checkResult = check(...given);
    const result = original.apply(this, given);
    checkResult?.(result);
    return result;
  });
}

guard(DwgLZ77AC18Decompressor, "decompress", (_: Uint8Array, __: number, size: number) => spend(size));

// An object with a damaged handle is added again and again.
guard(DwgDocumentBuilder.prototype, "addTemplate", () => spend(WORK_PER_OBJECT));

// A section's compression is set just before its pages are listed, with an empty page for each gap between them.
const compression = Object.getOwnPropertyDescriptor(DwgSectionDescriptor.prototype, "compressedCode")!;
Object.defineProperty(DwgSectionDescriptor.prototype, "compressedCode", {
  ...compression,
  set(this: DwgSectionDescriptor, code: number) {
    compression.set!.call(this, code);
    this.localSections.push = (...pages) => {
      spend(Math.max(this.decompressedSize, OVERRUN));
      return Array.prototype.push.apply(this.localSections, pages);
    };
  },
});

// Release 2007 has a container of its own.
guard(DwgLZ77AC21Decompressor, "decompress", (from: Uint8Array, _: number, length: number, to: Uint8Array) =>
  spend(length > from.length + OVERRUN ? Infinity : length + to.length),
);
guard(DwgReader.prototype, "_reedSolomonDecoding", (_: Uint8Array, to: Uint8Array, blocks: number) =>
  spend(to.length + blocks),
);
guard(DwgReader.prototype, "_getSectionBuffer21", ({ descriptors }: DwgFileHeaderAC18, name: string) =>
  descriptors.get(name)?.localSections.forEach(({ decompressedSize }) => spend(decompressedSize)),
);
// The map of pages is read first. In the map of sections that follows, each states its name's length and its pages.
guard(DwgReader.prototype, "_getPageBuffer", (_: number, packed: number, unpacked: number, copies: number) => {
  spend(packed * copies + unpacked);
  return (map) => {
    if (++mapsRead === 1) return;
    const view = new DataView(map.buffer);
    const at64 = (offset: number) => Number(view.getBigUint64(offset, true));
    for (let at = 0; at + 64 <= map.length; at += 64 + at64(at + 32) + 56 * at64(at + 56)) spend(at64(at + 32));
  };
});
