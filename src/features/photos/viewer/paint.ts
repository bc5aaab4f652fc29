import type { Pixel } from "#core/survey/photos/camera.ts";
import { type Size, toPane, toPhoto, type View } from "./view.ts";

/** The project's features, as a photo shows them. */
export interface Tracing {
  points: { pixel: Pixel; name: string; colour: string }[];
  lines: { pixels: Pixel[]; colour: string }[];
}

/** All that lies over a photo, in its pixels. */
export interface Overlay {
  tracing: Tracing | null;
  curve: Pixel[];
  mark?: Pixel;
  proposal?: Pixel;
  /** Where the measured point falls. */
  fix?: Pixel;
}

const COLOURS = { mark: "#22d3ee", proposal: "#fbbf24", curve: "#f0abfc", halo: "rgba(0, 0, 0, 0.65)" };
const [LOUPE_RADIUS, LOUPE_POWER] = [64, 4];
const LABEL_ROOM = 56;

/** With a dark edge, so that it shows on any photo. */
function stroke(
  context: CanvasRenderingContext2D,
  path: Path2D,
  colour: string,
  width: number,
  dashes: number[] = [],
): void {
  context.setLineDash(dashes);
  for (const [strokeStyle, lineWidth] of [
    [COLOURS.halo, width + 1.5],
    [colour, width],
  ] as const) {
    Object.assign(context, { strokeStyle, lineWidth });
    context.stroke(path);
  }
}

const ringAt = ([x, y]: Pixel, radius: number) => new Path2D(`M${x - radius} ${y}a${radius} ${radius} 0 1 0 0 -0.01Z`);
/** Its middle is left open, where the thing itself is. */
const crossAt = ([x, y]: Pixel) => new Path2D(`M${x - 15} ${y}h11m8 0h11M${x} ${y - 15}v11m0 8v11`);

function paintTracing(
  context: CanvasRenderingContext2D,
  { points, lines }: Tracing,
  place: (pixel: Pixel) => Pixel,
): void {
  for (const { pixels, colour } of lines) stroke(context, new Path2D(`M${pixels.map(place).join(" ")}`), colour, 1.5);
  const taken = new Set<string>();
  Object.assign(context, { font: '600 12px "Inter Variable", sans-serif', fillStyle: "#fff", lineJoin: "round" });
  for (const { pixel, name, colour } of points) {
    const [x, y] = place(pixel);
    stroke(context, ringAt([x, y], 5), colour, 1.5);
    if (taken.size === taken.add([x / LABEL_ROOM, (3 * y) / LABEL_ROOM].map(Math.floor).join()).size) continue;
    Object.assign(context, { strokeStyle: COLOURS.halo, lineWidth: 3 });
    context.strokeText(name, x + 9, y - 7);
    context.fillText(name, x + 9, y - 7);
  }
}

export interface Scene {
  /** The photo or, until that has come, its thumbnail. */
  picture: ImageBitmap | undefined;
  photo: Size;
  pane: Size;
  view: View;
  overlay: Overlay;
}

export function paintPhoto(context: CanvasRenderingContext2D, { picture, photo, pane, view, overlay }: Scene): void {
  const place = (pixel: Pixel) => toPane(view, pane, pixel);
  Object.assign(context, { fillStyle: "#14181d", imageSmoothingQuality: view.scale < 1 ? "medium" : "low" });
  context.fillRect(0, 0, pane.width, pane.height);
  if (picture) context.drawImage(picture, ...place([-0.5, -0.5]), photo.width * view.scale, photo.height * view.scale);
  const { tracing, curve, mark, proposal, fix } = overlay;
  if (tracing) paintTracing(context, tracing, place);
  if (curve.length > 1) stroke(context, new Path2D(`M${curve.map(place).join(" ")}`), COLOURS.curve, 1, [7, 6]);
  if (proposal) stroke(context, ringAt(place(proposal), 11), COLOURS.proposal, 2, [5, 3]);
  if (proposal ?? mark)
    stroke(context, crossAt(place((mark ?? proposal)!)), mark ? COLOURS.mark : COLOURS.proposal, 1.5);
  if (fix) stroke(context, ringAt(place(fix), 2), "#fff", 1);
}

/** What is under the pointer, enlarged, in the corner that is further from it. */
export function paintLoupe(context: CanvasRenderingContext2D, scene: Scene, pointer: Pixel): void {
  const { pane, view, overlay } = scene;
  const radius = Math.min(LOUPE_RADIUS, pane.height / 4.5);
  const own = { width: 2 * radius, height: 2 * radius };
  const isInTheWay = pointer[0] > pane.width - 3 * radius && pointer[1] > pane.height - 3 * radius;
  context.save();
  context.translate(isInTheWay ? 8 : pane.width - own.width - 8, pane.height - own.height - 8);
  context.clip(ringAt([radius, radius], radius));
  const closer = { centre: toPhoto(view, pane, pointer), scale: Math.max(view.scale * LOUPE_POWER, 2) };
  paintPhoto(context, { ...scene, pane: own, view: closer, overlay: { ...overlay, tracing: null } });
  stroke(context, crossAt([radius, radius]), "#fff", 1);
  stroke(context, ringAt([radius, radius], radius - 1), "#fff", 2);
  context.restore();
}
