import { Box, Flex, Stack, Text } from "@chakra-ui/react";
import { CircleAlert, CircleCheck, Info, TriangleAlert } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Note } from "#core/survey/note.ts";
import { noteText } from "#src/i18n/notes.ts";
import { QuietButton } from "./QuietButton.tsx";

const TONES = {
  info: { icon: Info, colour: "fg.muted", bg: "bg.subtle" },
  success: { icon: CircleCheck, colour: "fg.success", bg: "bg.success" },
  warning: { icon: TriangleAlert, colour: "fg.warning", bg: "bg.warning" },
  skipped: { icon: TriangleAlert, colour: "fg.warning", bg: "bg.warning" },
  error: { icon: CircleAlert, colour: "fg.error", bg: "bg.error" },
};

export function Message({ tone, boxed, children }: { tone: keyof typeof TONES; boxed?: boolean; children: ReactNode }) {
  const { icon: Icon, colour, bg } = TONES[tone];
  return (
    <Flex role={tone === "error" ? "alert" : undefined} gap="2" {...(boxed && { bg, px: "3", py: "2", rounded: "md" })}>
      <Box color={colour} pt="3px" flexShrink="0">
        <Icon size={14} />
      </Box>
      <Box flex="1" minW="0" overflowWrap="anywhere" color={tone === "info" ? "fg.muted" : "fg"}>
        {children}
      </Box>
    </Flex>
  );
}

const PAGE = 50;

export function Notes({ notes, boxed }: { notes: Note[]; boxed?: boolean }) {
  const { t } = useTranslation();
  const [shown, setShown] = useState(PAGE);
  if (notes.length === 0) return null;
  return (
    <Stack gap="1.5">
      {notes.slice(0, shown).map((note, i) => (
        <Message key={i} tone={note.level} boxed={boxed}>
          {note.line !== undefined && (
            <Text as="span" fontWeight="semibold" me="1">
              {t("common.atLine", { line: note.line })}
            </Text>
          )}
          {noteText(t, note)}
        </Message>
      ))}
      {notes.length > shown && (
        <QuietButton onClick={() => setShown(shown + 4 * PAGE)}>{t("common.showMore")}</QuietButton>
      )}
    </Stack>
  );
}
