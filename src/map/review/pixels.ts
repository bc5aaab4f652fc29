import type { Spot } from "#core/survey/arcs.ts";
import { LABEL_FONT } from "#src/map/palette.ts";
import type { Easel } from "#src/map/shapes/Painted.tsx";
import { planeOf } from "#src/map/shapes/shape-set.ts";

/** The side of the box around a point that needs a decision. */
export const BOX_PIXELS = 20;

export function pixelOf({ frame, screen }: Easel, { north, east }: Spot): [x: number, y: number] {
  const place = planeOf(frame, [east, north]);
  return [screen.x(...place), screen.y(...place)];
}

export const isInView = ({ screen: { box } }: Easel, x: number, y: number): boolean =>
  x >= box[0] && y >= box[1] && x <= box[2] && y <= box[3];

/** True for the first to ask in each square of this size. */
export function crowdTest(pixels: number): (x: number, y: number) => boolean {
  const taken = new Set<number>();
  return (x, y) => taken.size < taken.add(Math.floor(x / pixels) * 65_536 + Math.floor(y / pixels)).size;
}

export type Labeller = (text: string, x: number, y: number, leftwards?: boolean) => void;

const LINE_PIXELS = 14;
const MOST_LABELS = 200;

/** Writes a label unless it would cover an earlier one. */
export function labellerOf({ context }: Easel, { ink, halo }: { ink: string; halo: string }): Labeller {
  const written: { left: number; right: number; y: number }[] = [];
  return (text, x, y, leftwards = false) => {
    if (written.length >= MOST_LABELS) return;
    context.font = `600 12px "${LABEL_FONT[0]}", ${LABEL_FONT[1]}`;
    const { width } = context.measureText(text);
    const [left, right] = leftwards ? [x - width, x] : [x, x + width];
    if (written.some((each) => each.left < right && each.right > left && Math.abs(each.y - y) < LINE_PIXELS)) return;
    written.push({ left, right, y });
    Object.assign(context, { strokeStyle: halo, fillStyle: ink, lineWidth: 3, textBaseline: "middle" });
    context.strokeText(text, left, y);
    context.fillText(text, left, y);
  };
}
