import type { Source } from "#core/formats/io.ts";
import type { VectorReader } from "#core/formats/vector-reader.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import { roadNameOf } from "#core/survey/road/file-name.ts";
import { parseRoad } from "#core/survey/road/road-file.ts";
import { type Road, ROAD_LIMITS, unitOf } from "#core/survey/road/road.ts";
import { roadLayer } from "./layer.ts";

async function readSavedRoad(source: Pick<Source, "size" | "read">): Promise<Road> {
  if (source.size > ROAD_LIMITS.fileBytes) throw new Refusal("road.damaged");
  return parseRoad(new TextDecoder().decode(await source.read(0, source.size)));
}

export const read: VectorReader = async ({ sources: [source] }) => {
  const road = await readSavedRoad(source);
  const name = roadNameOf(source.name.replace(/^.*\//, ""));
  const layer = {
    ...roadLayer(road),
    name,
    system: road.system ?? undefined,
    gridUnit: unitOf(road),
    headingsAreTrue: true,
  };
  return { settings: {}, layers: [layer], skipped: 0, notes: [] };
};
