import { useSelector } from "@xstate/react";
import { memo, useMemo } from "react";
import { useTranslation } from "react-i18next";
import type { Spot } from "#core/survey/arcs.ts";
import { carrySpot } from "#core/survey/drawing/carry.ts";
import { handlesOf } from "#core/survey/drawing/handles.ts";
import { legBetween } from "#core/survey/drawing/space.ts";
import { formatAzimuth } from "#core/survey/measure.ts";
import { workspaceCamera as camera } from "#src/map/camera.ts";
import { Handles } from "#src/map/sketch/Handles.tsx";
import { Sketch } from "#src/map/sketch/Sketch.tsx";
import { useMapClicks } from "#src/map/sketch/use-map-clicks.ts";
import { useCursor, useDraft } from "./draft.ts";
import { previewOf } from "./preview.ts";
import { type ToolName, TOOLS, useTool } from "./tools.ts";
import { useAiming } from "./use-aiming.ts";
import { type Bench, useBench } from "./use-bench.ts";
import { useProgress } from "./use-progress.ts";
import { snapTitle, unitOf } from "./wording.ts";

interface Props {
  tool: ToolName;
  bench: Bench;
}

function ToolSketch({ tool, bench }: Props) {
  const { t } = useTranslation();
  const { space, sheet, frame } = bench;
  const progress = useProgress(tool);
  const cursor = useCursor();
  const typedFrom = useDraft(({ pointer, typed }) => (pointer ? null : (typed?.from ?? null)));
  const { lines, dots } = previewOf(tool, bench, progress, cursor?.vertex ?? null, typedFrom);
  const onSheet = (spots: Spot[]) => spots.flatMap((spot) => carrySpot(spot, space, sheet) ?? []);

  const from = typedFrom ?? (tool === "spot" ? null : progress.from);
  const leg = cursor && from && legBetween(space, from, cursor.vertex);
  const caption = [
    cursor && snapTitle(t, cursor),
    cursor?.converted && t("draw.caption.converted"),
    cursor?.height === "dropped" && t("draw.caption.heightDropped"),
    cursor?.height === "unsure" && t("draw.caption.heightUnsure"),
    leg && leg.distance > 0 && `${formatAzimuth(leg.bearing)}  ${leg.distance.toFixed(3)} ${unitOf(t, space)}`,
  ].filter((text) => typeof text === "string");

  return (
    <Sketch
      camera={camera}
      frame={frame}
      lines={lines.map(({ spots, look }) => ({ spots: onSheet(spots), look }))}
      dots={onSheet(dots)}
      cursor={cursor && { at: cursor.at, kind: typeof cursor.by === "string" ? cursor.by : cursor.by.kind, caption }}
      fault={onSheet(progress.refused?.at ? [progress.refused.at] : [])[0] ?? null}
    />
  );
}

function Clicks({ tool, bench }: Props) {
  useMapClicks(useAiming(tool, bench));
  return null;
}

/** Clicks beside the handles stay the map's, so that another feature can be picked. */
const ReshapeHandles = memo(({ bench }: { bench: Bench }) => {
  const { sheet, frame } = bench;
  const { point, click, leave } = useAiming("reshape", bench);
  const subject = useSelector(TOOLS.reshape, ({ context }) => context.subject);
  const picked = useSelector(TOOLS.reshape, ({ context }) => context.picked);
  const handles = useMemo(
    () =>
      (subject ? handlesOf(subject.space, subject.feature) : []).flatMap((handle) => {
        const spot = carrySpot(handle.at, subject!.space, sheet);
        return spot ? { handle, spot } : [];
      }),
    [subject, sheet],
  );
  const isDragging = () => TOOLS.reshape.getSnapshot().matches("dragging");
  return (
    <Handles
      {...{ camera, frame, handles, picked }}
      onTap={({ index }) => TOOLS.reshape.send({ type: "pick", index })}
      onGrab={(handle) => TOOLS.reshape.send({ type: "grab", handle, bending: useDraft.getState().bending })}
      onDrag={(drag) => (isDragging() ? point(drag) : leave())}
      onDrop={(drag) => {
        if (drag && isDragging()) click(drag);
        // It was let go where the layer's system has no place, or not let go at all.
        if (isDragging()) TOOLS.reshape.send({ type: "escape" });
        leave();
      }}
    />
  );
});

function ToolOnMap({ tool }: { tool: ToolName }) {
  const { bench } = useBench(tool);
  if (!bench) return null;
  return (
    <>
      <ToolSketch tool={tool} bench={bench} />
      {tool === "reshape" ? <ReshapeHandles bench={bench} /> : <Clicks tool={tool} bench={bench} />}
    </>
  );
}

export default function DrawOnMap() {
  const { tool } = useTool();
  return tool && <ToolOnMap key={tool} tool={tool} />;
}
