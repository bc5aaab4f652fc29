import { Box, chakra, Flex, Spinner, Text } from "@chakra-ui/react";
import { useQuery } from "@tanstack/react-query";
import { type KeyboardEvent, type ReactNode, useEffect, useLayoutEffect, useMemo, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Triple } from "#core/survey/bulk/manifest.ts";
import { isWithin, type Pixel, pixelOf } from "#core/survey/photos/camera.ts";
import { epipolarCurve } from "#core/survey/photos/epipolar.ts";
import type { Photo } from "#core/survey/photos/task.ts";
import { pictureOf, thumbnailOf } from "#src/features/photos/pictures.ts";
import { markAt } from "#src/features/photos/propose.ts";
import { type OpenTask, useChoices, useMarking } from "#src/features/photos/use-task.ts";
import { marking } from "#src/state/photo-tasks.ts";
import { Failed } from "#src/ui/states.tsx";
import { type Overlay, paintLoupe, paintPhoto } from "./paint.ts";
import { useGestures } from "./use-gestures.ts";
import { type Figures, tracingOf } from "./use-tracing.ts";
import { moved, type Size, toPhoto, type View, wholeOf } from "./view.ts";

export type Pictured = Photo & { picture: NonNullable<Photo["picture"]> };

interface Props {
  open: OpenTask;
  photo: Pictured;
  figures: Figures | null;
  /** The measured point. */
  point?: Triple;
  /** It goes there whenever this changes. Without one it shows the whole photo. */
  aim?: View;
  /** Its buttons. */
  children?: ReactNode;
}

const NUDGES: Partial<Record<string, Pixel>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const LOADED = { gcTime: 0, structuralSharing: false } as const;

function useSize(element: React.RefObject<HTMLElement | null>): Size | null {
  const [size, setSize] = useState<Size | null>(null);
  useEffect(() => {
    const observer = new ResizeObserver(([entry]) => {
      const { width, height } = entry!.contentRect;
      setSize(width && height ? { width, height } : null);
    });
    observer.observe(element.current!);
    return () => observer.disconnect();
  }, [element]);
  return size;
}

function useOverlay({ open: { cameras }, photo: { name }, figures, point }: Props): Overlay {
  const { marks, proposals } = useMarking();
  const camera = cameras.get(name);
  const tracing = useMemo(() => (figures && camera ? tracingOf(figures, camera) : null), [figures, camera]);
  return useMemo(() => {
    const [mark, proposal] = [marks, proposals]
      .map((all) => all.find(({ photo }) => photo === name))
      .map((own): Pixel | undefined => own && [own.x, own.y]);
    const [first] = marks;
    const from = first && first.photo !== name && cameras.get(first.photo);
    const curve =
      from && camera
        ? epipolarCurve({ camera: from, pixel: [first.x, first.y] }, camera).map(({ pixel }) => pixel)
        : [];
    return { tracing, curve, mark, proposal, fix: (point && camera && pixelOf(camera, point)) ?? undefined };
  }, [marks, proposals, name, cameras, camera, tracing, point]);
}

/** One photo, to be zoomed and marked. The arrow keys move its mark. */
export function Pane(props: Props) {
  const { open, photo, aim, children } = props;
  const { name, picture: size } = photo;
  const { t } = useTranslation();
  const canvas = useRef<HTMLCanvasElement>(null);
  const [pane, overlay, canMark] = [useSize(canvas), useOverlay(props), open.cameras.has(name)];
  const key = [open.task.key, name, size.thumbnail];
  const small = useQuery({
    ...LOADED,
    queryKey: ["thumbnail", ...key],
    queryFn: () => thumbnailOf(open, size.thumbnail),
  });
  const full = useQuery({ ...LOADED, queryKey: ["picture", ...key], queryFn: () => pictureOf(open, name) });
  const picture = full.data ?? small.data;
  const aimed = JSON.stringify(aim);
  const [own, setOwn] = useState<{ view: View; aimed: string }>();
  const view = useMemo(
    () =>
      (own && own.aimed === aimed
        ? own.view
        : ((aimed && (JSON.parse(aimed) as View)) ?? (pane && wholeOf(size, pane)))) || null,
    [own, aimed, pane, size],
  );
  const [pointer, setPointer] = useState<Pixel | null>(null);

  useLayoutEffect(() => {
    if (!pane || !view) return;
    const element = Object.assign(canvas.current!, {
      width: Math.round(pane.width * devicePixelRatio),
      height: Math.round(pane.height * devicePixelRatio),
    });
    const [context, scene] = [element.getContext("2d")!, { picture, photo: size, pane, view, overlay }];
    context.scale(element.width / pane.width, element.height / pane.height);
    paintPhoto(context, scene);
    if (pointer && canMark) paintLoupe(context, scene, pointer);
  }, [picture, size, pane, view, overlay, pointer, canMark]);

  function mark(pixel: Pixel): void {
    // A thumbnail is too coarse to be marked in.
    if (!canMark || !full.data || !isWithin(size, pixel)) return;
    setOwn({ view: view!, aimed });
    useChoices.setState({ tab: "measure" });
    marking.send({ type: "mark", mark: markAt(name, pixel) });
  }
  const move = (from: Pixel, to: Pixel, factor: number) =>
    setOwn((before) => ({
      view: moved(before && before.aimed === aimed ? before.view : view!, size, pane!, from, to, factor),
      aimed,
    }));
  const gestures = useGestures(canvas, {
    onMove: move,
    onClick: (at) => mark(toPhoto(view!, pane!, at)),
    onHover: setPointer,
  });
  function onKeyDown(event: KeyboardEvent) {
    const [nudge, from, middle] = [
      NUDGES[event.key],
      overlay.mark ?? overlay.proposal,
      [pane!.width / 2, pane!.height / 2] as Pixel,
    ];
    const step = event.shiftKey ? 5 : 0.5;
    if (nudge && from) mark([from[0] + step * nudge[0], from[1] + step * nudge[1]]);
    else if (nudge) move(middle, [middle[0] - 40 * nudge[0], middle[1] - 40 * nudge[1]], 1);
    else if (event.code === "Equal" || event.code === "Minus")
      move(middle, middle, event.code === "Equal" ? 1.5 : 1 / 1.5);
    else if (event.key === "Enter") mark(from ?? view!.centre);
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  return (
    <Box role="group" aria-label={name} position="relative" minW="0" minH="0" h="full" bg="#14181d" dir="ltr">
      <chakra.canvas
        ref={canvas}
        role="img"
        tabIndex={0}
        aria-label={name}
        aria-busy={!full.data}
        position="absolute"
        inset="0"
        boxSize="full"
        touchAction="none"
        cursor={!full.data ? "progress" : canMark ? "crosshair" : "grab"}
        focusRing="inside"
        {...gestures}
        onKeyDown={onKeyDown}
      />
      <Text
        position="absolute"
        left="1"
        bottom="1"
        maxW="calc(100% - 8px)"
        px="1.5"
        textStyle="caption"
        rounded="sm"
        color="white"
        bg="blackAlpha.700"
        pointerEvents="none"
        truncate
      >
        {canMark ? name : `${name} · ${t("photos.notOriented")}`}
      </Text>
      <Flex position="absolute" top="1" right="1" rounded="md" bg="bg.panel">
        {children}
      </Flex>
      {full.isPending && <Spinner position="absolute" top="3" left="3" size="sm" color="white" />}
      {full.error && (
        <Box position="absolute" inset="0" bg="bg.panel" overflow="auto">
          <Failed message={full.error.message} onRetry={() => void full.refetch()} />
        </Box>
      )}
    </Box>
  );
}
