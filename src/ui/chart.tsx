import { Box, Flex, type FlexProps } from "@chakra-ui/react";
import { type ReactNode, useLayoutEffect, useRef, useState } from "react";
import { roundStep } from "#core/survey/digits.ts";

export interface Size {
  width: number;
  height: number;
}

/** From values to pixels, and back. */
export function scaleOf([low, high]: [number, number], [from, to]: [number, number]) {
  const rate = (to - from) / (high - low);
  return Object.assign((value: number) => from + (value - low) * rate, {
    back: (pixel: number) => low + (pixel - from) / rate,
  });
}

/** The values' range, widened about its middle to at least `least`. */
export function rangeOf(values: number[], least: number): [number, number] {
  const finite = values.filter(Number.isFinite);
  const [low, high] =
    finite.length > 0 ? [finite.reduce((a, b) => Math.min(a, b)), finite.reduce((a, b) => Math.max(a, b))] : [0, 0];
  const spare = Math.max(least - (high - low), 0) / 2;
  return [low - spare, high + spare];
}

/** Round values in a range, about `count` of them or a few more. */
export function ticksOf([low, high]: [number, number], count: number): number[] {
  const step = roundStep((high - low) / Math.max(count, 1));
  const first = Math.ceil(low / step);
  return Array.from({ length: Math.floor(high / step) - first + 1 }, (_, nth) =>
    Number(((first + nth) * step).toPrecision(12)),
  );
}

export const pathThrough = (pixels: number[][]): string =>
  pixels
    .map(([x, y], at) =>
      Number.isNaN(y) ? "" : `${Number.isNaN(pixels[at - 1]?.[1] ?? NaN) ? "M" : "L"}${x!.toFixed(1)} ${y!.toFixed(1)}`,
    )
    .join("");

interface Props extends Omit<FlexProps, "children"> {
  title: string;
  /** What the cursor reads. */
  reading: string;
  children: (size: Size) => ReactNode;
}

/** A title over a drawing that is made for the room that it has, so that its letters keep their size. */
export function ChartFrame({ title, reading, children, ...box }: Props) {
  const room = useRef<HTMLDivElement>(null);
  const [size, setSize] = useState<Size | null>(null);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) =>
      setSize({ width: entry!.contentRect.width, height: entry!.contentRect.height }),
    );
    observer.observe(room.current!);
    return () => observer.disconnect();
  }, []);
  return (
    <Flex
      role="group"
      aria-label={title}
      direction="column"
      minW="0"
      textStyle="caption"
      fontVariantNumeric="tabular-nums"
      {...box}
    >
      <Flex gap="3" px="3" pt="1.5" whiteSpace="nowrap">
        <Box color="fg.muted" fontWeight="semibold" hideBelow="md">
          {title}
        </Box>
        <Box truncate title={reading}>
          {reading}
        </Box>
      </Flex>
      <Box
        ref={room}
        flex="1"
        minH="0"
        overflow="hidden"
        color="fg.muted"
        css={{ "& text": { fill: "currentColor", stroke: "none" } }}
      >
        {size && size.width > 60 && children(size)}
      </Box>
    </Flex>
  );
}
