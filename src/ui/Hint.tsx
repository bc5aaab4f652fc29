import { Portal, Tooltip } from "@chakra-ui/react";
import { type ReactElement, useEffect, useState } from "react";

export function Hint({
  text,
  side,
  children,
}: {
  text: string;
  side?: "right" | "left" | "top";
  children: ReactElement;
}) {
  const [open, setOpen] = useState(false);
  // Chakra's own Esc stops at the hint, so a tool under the pointer or the focus would take two presses to leave.
  useEffect(() => {
    if (!open) return undefined;
    const dismiss = ({ key }: KeyboardEvent) => key === "Escape" && setOpen(false);
    window.addEventListener("keydown", dismiss, true);
    return () => window.removeEventListener("keydown", dismiss, true);
  }, [open]);
  return (
    <Tooltip.Root
      open={open}
      onOpenChange={(change) => setOpen(change.open)}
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
          <Tooltip.Content fontWeight="normal">{text}</Tooltip.Content>
        </Tooltip.Positioner>
      </Portal>
    </Tooltip.Root>
  );
}
