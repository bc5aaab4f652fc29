import { type Lens, lensSchema } from "#core/survey/photos/task.ts";

export type Size = Pick<Lens, "width" | "height">;

/** With no distortion, and its axis through the middle of the photo. */
export function plainLens({ width, height }: Size, focal: number, sigma: number): Lens {
  const [cx, cy] = [(width - 1) / 2, (height - 1) / 2];
  return { width, height, fx: focal, fy: focal, cx, cy, k1: 0, k2: 0, k3: 0, p1: 0, p2: 0, sigma };
}

export const soundLens = (lens: Lens): Lens | null => lensSchema.safeParse(lens).data ?? null;

/** For a photo that was resized. Null where its shape differs by more than rounding, since it was then cropped or turned. */
export function resized(lens: Lens, { width, height }: Size): Lens | null {
  if (width === lens.width && height === lens.height) return lens;
  const [across, down] = [width / lens.width, height / lens.height];
  if (Math.abs(across - down) * Math.min(lens.width, lens.height) > Math.max(across, 1)) return null;
  const [cx, cy] = [(lens.cx + 0.5) * across - 0.5, (lens.cy + 0.5) * down - 0.5];
  return { ...lens, width, height, fx: lens.fx * across, fy: lens.fy * down, cx, cy };
}
