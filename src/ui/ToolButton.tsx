import { IconButton, type IconButtonProps } from "@chakra-ui/react";
import type { LucideIcon } from "lucide-react";
import { memo } from "react";
import { Hint } from "./Hint.tsx";
import { useLatest } from "./use-latest.ts";

interface Props extends Omit<IconButtonProps, "disabled"> {
  icon: LucideIcon;
  label: string;
  shortcut?: string;
  pressed?: boolean;
  /** Why it cannot be used now. It stays focusable, so that the reason can be read. */
  disabledReason?: string | null;
}

const Drawn = memo(function Drawn({ icon: Icon, label, shortcut, pressed, disabledReason, onClick, ...rest }: Props) {
  return (
    <Hint text={disabledReason ? `${label} — ${disabledReason}` : shortcut ? `${label} (${shortcut})` : label}>
      <IconButton
        aria-label={label}
        aria-pressed={pressed}
        aria-disabled={disabledReason ? true : undefined}
        variant={pressed ? "subtle" : "ghost"}
        colorPalette={pressed ? "accent" : "gray"}
        color={pressed ? "accent.fg" : "fg.muted"}
        onClick={disabledReason ? undefined : onClick}
        {...rest}
      >
        <Icon />
      </IconButton>
    </Hint>
  );
});

/** Dozens are on show and each is dear to draw, while their handlers are new at every edit. */
export function ToolButton({ onClick, ...rest }: Props) {
  return <Drawn {...rest} onClick={useLatest(onClick)} />;
}
