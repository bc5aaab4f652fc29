import { Box } from "@chakra-ui/react";
import { useEffect, useMemo, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Layer } from "#core/contract/schemas/layers.ts";
import { rounded } from "#core/survey/drawing/space.ts";
import { rowOfVertex } from "#core/survey/feature-table.ts";
import { carrierOf } from "#core/survey/surface/carry.ts";
import type { Mark } from "#machines/measure/measure-machine.ts";
import { FLOATING } from "#src/features/map-view/floating.ts";
import { surveyedMark } from "#src/map/marking.ts";
import { usePalette } from "#src/map/palette.ts";
import type { DrawnLayer } from "#src/map/use-drawn-layers.ts";
import { useSheet } from "#src/map/use-sheet.ts";
import { Contents } from "#src/scene/Contents.tsx";
import type { Picked } from "#src/scene/Controls.tsx";
import { SceneCanvas } from "#src/scene/SceneCanvas.tsx";
import { columnsOfSpots, heightsOver, isElevation, originOf, useContents } from "#src/state/contents.ts";
import { showFailure } from "#src/state/editing-queue.ts";
import { measuring, useMarks, useMeasuring } from "#src/state/measuring.ts";
import { usePreferences } from "#src/state/preferences.ts";
import { useActiveLayer } from "#src/state/project.ts";
import { tracing, useScenePointer, useSceneTilts, useSectionLine, useTraced, useTracing } from "#src/state/scene.ts";
import { clearSelection, selectRows, useSelection } from "#src/state/selection.ts";
import { useTerrainDrawer } from "#src/state/terrain-drawer.ts";
import { attempt } from "#src/state/server-data.ts";
import { useGround } from "./ground.ts";
import { CentreLine, Frustums, LayerFigure, Marks, Selected } from "./SceneFigures.tsx";
import { useSite } from "#src/map/use-site.ts";
import { useLook } from "./use-look.ts";

/** The workspace in 3D: the map's layers, place and selection. */
export default function WorkspaceScene({ layers, drawn: all }: { layers: Layer[]; drawn: DrawnLayer[] }) {
  const { t } = useTranslation();
  const [{ frame, ruler }, palette] = [useSheet(), usePalette()];
  const site = useSite(frame, ruler.system, layers);
  const { contents } = useContents(layers.filter(({ style }) => style.visible));
  const drawn = useMemo(
    () => all.filter(({ layer, table }) => table && (layer.kind === "features" || layer.kind === "photos")),
    [all],
  );
  const ground = useGround(contents, drawn, site.space);
  const setting = { site, ground };
  const { pointBudget, eyeDome } = usePreferences();
  const [isLost, setLost] = useState(false);
  const activeLayer = useActiveLayer();
  const active = drawn.find(({ id }) => id === activeLayer?.id);
  const { rows } = useSelection(active?.table);
  const [isMeasuring, isTracing, measured, traced] = [useMeasuring(), useTracing(), useMarks(), useTraced()];
  const { line } = useSectionLine();
  const section = useMemo(
    () => line.map((at) => ({ at, position: { east: at[0], north: at[1], height: null }, system: null })),
    [line],
  );
  useEffect(() => () => useScenePointer.setState({ at: null }), []);

  /** In the numbers of the layer that was hit. Terrain is drawn coarser than it is, so its height is looked up again. */
  async function markOf({ layerId, point: [east, north, drawnAt], vertex, row, isFlat }: Picked): Promise<Mark> {
    const layer = layers.find(({ id }) => id === layerId)!;
    if (vertex !== undefined) return surveyedMark(layer, vertex);
    const [content, origin] = [contents.find((each) => each.layer.id === layerId), originOf(layer.version)];
    const space = origin.system && site.space.system ? site.space : origin;
    const [height] =
      content && isElevation(content)
        ? await heightsOver(content, [{ east, north }], space)
        : [isFlat || row !== undefined ? NaN : drawnAt];
    const own = carrierOf(space, origin.system ? origin : { system: null }).carry(
      columnsOfSpots([{ east, north, height }]),
    );
    const places = origin.geographic ? 11 : 6;
    const position = {
      east: rounded(own.east[0]!, places),
      north: rounded(own.north[0]!, places),
      height: Number.isNaN(own.height[0]) ? null : rounded(own.height[0]!, 6),
    };
    return {
      at: site.toFrame({ east, north }) ?? [east, north],
      position,
      system: origin.system,
      snappedTo: position.height === null ? null : "",
      layerId,
    };
  }

  function onClick(picked: Picked | null, { shiftKey, ctrlKey, metaKey }: MouseEvent): void {
    const [set, isAdding] = [drawn.find(({ id }) => id === picked?.layerId), shiftKey || ctrlKey || metaKey];
    if (isMeasuring || isTracing) {
      const paired = isTracing && layers.find(({ version }) => version.id === useTerrainDrawer.getState().purpose);
      if (picked && (!paired || paired.id === picked.layerId))
        attempt(markOf(picked), (mark) => (isTracing ? tracing : measuring).send({ type: "add", mark }));
    } else if (set)
      selectRows(
        set.id,
        set.table!,
        [picked!.row ?? rowOfVertex(set.table!, picked!.vertex!)],
        isAdding ? "toggle" : "replace",
      );
    else if (!isAdding) clearSelection();
  }
  const onHover = (picked: Picked | null) =>
    void (picked ? markOf(picked) : Promise.resolve(null)).then(
      (at) => useScenePointer.setState({ at }),
      () => {},
    );

  return (
    <>
      <SceneCanvas
        space={site.space}
        label={t("terrain.scene")}
        background={palette.air}
        cursor={isMeasuring || isTracing ? "crosshair" : undefined}
        hasEyeDome={eyeDome && contents.some(({ pack }) => pack?.is("cloud"))}
        tilts={useSceneTilts().count}
        {...useLook(frame, site, ground, activeLayer)}
        onClick={onClick}
        onHover={onHover}
        onFailure={showFailure}
        onLost={setLost}
      >
        <Contents contents={contents} floor={ground.floor} budget={pointBudget} />
        {contents.map(
          (content) => content.road && <CentreLine key={content.layer.id} content={content} {...setting} />,
        )}
        {contents.map(
          (content) =>
            content.pack?.is("photos") && (
              <Frustums key={content.layer.id} content={content} task={content.pack.manifest} {...setting} />
            ),
        )}
        {drawn.map((set) => (
          <LayerFigure key={set.id} set={set} isMarking={isMeasuring || isTracing} {...setting} />
        ))}
        {active && rows.length > 0 && <Selected set={active} rows={rows} colour={palette.accent} {...setting} />}
        {[measured, isTracing ? traced : section].map(
          (marks, at) => marks.length > 0 && <Marks key={at} marks={marks} colour={palette.accent} {...setting} />,
        )}
      </SceneCanvas>
      {isLost && (
        <Box role="status" position="absolute" top="50%" left="50%" px="3" py="2" {...FLOATING}>
          {t("terrain.graphicsLost")}
        </Box>
      )}
    </>
  );
}
