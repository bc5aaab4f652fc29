import { Tally } from "#core/formats/export/tally.ts";
import type { Bounds } from "#core/survey/features.ts";
import { createRoom, type Side, SIDES, widthOf } from "./write-label-room.ts";

/** In letter heights. */
const LINE_PITCH = 1.3;
const ALIGNS = ["right", "centre", "left"] as const;

interface Spot {
  north: number;
  east: number;
}

interface Sizes {
  bounds: Bounds;
  /** Of letters, and the reach of a point's mark, in the drawing's unit. */
  size: number;
  radius: number;
}

/** Stacks each point's labels beside it: on a side that is free of other labels and of `marks`, where those are given. */
export function createLabelStacker({ bounds, size, radius }: Sizes, marks: Spot[] | null) {
  const room = marks && createRoom(bounds, size / 4);
  for (const { north, east } of marks ?? []) room!.take([east - radius, north - radius, east + radius, north + radius]);
  const crowded = new Tally("exportDxfLabelsCrowded", "info");

  function baselines({ north, east }: Spot, count: number, [across, up]: Side): Spot[] {
    const gap = radius + size / 4;
    const half = (((count - 1) * LINE_PITCH + 1) * size) / 2;
    const top = north + half + up * (half + (across === 0 ? gap : size / 4));
    return Array.from({ length: count }, (_, line) => ({
      east: east + across * gap,
      north: top - (line * LINE_PITCH + 1) * size,
    }));
  }

  return {
    notes: () => crowded.notes(),
    stack(point: Spot, lines: string[]) {
      const best = room?.takeBest((side) =>
        baselines(point, lines.length, side).map(({ north, east }, line): Bounds => {
          const width = widthOf(lines[line]!) * size;
          const west = east + ((side[0] - 1) * width) / 2;
          return [west, north, west + width, north + size * 1.2];
        }),
      );
      if (best?.isFree === false) crowded.add(lines[0]!);
      const side = best?.side ?? SIDES[0]!;
      return { spots: baselines(point, lines.length, side), align: ALIGNS[side[0] + 1]! };
    },
  };
}
