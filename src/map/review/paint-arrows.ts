import type { Easel } from "#src/map/shapes/Painted.tsx";
import type { Arrow } from "#src/state/map-review.ts";
import { ARROW_COLOURS, KEY_PIXELS, keyMetres, metresOf } from "./arrow-scale.ts";
import { crowdTest, isInView, type Labeller, pixelOf } from "./pixels.ts";

/** A longer arrow is cut to this, and dashed to say so. */
const LONGEST_PIXELS = 4 * KEY_PIXELS;
const HEAD_PIXELS = 7;
const RING_PIXELS = 9;
/** Of points with no pair. More would bury the points' names under one word, said over and over. */
const MOST_UNPAIRED_LABELS = 20;
const TONES = ["off", "within", "beyond"] as const;

export function* paintArrows(easel: Easel, arrows: Arrow[], label: Labeller) {
  const { context, frame } = easel;
  const perMetre = KEY_PIXELS / keyMetres(arrows, frame);
  let count = 0;
  const labels: Parameters<Labeller>[] = [];
  for (const tone of TONES) {
    const hasRoom = crowdTest(10);
    context.strokeStyle = context.fillStyle = ARROW_COLOURS[tone];
    context.lineWidth = 2;
    for (const arrow of arrows) {
      const [x, y] = pixelOf(easel, arrow.from);
      if (arrow.tone !== tone || !isInView(easel, x, y) || !hasRoom(x, y)) continue;
      const [toX, toY] = pixelOf(easel, arrow.to);
      const whole = metresOf(arrow, frame) * perMetre;
      const [length, angle] = [Math.min(whole, LONGEST_PIXELS), Math.atan2(toY - y, toX - x)];
      const head = Math.min(HEAD_PIXELS, length);
      context.save();
      context.translate(x, y);
      context.rotate(angle);
      context.setLineDash(whole > length ? [5, 4] : []);
      context.stroke(new Path2D(`M0 0H${length - head}`));
      context.fill(new Path2D(`M${length} 0l${-head} ${head / 2}v${-head}z`));
      // A point that differs only in height, or has no pair, has no arrow to be seen by.
      context.setLineDash(tone === "off" ? [3, 3] : []);
      context.beginPath();
      context.arc(0, 0, RING_PIXELS, 0, 2 * Math.PI);
      if (tone === "beyond" || arrow.label) context.stroke();
      context.restore();
      // The layer writes the point's name to its right.
      if (arrow.label) labels.push([arrow.label, x - RING_PIXELS - 4, toY < y ? y + 8 : y - 8, true]);
      if (++count % 500 === 0) yield;
    }
    if (tone === "off" && labels.length > MOST_UNPAIRED_LABELS) labels.length = 0;
  }
  // Those beyond the tolerance have first choice of the room.
  for (const each of labels.reverse()) label(...each);
  return count;
}
