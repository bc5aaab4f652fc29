import { Portal, Tooltip } from "@chakra-ui/react";
import type { ReactElement } from "react";

export function Hint({
  text,
  side,
  children,
}: {
  text: string;
  side?: "right" | "left" | "top";
  children: ReactElement;
}) {
  return (
    <Tooltip.Root openDelay={400} closeDelay={0} positioning={{ placement: side ?? "bottom" }} lazyMount unmountOnExit>
      <Tooltip.Trigger asChild>{children}</Tooltip.Trigger>
      <Portal>
        <Tooltip.Positioner>
          <Tooltip.Content fontWeight="normal">{text}</Tooltip.Content>
        </Tooltip.Positioner>
      </Portal>
    </Tooltip.Root>
  );
}
