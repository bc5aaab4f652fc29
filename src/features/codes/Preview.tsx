import { chakra } from "@chakra-ui/react";
import { useMemo } from "react";
import { useTranslation } from "react-i18next";
import { flattenArcs } from "#core/survey/arcs.ts";
import type { Linework } from "#core/survey/codes/linework.ts";
import { FeatureTableBuilder } from "#core/survey/feature-table-builder.ts";
import { boundsOfBulk } from "#core/survey/strays.ts";

const SIZE = 1000;
/** More than a thumbnail can show. */
const MOST_FEATURES = 2000;

/** A plan of the lines as they would be joined, north up. */
export function Preview({
  features,
  coordinates,
}: Pick<Linework, "features"> & { coordinates: "grid" | "geographic" }) {
  const { t } = useTranslation();
  const plan = useMemo(() => {
    const builder = new FeatureTableBuilder([]);
    for (const [id, feature] of features.slice(0, MOST_FEATURES).entries()) builder.add({ ...feature, id });
    const { north, east, vertexStarts, count } = flattenArcs(builder.finish(), Infinity, coordinates);
    const [west, south, right, top] = boundsOfBulk({ north, east }, coordinates) ?? [0, 0, 0, 0];
    const stretch = coordinates === "grid" ? 1 : Math.cos((top * Math.PI) / 180);
    const scale = SIZE / (Math.max((right - west) * stretch, top - south) || 1);
    const [x, y] = [(value: number) => (value - west) * stretch * scale, (value: number) => (top - value) * scale];
    const lines = Array.from({ length: count }, (_, row) =>
      Array.from(
        north.subarray(vertexStarts[row], vertexStarts[row + 1]),
        (value, i) => `${x(east[vertexStarts[row]! + i]!).toFixed(1)},${y(value).toFixed(1)}`,
      ).join(" "),
    );
    return { lines, box: `-30 -30 ${x(right) + 60} ${y(south) + 60}` };
  }, [features, coordinates]);

  return (
    <chakra.svg
      role="img"
      aria-label={t("codes.preview")}
      viewBox={plan.box}
      w="full"
      h="180px"
      flexShrink="0"
      bg="bg.muted"
      rounded="md"
    >
      {plan.lines.map((points, i) => (
        <polyline
          key={i}
          points={points}
          fill="none"
          stroke={features[i]!.look?.colour}
          vectorEffect="non-scaling-stroke"
        />
      ))}
    </chakra.svg>
  );
}
