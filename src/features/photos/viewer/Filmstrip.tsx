import { Box, chakra, Circle } from "@chakra-ui/react";
import { useVirtualizer } from "@tanstack/react-virtual";
import { useEffect, useRef } from "react";
import { useTranslation } from "react-i18next";
import { thumbnailOf } from "#src/features/photos/pictures.ts";
import { type OpenTask, useMarking } from "#src/features/photos/use-task.ts";
import { go } from "#src/state/address.ts";
import type { Pictured } from "./Pane.tsx";

const [WIDTH, HEIGHT, GAP] = [72, 50, 4];

function Thumbnail({ open, span }: { open: OpenTask; span: [number, number] }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const element = canvas.current!;
    function draw(picture: ImageBitmap): void {
      Object.assign(element, { width: picture.width, height: picture.height })
        .getContext("2d")!
        .drawImage(picture, 0, 0);
    }
    // Those that a quick scroll passes are never asked for. One that fails stays blank.
    const timer = setTimeout(() => void thumbnailOf(open, span).then(draw, () => {}), 60);
    return () => clearTimeout(timer);
  }, [open, span]);
  return <chakra.canvas ref={canvas} boxSize="full" objectFit="cover" bg="bg.muted" />;
}

interface Props {
  open: OpenTask;
  photos: Pictured[];
  current: string;
  /** Those that may show the marked thing. The others are dimmed. */
  seeing: Set<string> | null;
}

export function Filmstrip({ open, photos, current, seeing }: Props) {
  const { t } = useTranslation();
  const [strip, { marks }] = [useRef<HTMLDivElement>(null), useMarking()];
  // oxlint-disable-next-line react/incompatible-library -- Nothing of it is handed to a memoised component.
  const list = useVirtualizer({
    horizontal: true,
    count: photos.length,
    getScrollElement: () => strip.current,
    estimateSize: () => WIDTH + GAP,
    overscan: 2,
  });
  const at = photos.findIndex(({ name }) => name === current);
  useEffect(() => list.scrollToIndex(at), [list, at]);
  return (
    <Box
      ref={strip}
      role="group"
      aria-label={t("photos.title")}
      flex="1"
      minW="0"
      overflowX="auto"
      dir="ltr"
      scrollbarWidth="thin"
      onWheel={({ currentTarget, deltaY }) => currentTarget.scrollBy(deltaY, 0)}
    >
      <Box position="relative" style={{ width: list.getTotalSize(), height: HEIGHT + 2 * GAP }}>
        {list.getVirtualItems().map(({ index, start }) => {
          const { name, picture } = photos[index]!;
          return (
            <chakra.button
              key={name}
              aria-label={name}
              aria-current={name === current}
              title={name}
              position="absolute"
              rounded="sm"
              overflow="hidden"
              cursor="pointer"
              borderWidth="2px"
              borderColor={name === current ? "accent.solid" : "transparent"}
              opacity={seeing && !seeing.has(name) ? 0.35 : 1}
              style={{ left: start + GAP, top: GAP, width: WIDTH, height: HEIGHT }}
              onClick={() => go({ photo: name }, { replace: true })}
            >
              <Thumbnail open={open} span={picture.thumbnail} />
              {marks.some(({ photo }) => photo === name) && (
                <Circle
                  size="2.5"
                  position="absolute"
                  top="1"
                  right="1"
                  bg="#22d3ee"
                  borderWidth="1px"
                  borderColor="black"
                />
              )}
            </chakra.button>
          );
        })}
      </Box>
    </Box>
  );
}
