import { Box, Flex, IconButton, Menu } from "@chakra-ui/react";
import { Ellipsis, type LucideIcon, PencilRuler } from "lucide-react";
import { useTranslation } from "react-i18next";
import { useScreen } from "#src/state/preferences.ts";
import { PopupMenu } from "#src/ui/ActionMenu.tsx";
import { type Command, keysOf } from "#src/ui/command.ts";
import { ToolButton } from "#src/ui/ToolButton.tsx";
import { useCommands } from "./CommandsProvider.tsx";

/** Of the room above the map, which the docks take from. */
const ROOMY = "@container (min-width: 436px)";

function button(command: Command) {
  const { icon, label, pressed, disabledReason, run } = command;
  return (
    <ToolButton key={label} {...{ icon, label, pressed, disabledReason }} shortcut={keysOf(command)} onClick={run} />
  );
}

/** It wears the icon of whichever of its tools is out. */
function ToolMenu({ label, icon, commands }: { label: string; icon: LucideIcon; commands: Command[] }) {
  const out = commands.find(({ pressed }) => pressed);
  const Icon = out?.icon ?? icon;
  const trigger = (
    <IconButton
      aria-label={label}
      title={label}
      variant={out ? "subtle" : "ghost"}
      colorPalette={out ? "accent" : "gray"}
      color={out ? "accent.fg" : "fg.muted"}
    >
      <Icon />
    </IconButton>
  );
  return (
    <PopupMenu trigger={trigger}>
      {commands.map((command) => (
        <Menu.Item
          key={command.label}
          value={command.label}
          disabled={Boolean(command.disabledReason)}
          onSelect={command.run}
        >
          <command.icon size={16} />
          <Box flex="1" fontWeight={command.pressed ? "semibold" : undefined}>
            {command.label}
            {command.disabledReason && <Box textStyle="caption">{command.disabledReason}</Box>}
          </Box>
          <Menu.ItemCommand aria-hidden hideBelow="md">
            {keysOf(command)}
          </Menu.ItemCommand>
        </Menu.Item>
      ))}
    </PopupMenu>
  );
}

const DIVIDER = <Box borderStartWidth="1px" my="1.5" mx="0.5" />;

/** The tools at top centre. Where room is short, the drawing tools share one menu and the rarer ones another. */
export function ToolStrip() {
  const commands = useCommands();
  const { t } = useTranslation();
  const { addFiles, boxSelect, measure, undo, redo, zoomToFit, exportPoints, print } = commands;
  // A phone's buttons are larger.
  const phone = useScreen() === "phone";
  const whenRoomy = (display: string) => (phone ? {} : { [ROOMY]: { display } });
  const drawing = [commands.drawSpot, commands.drawLine, commands.drawArea];
  const changing = [commands.move, commands.reshape, commands.split, commands.deleteSelection];
  return (
    <>
      <Flex gap="0.5" display="none" css={whenRoomy("flex")}>
        {[addFiles, boxSelect, measure].map(button)}
        {DIVIDER}
        {drawing.map(button)}
        <ToolMenu label={t("draw.strip.change")} icon={PencilRuler} commands={changing} />
        {[undo, redo].map(button)}
        {DIVIDER}
        {[zoomToFit, exportPoints, print].map(button)}
      </Flex>
      <Flex gap="0.5" css={whenRoomy("none")}>
        {[addFiles, measure].map(button)}
        <ToolMenu label={t("draw.strip.all")} icon={PencilRuler} commands={[...drawing, ...changing]} />
        {[undo, redo].map(button)}
        <ToolMenu label={t("draw.strip.more")} icon={Ellipsis} commands={[boxSelect, zoomToFit, exportPoints, print]} />
      </Flex>
    </>
  );
}
