import type { Pixel } from "#core/survey/photos/camera.ts";

export interface Size {
  width: number;
  height: number;
}

/** Which of a photo's pixels is in the middle of a pane, and how many CSS pixels one of them takes. */
export interface View {
  centre: Pixel;
  scale: number;
}

const LARGEST_SCALE = 24;

const fitOf = (photo: Size, pane: Size) => Math.min(pane.width / photo.width, pane.height / photo.height);

export const wholeOf = (photo: Size, pane: Size): View => ({
  centre: [(photo.width - 1) / 2, (photo.height - 1) / 2],
  scale: fitOf(photo, pane),
});

export const toPane = ({ centre, scale }: View, { width, height }: Size, [x, y]: Pixel): Pixel => [
  width / 2 + (x - centre[0]) * scale,
  height / 2 + (y - centre[1]) * scale,
];

export const toPhoto = ({ centre, scale }: View, { width, height }: Size, [x, y]: Pixel): Pixel => [
  centre[0] + (x - width / 2) / scale,
  centre[1] + (y - height / 2) / scale,
];

/** Zooms by `factor`, and brings what was at `from` in the pane to `to`. The photo cannot be lost from sight. */
export function moved(view: View, photo: Size, pane: Size, from: Pixel, to: Pixel, factor: number): View {
  const scale = Math.min(Math.max(view.scale * factor, Math.min(fitOf(photo, pane), view.scale)), LARGEST_SCALE);
  const [held, [x, y]] = [toPhoto(view, pane, from), toPhoto({ centre: [0, 0], scale }, pane, to)];
  const within = (value: number, most: number) => Math.min(Math.max(value, 0), most);
  return { centre: [within(held[0] - x, photo.width), within(held[1] - y, photo.height)], scale };
}
