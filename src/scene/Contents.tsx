import { useMemo } from "react";
import { useShallow } from "zustand/shallow";
import { boundsOf } from "#core/survey/feature-table.ts";
import type { Bounds } from "#core/survey/features.ts";
import { corridorOf } from "#core/survey/road/corridor.ts";
import { designOf } from "#core/survey/road/design.ts";
import type { Road } from "#core/survey/road/road.ts";
import { type Content, isElevation } from "#src/state/contents.ts";
import { Cloud } from "./Cloud.tsx";
import { boundsOfRaster, overlap } from "./draping.ts";
import { Model } from "./Model.tsx";
import { boxThrough, useStage } from "./stage.ts";
import { Surface } from "./Surface.tsx";
import { Terrain } from "./Terrain.tsx";

const NONE: Content[] = [];

function Paving({ content, road }: { content: Content; road: Road }) {
  const { tin } = useMemo(() => corridorOf(designOf(road)), [road]);
  return tin && <Surface content={content} tin={tin} pictures={NONE} />;
}

/** Everything but features. A picture is draped on the ground that it overlaps, and with none lies flat at `floor`. */
export function Contents({ contents, floor, budget }: { contents: Content[]; floor: number; budget: number }) {
  const stage = useStage();
  const pictures = useShallow((all: Content[]) =>
    all.filter((content) => content.pack?.is("raster") && !isElevation(content)),
  )(contents);
  const grounds = useMemo(
    () =>
      contents.flatMap((content): Bounds[] => {
        if (!content.tin) return isElevation(content) ? [boundsOfRaster(stage, content)] : [];
        const [west, south, east, north] = boundsOf(content.tin)!;
        const { min, max } = boxThrough(stage.placerOf(content.origin), [west, south, 0, east, north, 0]);
        return [[min.x, min.y, max.x, max.y]];
      }),
    [contents, stage],
  );
  const cloudCount = contents.filter(({ pack }) => pack?.is("cloud")).length;

  return contents.map((content) => {
    const {
      pack,
      tin,
      road,
      layer: { id },
    } = content;
    if (tin) return <Surface key={id} content={content} tin={tin} pictures={pictures} />;
    if (road) return <Paving key={id} content={content} road={road} />;
    if (pack?.is("cloud")) return <Cloud key={id} content={content} pack={pack} budget={budget / cloudCount} />;
    if (pack?.is("mesh")) return <Model key={id} content={content} pack={pack} />;
    if (pack?.is("photos")) return null;
    if (isElevation(content)) return <Terrain key={id} ground={content} pictures={pictures} floor={floor} />;
    const bounds = boundsOfRaster(stage, content);
    // Each a little above the one before, so that two flights do not flicker through each other.
    const lift = (pictures.indexOf(content) * (bounds[2] - bounds[0])) / 2000;
    return (
      !grounds.some((ground) => overlap(ground, bounds)) && (
        <Terrain key={id} ground={content} pictures={NONE} floor={floor + lift} />
      )
    );
  });
}
