import type { VectorLayer } from "#core/formats/vector-reader.ts";
import { drawModel } from "#core/survey/model.ts";
import type { Finding } from "#core/survey/road/audit.ts";
import type { Road } from "#core/survey/road/road.ts";

/** `lineOf` finds a row of the road's tables in the file. */
export function roadLayer(road: Road, lineOf?: (finding: Finding) => number | undefined): VectorLayer {
  const model = { kind: "road", road } as const;
  return { table: drawModel(model), model, lineOf };
}
