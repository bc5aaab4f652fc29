import { rowOfVertex } from "#core/survey/feature-table.ts";
import type { Job } from "#core/survey/quality/job.ts";
import { markNameAt, QUALITY_MARKS } from "#core/survey/quality/marks.ts";
import type { Verdict } from "#core/survey/quality/verdict.ts";
import type { PointSet } from "#src/map/drawn-points.ts";

const SYMBOL_OF = { disc: undefined, ring: "circle", cross: "cross", plus: "plus" } as const;

/** A layer's points by the quality of their shots. */
export function withQuality<Drawn extends PointSet>(set: Drawn, job: Job): Drawn {
  const { table, points } = job;
  const markAt = (row: number) => QUALITY_MARKS[markNameAt(job, row)];
  const symbols = new Uint8Array(table.north.length);
  for (const row of points) {
    const vertex = table.vertexStarts[row]!;
    if (markAt(row).shape !== "disc" && set.shown?.[vertex] !== 0) symbols[vertex] = 1;
  }
  function markOf(vertex: number) {
    const { colour, shape } = markAt(rowOfVertex(table, vertex));
    return { colour, fill: null, symbol: SYMBOL_OF[shape] };
  }
  return { ...set, symbols: symbols.includes(1) ? symbols : undefined, markOf, drawing: false };
}

export function withBoxes<Drawn extends PointSet>(set: Drawn, { job, isOpen }: Verdict): Drawn {
  return { ...set, isBoxed: (vertex: number) => isOpen[rowOfVertex(job.table, vertex)] === 1 };
}
