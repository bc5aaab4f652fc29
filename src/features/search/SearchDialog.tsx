import { Box, Dialog, Flex, Input, Kbd, Portal, Text } from "@chakra-ui/react";
import { Search, SearchX } from "lucide-react";
import { type KeyboardEvent, useId, useState } from "react";
import { useTranslation } from "react-i18next";
import { closeDialog } from "#src/state/panels.ts";
import { type Command, keysOf } from "#src/ui/command.ts";
import { Empty } from "#src/ui/states.tsx";
import { useSettled } from "#src/ui/use-settled.ts";
import {
  mentions,
  type Result,
  useFileResults,
  usePointResults,
  usePositionResults,
  useProjectResults,
  useRoadResults,
} from "./results.ts";
import { Backdrop } from "#src/ui/Modal.tsx";

/** Finds a typed coordinate, point names, projects, files and commands. */
export function SearchDialog({ commands }: { commands: Command[] }) {
  const { t } = useTranslation();
  const id = useId();
  const [typed, setTyped] = useState("");
  const [cursor, setCursor] = useState(0);
  const sought = typed.trim();
  // Files come last, since they come late and must not move what is about to be chosen.
  const groups: Record<string, Result[]> = {
    position: usePositionResults(sought),
    roads: useRoadResults(sought),
    points: usePointResults(sought),
    projects: useProjectResults(sought),
    commands: commands.filter(({ label }) => mentions(label, sought)),
    files: useFileResults(useSettled(sought)),
  };
  const results = Object.values(groups).flat();
  const current = Math.min(cursor, results.length - 1);

  function choose(result?: Result) {
    if (!result || result.disabledReason) return;
    closeDialog();
    result.run();
  }
  function onKeyDown(event: KeyboardEvent) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.nativeEvent.isComposing || (!step && event.key !== "Enter")) return;
    event.preventDefault();
    if (!step) return choose(results[current]);
    const next = (current + step + results.length) % Math.max(1, results.length);
    setCursor(next);
    document.getElementById(id + next)?.scrollIntoView({ block: "nearest" });
  }
  function option(result: Result) {
    const at = results.indexOf(result);
    const { icon: Icon, label, detail, disabledReason } = result;
    return (
      <Flex
        key={at}
        id={id + at}
        role="option"
        aria-selected={at === current}
        aria-disabled={Boolean(disabledReason)}
        align="center"
        gap="2.5"
        px="2.5"
        h="8"
        rounded="md"
        cursor="pointer"
        color={disabledReason ? "fg.muted" : "fg"}
        _selected={{ bg: "bg.muted" }}
        onPointerMove={() => setCursor(at)}
        onClick={() => choose(result)}
      >
        <Box color="fg.muted" flexShrink="0">
          <Icon size={16} />
        </Box>
        <Text truncate flexShrink="0" maxW="70%">
          {label}
        </Text>
        <Text flex="1" truncate textStyle="caption" color="fg.muted">
          {disabledReason ?? detail}
        </Text>
        {result.shortcut && (
          <Kbd size="sm" variant="outline" colorPalette="gray">
            {keysOf(result)}
          </Kbd>
        )}
      </Flex>
    );
  }

  return (
    <Dialog.Root open onOpenChange={closeDialog} motionPreset="none">
      <Portal>
        <Backdrop />
        <Dialog.Positioner px="2">
          <Dialog.Content aria-label={t("commands.search")} maxW="620px" mt="12dvh" overflow="hidden">
            <Flex align="center" ps="4" borderBottomWidth="1px" color="fg.muted">
              <Search size={16} />
              <Input
                role="combobox"
                aria-expanded
                aria-controls={id}
                aria-activedescendant={id + current}
                aria-label={t("commands.search")}
                placeholder={t("search.placeholder")}
                maxLength={255}
                autoComplete="off"
                h="12"
                color="fg"
                border="0"
                focusVisibleRing="none"
                value={typed}
                onChange={(event) => {
                  setTyped(event.target.value);
                  setCursor(0);
                }}
                onKeyDown={onKeyDown}
              />
            </Flex>
            <Box id={id} role="listbox" maxH="min(420px, 60dvh)" overflowY="auto" p="1.5" tabIndex={-1}>
              {results.length === 0 && (
                <Empty icon={SearchX} title={t("common.nothingFound")} text={t("search.nothingHelp")} />
              )}
              {Object.entries(groups).map(
                ([group, members]) =>
                  members.length > 0 && (
                    <div key={group} role="group" aria-label={t(`search.group.${group}`)}>
                      <Text
                        aria-hidden
                        textStyle="caption"
                        fontWeight="semibold"
                        color="fg.muted"
                        px="2.5"
                        pt="2"
                        pb="1"
                      >
                        {t(`search.group.${group}`)}
                      </Text>
                      {members.map(option)}
                    </div>
                  ),
              )}
            </Box>
          </Dialog.Content>
        </Dialog.Positioner>
      </Portal>
    </Dialog.Root>
  );
}
