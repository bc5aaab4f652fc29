import { Box, Flex, Text } from "@chakra-ui/react";
import { useQuery } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { useStore } from "zustand";
import type { Layer } from "#core/contract/schemas/layers.ts";
import { heightClashes } from "#core/geodesy/datum-remarks.ts";
import { WGS84 } from "#core/geodesy/known-systems.ts";
import { rowOfVertex } from "#core/survey/feature-table.ts";
import { workspaceCamera } from "#src/map/camera.ts";
import { type Frame, fromMap, metresPerPixel } from "#src/map/frame.ts";
import { type Sheet, useSheet } from "#src/map/use-sheet.ts";
import { isVisiting } from "#src/api/visit.ts";
import { useProjectOpen } from "#src/state/project.ts";
import { tableOptions } from "#src/state/layer-data.ts";
import { useMapFocus } from "#src/state/map-focus.ts";
import { useScreen } from "#src/state/preferences.ts";
import { useIs3d, useScenePointer } from "#src/state/scene.ts";
import { AXES, heightTitle, type Ruler, rulerOfLayer, showCoordinate, systemTitle } from "#src/ui/coordinates.ts";
import { pointColumns } from "#src/ui/point-columns.ts";
import { useTransform } from "#src/ui/use-transform.ts";
import { Saved } from "./Saved.tsx";
import { useGroundHeight } from "./use-ground-height.ts";

/** A CSS pixel is 1/96 inch. */
const METRES_PER_SCREEN_PIXEL = 0.0254 / 96;

/** The system is always that of the numbers beside it. */
function Readout({ ruler: { geographic, system }, values, name }: { ruler: Ruler; values: string[]; name?: string }) {
  const { t } = useTranslation();
  const projectOpen = useProjectOpen();
  const axes = geographic ? ["latitude", "longitude", "height"] : AXES;
  const unit = system && (geographic ? "°" : t(`units.symbol.${system.unit}`));
  const about = system
    ? [systemTitle(system), !geographic && unit, projectOpen && heightTitle(t, system)].filter(Boolean).join(" · ")
    : t("layers.notPlaced");
  return (
    <>
      {useScreen() !== "phone" && (
        <Flex role="group" aria-label={t("status.position")} gap="3" flexShrink="0" pe="3" borderEndWidth="1px">
          {axes.map((axis, i) => (
            <Box key={axis} minW={i < 2 ? "124px" : "72px"}>
              {t(`units.short.${axis}`)}{" "}
              <Text as="bdi" color="fg">
                {values[i] || "—"}
              </Text>
            </Box>
          ))}
        </Flex>
      )}
      <Text flex="1" truncate title={about}>
        {name && <Text as="span" color="fg" fontWeight="medium">{`${name} · `}</Text>}
        {about}
      </Text>
    </>
  );
}

function AtCursor({ sheet: { frame, ruler, layers } }: { sheet: Sheet }) {
  const pointer = useStore(workspaceCamera.state, (state) => state.pointer);
  const transform = useTransform(frame.kind === "earth" ? WGS84 : null, ruler.system);
  const [east, north] = pointer ? fromMap(frame, pointer) : [NaN, NaN];
  const position = transform ? transform.point({ north, east, height: null }) : { north, east, height: null };
  const height = useGroundHeight(layers, ruler, position);
  return (
    <Readout
      ruler={ruler}
      values={position ? AXES.map((axis) => showCoordinate(ruler, axis, { ...position, height }[axis])) : []}
    />
  );
}

function InScene({ sheet: { ruler } }: { sheet: Sheet }) {
  const { at } = useScenePointer();
  const transform = useTransform(at?.system ?? null, ruler.system);
  const own = at && (transform ? transform.point(at.position) : at.position);
  // The bar names the project's kind of height, and one of another kind would pass for it.
  const isForeign = at?.system && ruler.system && heightClashes(at.system, ruler.system).length > 0;
  const position = own && isForeign ? { ...own, height: null } : own;
  return (
    <Readout ruler={ruler} values={position ? AXES.map((axis) => showCoordinate(ruler, axis, position[axis])) : []} />
  );
}

/** Over a point, its stored numbers take the place of the cursor's. */
function AtPoint({ layer: { version }, vertex }: { layer: Layer; vertex: number }) {
  const { t } = useTranslation();
  const table = useQuery(tableOptions(version)).data;
  if (!table || vertex >= table.north.length) return <Readout ruler={rulerOfLayer(version)} values={[]} />;
  const row = rowOfVertex(table, vertex);
  const { name, coordinates } = pointColumns(t, version, table);
  return (
    <Readout ruler={rulerOfLayer(version)} name={name.text(row)} values={coordinates.map(({ text }) => text(row))} />
  );
}

function Scale({ frame }: { frame: Frame }) {
  const { t, i18n } = useTranslation();
  const view = useStore(workspaceCamera.state, (state) => state.settled);
  if (!view) return null;
  const scale = metresPerPixel(frame, view.zoom, workspaceCamera.middle()[1]) / METRES_PER_SCREEN_PIXEL;
  return (
    <Text title={t("status.scale")} flexShrink="0" dir="ltr">
      1:{scale.toLocaleString(i18n.language, { maximumSignificantDigits: 3 })}
    </Text>
  );
}

export function StatusBar() {
  const [sheet, is3d] = [useSheet(), useIs3d()];
  const hovered = useMapFocus((focus) => focus.hovered);
  const layer = sheet.layers.find(({ id }) => id === hovered?.layerId);
  return (
    <Flex
      as="footer"
      align="center"
      gap="3"
      h="28px"
      px="3"
      flexShrink="0"
      bg="bg.panel"
      borderTopWidth="1px"
      color="fg.muted"
      textStyle="caption"
      fontVariantNumeric="tabular-nums"
      whiteSpace="nowrap"
    >
      {is3d ? (
        <InScene sheet={sheet} />
      ) : layer && hovered ? (
        <AtPoint layer={layer} vertex={hovered.vertex} />
      ) : (
        <AtCursor sheet={sheet} />
      )}
      {/* With no unit stated there is no scale. */}
      {sheet.ruler.system && !is3d && <Scale frame={sheet.frame} />}
      {!isVisiting() && <Saved />}
    </Flex>
  );
}
