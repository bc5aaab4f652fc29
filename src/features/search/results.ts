import { useQueries } from "@tanstack/react-query";
import { CircleDot, Crosshair, File, MapPin, Pentagon, Route, Spline, Type } from "lucide-react";
import { useTranslation } from "react-i18next";
import { searchKeyOf } from "#core/contract/search-key.ts";
import { areaContains, WGS84 } from "#core/geodesy/known-systems.ts";
import { lookAt } from "#core/survey/feature-table.ts";
import { SHAPES } from "#core/survey/features.ts";
import { findByName } from "#core/survey/find-by-name.ts";
import { readStation } from "#core/survey/road/stations.ts";
import { textAt } from "#core/survey/text-column.ts";
import { readTypedPosition } from "#core/survey/typed-position.ts";
import { call } from "#src/api/client.ts";
import { workspaceCamera } from "#src/map/camera.ts";
import { type Pair, toMap } from "#src/map/frame.ts";
import { addMark, surveyedMark } from "#src/map/marking.ts";
import { useSheet } from "#src/map/use-sheet.ts";
import { usePlace } from "#src/state/address.ts";
import { openFolder } from "#src/state/folder.ts";
import { tableOptions } from "#src/state/layer-data.ts";
import { useMapFocus, zoomTo } from "#src/state/map-focus.ts";
import { isMeasuring } from "#src/state/measuring.ts";
import { openProject, useLayers, useProjects } from "#src/state/project.ts";
import { openRoad, useOpenRoadId, useRoads, useSoughtStation } from "#src/state/roads.ts";
import { selectRows } from "#src/state/selection.ts";
import { attempt, useReply } from "#src/state/server-data.ts";
import { useSpace } from "#src/state/space.ts";
import type { Command } from "#src/ui/command.ts";
import { type Ruler, rulerOfSystem, showCoordinate, systemTitle } from "#src/ui/coordinates.ts";
import { useTransform } from "#src/ui/use-transform.ts";

export interface Result extends Command {
  detail?: string;
}

const MOST = 6;
const SHAPE_ICONS = { point: CircleDot, line: Spline, area: Pentagon, arc: Spline, text: Type };

export const mentions = (text: string, sought: string): boolean => searchKeyOf(text).includes(searchKeyOf(sought));

/** Every way in which two typed numbers name a place, each spelt out, so that none is a guess. */
export function usePositionResults(sought: string): Result[] {
  const { t } = useTranslation();
  const { frame, ruler } = useSheet();
  const toEarth = useTransform(frame.kind === "earth" && !ruler.geographic ? ruler.system : null, WGS84);
  const typed = readTypedPosition(sought);
  if (!typed) return [];

  const result = (by: Ruler, { north, east }: { north: number; east: number }, place: Pair): Result => ({
    icon: Crosshair,
    label: [
      `${t(by.geographic ? "units.short.latitude" : "units.short.north")} ${showCoordinate(by, "north", north)}`,
      `${t(by.geographic ? "units.short.longitude" : "units.short.east")} ${showCoordinate(by, "east", east)}`,
    ].join(", "),
    detail: by.system ? systemTitle(by.system) : t("layers.notPlaced"),
    run() {
      if (isMeasuring())
        return addMark(() => ({
          at: place,
          position: { north, east, height: null },
          system: by.system,
          snappedTo: "",
        }));
      useMapFocus.setState({ marker: place });
      workspaceCamera.show(toMap(frame, place));
    },
  });
  const orders =
    typed.ordered || typed.north === typed.east ? [typed] : [typed, { north: typed.east, east: typed.north }];
  if (frame.kind === "grid") return orders.map((order) => result(ruler, order, [order.east, order.north]));

  const inDegrees = orders.filter(({ north, east }) => Math.abs(north) <= 90 && Math.abs(east) <= 180);
  const area = ruler.system?.area;
  const onGrid = orders.flatMap((order) => {
    const place = !typed.angular && toEarth?.point({ ...order, height: null });
    return place && (!area || areaContains(area, place.east, place.north, 2))
      ? result(ruler, order, [place.east, place.north])
      : [];
  });
  return [...inDegrees.map((order) => result(rulerOfSystem(WGS84), order, [order.east, order.north])), ...onGrid];
}

export function usePointResults(sought: string): Result[] {
  const [all, onSheet] = [useLayers().data ?? [], useSheet().layers];
  const layers = (isMeasuring() ? onSheet : all).toReversed();
  const tables = useQueries({
    queries: layers.map(({ version }) => ({ ...tableOptions(version), enabled: sought !== "" })),
  });
  if (sought === "") return [];
  const found = layers.flatMap((layer, i) => {
    const table = tables[i]?.data;
    if (!table) return [];
    return findByName(table, sought, MOST).map((row) => ({
      icon: SHAPE_ICONS[SHAPES[table.shapes[row]!]!],
      label: textAt(table.names, row),
      detail: [textAt(table.codes, row), lookAt(table, row).group, layer.name].filter(Boolean).join(" · "),
      run() {
        if (isMeasuring()) return addMark(() => surveyedMark(layer, table.vertexStarts[row]!));
        selectRows(layer.id, table, [row]);
        zoomTo(layer, "selection");
      },
    }));
  });
  const exact = ({ label }: Result) => Number(label.toLowerCase() === sought.toLowerCase());
  return found.sort((a, b) => exact(b) - exact(a)).slice(0, MOST);
}

export function useProjectResults(sought: string): Result[] {
  const found = useProjects().data?.filter(({ name }) => mentions(name, sought)) ?? [];
  return found.slice(0, MOST).map(({ id, name }) => ({ icon: MapPin, label: name, run: () => openProject(id) }));
}

export function useFileResults(sought: string): Result[] {
  const spaceId = useSpace().id;
  const projects = useProjects().data;
  const files =
    useReply("listFiles", sought ? { query: { spaceId, search: sought, pageSize: MOST } } : null).data?.items ?? [];
  return files.map(({ name, folderId }) => ({
    icon: File,
    label: name,
    detail: projects?.find(({ id }) => id === folderId)?.name,
    run: () => attempt(call("getFolder", { params: { id: folderId } }), openFolder),
  }));
}

/** A typed station, on each of the project's roads. Its drawer then says whether the road has it. */
export function useRoadResults(sought: string): Result[] {
  const [projectId, openId] = [usePlace("project"), useOpenRoadId()];
  const roads = useRoads(sought !== "").data ?? [];
  if (sought === "") return [];
  if (!readStation(sought, () => NaN)) {
    const named = roads.filter(({ name }) => mentions(name, sought));
    return named.slice(0, MOST).map(({ id, name }) => ({ icon: Route, label: name, run: () => openRoad(id) }));
  }
  const near = roads.filter(
    ({ id, projects }) => id === openId || projects.some((project) => project.id === projectId),
  );
  return near.slice(0, 2 * MOST).map(({ id, name }) => ({
    icon: Route,
    label: sought.toUpperCase(),
    detail: name,
    run() {
      useSoughtStation.setState({ sought: { roadId: id, text: sought } });
      openRoad(id);
    },
  }));
}
