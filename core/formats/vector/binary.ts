import { Refusal } from "#core/geodesy/refusal.ts";

export const viewOf = ({ buffer, byteOffset, byteLength }: Uint8Array): DataView =>
  new DataView(buffer, byteOffset, byteLength);

export const damaged = (file: string): Refusal => new Refusal("fileDamaged", { file });
export const cutShort = (file: string): Refusal => new Refusal("fileCutShort", { file });

/** A `DataView` throws a `RangeError` when a count or an offset in the file points past its end. */
export function withinBounds<T>(file: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw error instanceof RangeError ? damaged(file) : error;
  }
}

/** For a count that the file gives, before anything is made that large. */
export function checkRoom(view: DataView, offset: number, bytes: number): void {
  if (!(bytes >= 0 && offset + bytes <= view.byteLength)) throw new RangeError("past the end");
}
