import { useMemo } from "react";
import { workspaceCamera as camera } from "#src/map/camera.ts";
import { type Frame, toMap } from "#src/map/frame.ts";
import { Points } from "#src/map/Points.tsx";
import { ReviewMarks } from "#src/map/review/ReviewMarks.tsx";
import { withBoxes, withQuality } from "#src/map/review/with-quality.ts";
import { HoveredShape, Shapes } from "#src/map/shapes/Shapes.tsx";
import { useOverlaySets } from "#src/map/use-backdrop.ts";
import type { DrawnLayer } from "#src/map/use-drawn-layers.ts";
import { useMapFocus } from "#src/state/map-focus.ts";
import { useMapReview } from "#src/state/map-review.ts";
import { useActiveLayer } from "#src/state/project.ts";
import { useSelection } from "#src/state/selection.ts";
import { useSelectionInView } from "./use-selection-in-view.ts";

interface Props {
  frame: Frame;
  drawn: DrawnLayer[];
}

function Hovered({ frame, drawn }: Props) {
  const hovered = useMapFocus((focus) => focus.hoveredShape);
  const shapes = drawn.find(({ id }) => id === hovered?.layerId)?.shapes;
  return shapes && <HoveredShape camera={camera} frame={frame} shapes={shapes} row={hovered!.row} />;
}

/** Every feature on show, with the selection. */
export function Features({ frame, drawn: styled }: Props) {
  const verdict = useMapReview((review) => review.verdict);
  const job = verdict?.job;
  const ofJob = job && styled.find(({ table }) => table === job.table);
  const marked = useMemo(() => ofJob && withQuality(ofJob, job), [ofJob, job]);
  const judged = useMemo(() => marked && withBoxes(marked, verdict!), [marked, verdict]);
  const drawn = useMemo(
    () => (judged ? styled.map((set) => (set.id === judged.id ? judged : set)) : styled),
    [styled, judged],
  );
  const activeId = useActiveLayer()?.id;
  const active = drawn.find(({ id }) => id === activeId);
  const { mask } = useSelection(active?.table);
  const present = active?.present;
  const selected = useMemo(
    () => (mask && present ? mask.map((byte, at) => byte & present[at]!) : mask),
    [mask, present],
  );
  const overlays = useOverlaySets(frame);
  const sets = useMemo(
    () => [...overlays, ...drawn.map((set) => (set === active && selected ? { ...set, selected } : set))],
    [overlays, drawn, active, selected],
  );
  const typed = useMapFocus((focus) => focus.marker);
  const marker = useMemo(() => typed && toMap(frame, typed), [frame, typed]);
  useSelectionInView(sets, frame);

  return (
    <>
      <Shapes
        camera={camera}
        frame={frame}
        sets={[...overlays, ...drawn]}
        selection={{ shapes: active?.shapes, mask }}
      />
      <ReviewMarks camera={camera} frame={frame} judged={judged} />
      <Points camera={camera} frame={frame} sets={sets} marker={marker} />
      <Hovered frame={frame} drawn={drawn} />
    </>
  );
}
