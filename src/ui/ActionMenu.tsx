import { Box, IconButton, Menu, Portal } from "@chakra-ui/react";
import { Ellipsis, type LucideIcon } from "lucide-react";
import type { ReactElement, ReactNode } from "react";

export function PopupMenu({
  trigger,
  closeOnSelect,
  children,
}: {
  trigger: ReactElement;
  closeOnSelect?: boolean;
  children: ReactNode;
}) {
  return (
    <Menu.Root lazyMount unmountOnExit closeOnSelect={closeOnSelect ?? true} positioning={{ placement: "bottom-end" }}>
      <Menu.Trigger asChild>{trigger}</Menu.Trigger>
      <Portal>
        <Menu.Positioner>
          <Menu.Content minW="200px" maxW="340px" colorPalette="gray">
            {children}
          </Menu.Content>
        </Menu.Positioner>
      </Portal>
    </Menu.Root>
  );
}

export interface Action {
  label: string;
  icon: LucideIcon;
  run: () => void;
  disabledReason?: string | null;
}

export function ActionItem({ label, icon: Icon, run, disabledReason }: Action) {
  return (
    <Menu.Item value={label} disabled={Boolean(disabledReason)} onSelect={run}>
      <Icon size={16} />
      <Box>
        {label}
        {disabledReason && <Box textStyle="caption">{disabledReason}</Box>}
      </Box>
    </Menu.Item>
  );
}

export function ActionMenu({ label, actions }: { label: string; actions: Action[] }) {
  const trigger = (
    <IconButton aria-label={label} variant="ghost" colorPalette="gray" color="fg.muted">
      <Ellipsis />
    </IconButton>
  );
  return (
    <PopupMenu trigger={trigger}>
      {actions.map((action) => (
        <ActionItem key={action.label} {...action} />
      ))}
    </PopupMenu>
  );
}
