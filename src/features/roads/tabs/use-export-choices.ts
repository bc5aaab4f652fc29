import { useState } from "react";
import type { RoadExportRequest } from "#core/contract/schemas/roads.ts";
import { formatById } from "#core/formats/registry.ts";
import { sameCoordinates } from "#core/geodesy/known-systems.ts";
import { parsePlotScale } from "#core/survey/plot.ts";
import type { TableLayout } from "#core/survey/read-settings.ts";
import { readOffsets } from "#core/survey/road/cells.ts";
import type { StakeOrder } from "#core/survey/road/stake-list.ts";
import { useHeights } from "#src/features/roads/HeightFields.tsx";
import { useFields } from "#src/features/roads/use-fields.ts";
import type { OpenRoad } from "#src/features/roads/use-road.ts";
import { useProject } from "#src/state/project.ts";
import { columnsFor } from "#src/ui/export-layout.ts";

const CHOICES = ["stakes", "landxml", "dxf", "kml", "curves", "road"] as const;
type Choice = (typeof CHOICES)[number];

/** Station, offset, azimuth and what the height is of. */
export const STAKE_ATTRIBUTES = 4;

export type ExportChoices = ReturnType<typeof useExportChoices>;

/** What the export tab's fields say. `request` is null while one that it needs is wrong. */
export function useExportChoices(open: OpenRoad) {
  const { road, design } = open;
  const [project, fields] = [useProject().data, useFields(open)];
  const chosen = useHeights(open, fields);
  const [wanted, setChoice] = useState<Choice>("stakes");
  const [formatId, setFormat] = useState("csv");
  const [layout, setLayout] = useState<Partial<TableLayout>>({});
  const [ticked, setTicked] = useState({ mainPoints: true, edges: false, inProject: false });
  const offered: Choice[] = design.blocked
    ? ["road"]
    : CHOICES.filter((each) => each !== "kml" || road.system?.kind === "projected");
  const choice = design.blocked ? "road" : wanted;
  const format = formatById(choice === "stakes" ? formatId : choice)!;

  const [interval, from, to] = [fields.length("interval", 0.001), fields.station("from"), fields.station("to")];
  const offsets = readOffsets(fields.forms.offsets, fields.spelling);
  const areOffsetsRead =
    offsets.every(Number.isFinite) && offsets.length <= 100 && (offsets.length > 0 || ticked.edges);
  const scale = parsePlotScale(fields.forms.scale);
  const order: StakeOrder | null =
    from.value !== null && to.value !== null && areOffsetsRead && interval.value > 0
      ? {
          interval: interval.value,
          offsets,
          edges: ticked.edges,
          mainPoints: ticked.mainPoints,
          from: from.value,
          to: to.value,
        }
      : null;
  const other = project?.system && road.system && !sameCoordinates(project.system, road.system) ? project.system : null;
  const mayConvert = other && (choice === "dxf" || (choice === "stakes" && format.systems !== "wgs84"));
  const system = (mayConvert && ticked.inProject && other) || undefined;
  const columns = columnsFor(layout.columns, system?.kind === "geographic", STAKE_ATTRIBUTES);

  function requestOf(): RoadExportRequest | null {
    if (choice === "curves" || choice === "road") return { content: choice };
    if (choice === "landxml") return { content: "alignment", format: choice };
    if (choice !== "stakes")
      return scale && interval.value > 0
        ? { content: "alignment", format: choice, system, interval: interval.value, scale }
        : null;
    if (!order || !chosen.heights) return null;
    const heights = {
      depth: chosen.heights.depth,
      slope: chosen.heights.slope,
      surfaceVersionId: chosen.layer?.version.id,
    };
    return {
      content: choice,
      format: formatId,
      system,
      ...order,
      ...heights,
      layout: { ...layout, columns: layout.columns && columns },
    };
  }

  return {
    request: requestOf(),
    offered,
    choice,
    setChoice,
    format,
    setFormat,
    layout,
    setLayout,
    columns,
    ticked,
    setTicked,
    system,
    /** The project's system, where converting to it is on offer. */
    otherSystem: mayConvert ? other : null,
    fields,
    interval,
    from,
    to,
    offsets,
    areOffsetsRead,
    scale,
    chosen,
    order,
  };
}
