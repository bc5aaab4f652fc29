import { Text } from "@chakra-ui/react";
import { useTranslation } from "react-i18next";
import { areaContains, WGS84 } from "#core/geodesy/known-systems.ts";
import { doubtOf, type Placed, type Position } from "#core/survey/crews/position.ts";
import { formatDate } from "#src/i18n/format.ts";
import { useProject } from "#src/state/project.ts";
import { axisTitle, rulerOfSystem } from "#src/ui/coordinates.ts";
import { Message, Notes } from "#src/ui/notes.tsx";
import { Facts } from "#src/ui/Panel.tsx";
import { useTransform } from "#src/ui/use-transform.ts";

/** A job may carry its zone well into the next one. */
const ZONE_OVERRUN_DEGREES = 2;

/** `place` is the last position that had a fix. A phone's metres are not given an RTK rover's millimetres. */
export function PositionFacts({ last, place }: { last: Position; place?: Placed }) {
  const { t } = useTranslation();
  const system = useProject().data?.system;
  const toGrid = useTransform(WGS84, system?.kind === "geographic" ? null : system);
  // Far from its zone a projection still gives numbers, but none that anyone could use.
  const isOffGrid =
    place &&
    toGrid &&
    system?.area &&
    !areaContains(system.area, place.longitude, place.latitude, ZONE_OVERRUN_DEGREES);
  const onGrid =
    !place || isOffGrid ? null : toGrid?.point({ north: place.latitude, east: place.longitude, height: null });
  const places = place && doubtOf(place) < 1 ? 3 : 1;
  const rows: [string, string | number | undefined | null | false][] = [
    [t("crews.fact.time"), formatDate(last.time)],
    [t("crews.fact.lastFix"), place && place !== last && formatDate(place.time)],
    [axisTitle(t, rulerOfSystem(WGS84), "north"), place?.latitude.toFixed(places + 5)],
    [axisTitle(t, rulerOfSystem(WGS84), "east"), place?.longitude.toFixed(places + 5)],
    ...(["north", "east"] as const).map((axis): (typeof rows)[number] => [
      system ? axisTitle(t, rulerOfSystem(system), axis) : "",
      onGrid?.[axis].toFixed(places),
    ]),
    [t("crews.fact.height"), place?.height?.toFixed(places)],
    [t("crews.fact.accuracy"), last.accuracy?.toFixed(places)],
    [t("crews.fact.speed"), last.speed?.toFixed(1)],
    [t("crews.fact.heading"), last.heading?.toFixed(0)],
    [t("crews.fact.satellites"), last.satellites],
    [t("crews.fact.correctionAge"), last.correctionAge],
    [t("crews.fact.battery"), last.battery?.toFixed(0)],
  ];
  return (
    <div>
      <Facts wide rows={rows.filter(([, value]) => value || value === 0)} />
      {isOffGrid && (
        <Text as="div" textStyle="caption" mt="1">
          <Message tone="info">{t("crews.offGrid")}</Message>
        </Text>
      )}
      {onGrid && (
        <Text as="div" textStyle="caption" mt="1">
          <Notes notes={toGrid!.remarks.filter(({ code }) => !code.startsWith("height"))} />
        </Text>
      )}
    </div>
  );
}
