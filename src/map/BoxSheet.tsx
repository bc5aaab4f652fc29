import { Box } from "@chakra-ui/react";
import { useSelector } from "@xstate/react";
import { type PointerEvent, useState } from "react";
import type { ActorRefFrom } from "xstate";
import { boxBetween, type boxSelectMachine } from "#machines/box-select/box-select-machine.ts";

function pixelOf({ clientX, clientY, currentTarget }: PointerEvent): [number, number] {
  const { left, top } = currentTarget.getBoundingClientRect();
  return [clientX - left, clientY - top];
}

/** While the tool is out, a sheet over the map takes the drag. */
export function BoxSheet({ tool }: { tool: ActorRefFrom<typeof boxSelectMachine> }) {
  const state = useSelector(tool, (snapshot) => snapshot);
  const [pointer, setPointer] = useState<[number, number]>([0, 0]);
  if (state.matches("off")) return null;

  const { left, top, right, bottom } = boxBetween(state.context.corner, pointer);
  function press(event: PointerEvent) {
    event.currentTarget.setPointerCapture(event.pointerId);
    setPointer(pixelOf(event));
    tool.send({ type: "press", at: pixelOf(event) });
  }
  return (
    <Box
      position="absolute"
      inset="0"
      cursor="crosshair"
      touchAction="none"
      onPointerDown={press}
      onPointerMove={(event) => setPointer(pixelOf(event))}
      onPointerUp={(event) =>
        tool.send({
          type: "release",
          at: pixelOf(event),
          adding: event.shiftKey || event.ctrlKey || event.metaKey,
        })
      }
      onPointerCancel={() => tool.send({ type: "escape" })}
    >
      {state.matches("dragging") && (
        <Box
          position="absolute"
          borderWidth="1px"
          borderColor="accent.solid"
          bg="accent.solid/10"
          style={{ left, top, width: right - left, height: bottom - top }}
        />
      )}
    </Box>
  );
}
