import { Box, Circle, Flex } from "@chakra-ui/react";
import { useSelector } from "@xstate/react";
import { Redo2, Undo2 } from "lucide-react";
import type { KeyboardEvent } from "react";
import { useTranslation } from "react-i18next";
import { placeText } from "#src/features/roads/tabs/Findings.tsx";
import { useGround } from "#src/features/roads/use-ground.ts";
import type { OpenRoad } from "#src/features/roads/use-road.ts";
import { type Sheet, sheetOf, SHEETS, useView } from "#src/features/roads/view.ts";
import { noteText } from "#src/i18n/notes.ts";
import { isPressed } from "#src/ui/command.ts";
import { Message } from "#src/ui/notes.tsx";
import { TabStrip } from "#src/ui/TabStrip.tsx";
import { ToolButton } from "#src/ui/ToolButton.tsx";
import { ProfileChart } from "./ProfileChart.tsx";
import { SectionChart } from "./SectionChart.tsx";
import { SheetContent, SheetTools } from "./sheets.tsx";

/** What is wrong with the row in hand, or else how to fill the table in. */
function Hint({ open: { design, road }, sheet }: { open: OpenRoad; sheet: Sheet }) {
  const { t } = useTranslation();
  const focus = useView((view) => view.focus);
  const own = design.findings.filter(({ table }) => sheetOf(table) === sheet);
  const finding =
    own.find(
      ({ table, row, template }) => table === focus?.table && row === focus.row && template === focus.template,
    ) ?? own.find(({ level }) => level === "error");
  return (
    <Box px="3" py="1" borderTopWidth="1px" textStyle="caption" flexShrink="0">
      <Message tone={finding?.level ?? "info"}>
        <Box lineClamp="2" lineHeight="20px">
          {finding
            ? `${placeText(t, finding)}: ${noteText(t, finding)}`
            : t(`roads.hint.${sheet === "plan" ? road.plan.method : sheet}`)}
        </Box>
      </Message>
    </Box>
  );
}

/** The charts over the tables. All follow each keystroke. */
export function Editor({ open }: { open: OpenRoad }) {
  const { t } = useTranslation();
  const { editor, design, readOnly } = open;
  const sheet = useView((view) => view.sheet);
  const { tin, depth } = useGround(open);
  const canUndo = useSelector(editor, (snapshot) => snapshot.can({ type: "undo" }));
  const canRedo = useSelector(editor, (snapshot) => snapshot.can({ type: "redo" }));

  // The workspace's keys rest while a cell is being typed in, and the browser's own undo knows only that cell.
  function onKeyDown(event: KeyboardEvent) {
    const presses = (...keys: string[]) => keys.some((shortcut) => isPressed({ shortcut }, event.nativeEvent));
    const type = presses("Mod+KeyZ") ? "undo" : presses("Mod+Shift+KeyZ", "Mod+KeyY") ? "redo" : null;
    if (!type || !(event.target as Element).closest("[role=grid]")) return;
    event.preventDefault();
    editor.send({ type });
  }
  function labelOf(each: Sheet) {
    const levels = design.findings.flatMap(({ table, level }) => (sheetOf(table) === each ? level : []));
    return (
      <Flex align="center" gap="1" px="1">
        {t(`roads.sheet.${each}`)}
        {levels.length > 0 && <Circle size="1.5" bg={levels.includes("error") ? "fg.error" : "fg.warning"} />}
      </Flex>
    );
  }

  return (
    <Flex as="section" aria-label={t("roads.editor")} direction="column" h="full" onKeyDown={onKeyDown}>
      <Flex flex="0 0 36%" minH="116px" maxH="260px" borderBottomWidth="1px" dir="ltr">
        <ProfileChart design={design} ground={tin} />
        <SectionChart design={design} ground={tin} depth={depth} />
      </Flex>
      <Flex align="center" gap="1" px="2" py="1" borderBottomWidth="1px" overflowX="auto" flexShrink="0">
        <TabStrip
          tabs={SHEETS}
          current={sheet}
          labelOf={labelOf}
          onChange={(each) => useView.setState({ sheet: each })}
          me="auto"
          flexShrink="0"
        />
        <SheetTools open={open} sheet={sheet} />
        <ToolButton
          icon={Undo2}
          label={t("common.undo")}
          disabledReason={readOnly ?? (canUndo ? null : t("editing.nothingToUndo"))}
          onClick={() => editor.send({ type: "undo" })}
        />
        <ToolButton
          icon={Redo2}
          label={t("editing.redo")}
          disabledReason={readOnly ?? (canRedo ? null : t("editing.nothingToRedo"))}
          onClick={() => editor.send({ type: "redo" })}
        />
      </Flex>
      <Flex role="tabpanel" aria-label={t(`roads.sheet.${sheet}`)} flex="1" minH="0">
        <SheetContent key={sheet} open={open} sheet={sheet} />
      </Flex>
      <Hint open={open} sheet={sheet} />
    </Flex>
  );
}
