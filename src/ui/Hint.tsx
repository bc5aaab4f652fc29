import { Portal, Tooltip, useTooltipContext } from "@chakra-ui/react";
import { type ReactElement, useEffect } from "react";

/** Chakra's own Esc stops at the hint, so a tool under the pointer or the focus would take two presses to leave. */
function ClosedByEscape() {
  const tooltip = useTooltipContext();
  useEffect(() => {
    const dismiss = ({ key }: KeyboardEvent) => key === "Escape" && tooltip.setOpen(false);
    window.addEventListener("keydown", dismiss, true);
    return () => window.removeEventListener("keydown", dismiss, true);
  }, [tooltip]);
  return null;
}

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
    <Tooltip.Root
      closeOnEscape={false}
      openDelay={400}
      closeDelay={0}
      positioning={{ placement: side ?? "bottom" }}
      lazyMount
      unmountOnExit
    >
      <Tooltip.Trigger asChild>{children}</Tooltip.Trigger>
      <Portal>
        <Tooltip.Positioner>
          <Tooltip.Content fontWeight="normal">
            {text}
            <ClosedByEscape />
          </Tooltip.Content>
        </Tooltip.Positioner>
      </Portal>
    </Tooltip.Root>
  );
}
