import type { PixelBox } from "./camera.ts";

type Size = [width: number, height: number];

/** Data that would shrink more than this to clear an open legend is better seen partly covered. */
const LEAST_SHARE = 0.45;

const sizeOf = ({ left, top, right, bottom }: PixelBox): Size => [right - left, bottom - top];

function scaleIn(room: PixelBox, [width, height]: Size): number {
  const [across, down] = sizeOf(room);
  return across > 0 && down > 0 ? Math.min(1, across / width, down / height) : 0;
}

function isCovered(room: PixelBox, size: Size, cover: PixelBox): boolean {
  const [x, y, half] = [(room.left + room.right) / 2, (room.top + room.bottom) / 2, scaleIn(room, size) / 2];
  return (
    cover.left < x + half * size[0] &&
    cover.right > x - half * size[0] &&
    cover.top < y + half * size[1] &&
    cover.bottom > y - half * size[1]
  );
}

/** Every part of the room in whose middle the data would lie clear of all covers. */
function clearParts(room: PixelBox, size: Size, covers: PixelBox[]): PixelBox[] {
  if (scaleIn(room, size) === 0) return [];
  const cover = covers.find((each) => isCovered(room, size, each));
  if (!cover) return [room];
  const others = covers.filter((each) => each !== cover);
  return [{ left: cover.right }, { right: cover.left }, { top: cover.bottom }, { bottom: cover.top }].flatMap((edge) =>
    clearParts({ ...room, ...edge }, size, others),
  );
}

/** The part of the room that shows data largest, clear of what floats there. It is never shown larger than `size`. */
export function roomFor(size: Size, room: PixelBox, covers: PixelBox[]): PixelBox {
  const [across, down] = sizeOf(room);
  // A little more size is not worth a corner of the map.
  const aside = ({ left, top, right, bottom }: PixelBox) =>
    Math.abs(left + right - room.left - room.right) / (2 * across) +
    Math.abs(top + bottom - room.top - room.bottom) / (2 * down);
  const worthOf = (part: PixelBox) => scaleIn(part, size) * (1 - aside(part));
  const [best] = clearParts(room, size, covers).sort((a, b) => worthOf(b) - worthOf(a));
  return best && scaleIn(best, size) >= LEAST_SHARE * scaleIn(room, size) ? best : room;
}
