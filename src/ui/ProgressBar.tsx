import { Progress } from "@chakra-ui/react";

/** `fraction` is null while there is nothing to measure by. */
export function ProgressBar({ label, fraction, idle }: { label: string; fraction: number | null; idle?: boolean }) {
  return (
    <Progress.Root
      size="xs"
      value={fraction === null ? null : Math.min(100, Math.round(fraction * 100))}
      colorPalette={idle ? "gray" : "accent"}
    >
      <Progress.Track aria-label={label} h="1" bg="bg.emphasized" shadow="none">
        {/* A width that glides lays the page out on every frame, which slows an upload of many files. */}
        <Progress.Range opacity={idle ? 0.4 : 1} transition="none" />
      </Progress.Track>
    </Progress.Root>
  );
}
