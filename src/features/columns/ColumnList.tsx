import { Box, Flex, Input, Stack, Text, Textarea } from "@chakra-ui/react";
import { ArrowDown, ArrowUp, Plus, Trash2 } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { LIMITS } from "#core/contract/limits.ts";
import { COLUMN_TYPES } from "#core/survey/columns.ts";
import { Select } from "#src/ui/fields.tsx";
import { QuietButton } from "#src/ui/QuietButton.tsx";
import { ToolButton } from "#src/ui/ToolButton.tsx";
import { type ColumnDraft, draftOf, problemOf } from "./column-drafts.ts";

interface Props {
  drafts: ColumnDraft[];
  onChange: (drafts: ColumnDraft[]) => void;
  /** Once the form has been submitted. */
  showProblems: boolean;
  /** The values that a column holds, which become its first choices. */
  valuesOf?: (draft: ColumnDraft) => string[];
}

export function ColumnList({ drafts, onChange, showProblems, valuesOf }: Props) {
  const { t } = useTranslation();
  const [added, setAdded] = useState<number>();
  function add() {
    const draft = draftOf({ name: "", type: "text" });
    setAdded(draft.id);
    onChange([...drafts, draft]);
  }
  return (
    <Stack gap="2">
      <Text color="fg.muted" textStyle="caption">
        {t("columns.builtIn")}
      </Text>
      {drafts.map((draft, i) => {
        const change = (changes: Partial<ColumnDraft>) => onChange(drafts.with(i, { ...draft, ...changes }));
        const swap = (other: number) => drafts[other] && onChange(drafts.with(i, drafts[other]).with(other, draft));
        const problem = showProblems && problemOf(t, draft, drafts);
        return (
          <Stack key={draft.id} role="group" aria-label={t("columns.nth", { number: i + 1 })} gap="1">
            <Flex columnGap="1" align="center" wrap="wrap">
              <Input
                flex="1 1 120px"
                aria-label={t("columns.name")}
                placeholder={t("columns.name")}
                aria-invalid={Boolean(problem)}
                autoFocus={draft.id === added}
                maxLength={LIMITS.nameLength}
                value={draft.name}
                onChange={(event) => change({ name: event.target.value })}
              />
              <Box w="120px">
                <Select
                  aria-label={t("columns.type")}
                  value={draft.type}
                  options={COLUMN_TYPES.map((type) => [type, t(`columns.types.${type}`)])}
                  onChange={(type) =>
                    change({
                      type,
                      choices: draft.choices || (type === "choice" && valuesOf?.(draft).join("\n")) || "",
                    })
                  }
                />
              </Box>
              <Flex>
                <ToolButton
                  icon={ArrowUp}
                  label={t("columns.up")}
                  opacity={i === 0 ? 0.3 : 1}
                  onClick={() => swap(i - 1)}
                />
                <ToolButton
                  icon={ArrowDown}
                  label={t("columns.down")}
                  opacity={drafts[i + 1] ? 1 : 0.3}
                  onClick={() => swap(i + 1)}
                />
                <ToolButton
                  icon={Trash2}
                  label={t("columns.delete")}
                  onClick={() => onChange(drafts.toSpliced(i, 1))}
                />
              </Flex>
            </Flex>
            {draft.type === "choice" && (
              <Textarea
                aria-label={t("columns.choices")}
                placeholder={t("columns.choices")}
                rows={3}
                ms="4"
                w="auto"
                value={draft.choices}
                onChange={(event) => change({ choices: event.target.value })}
              />
            )}
            {problem && (
              <Text role="alert" textStyle="caption" color="fg.error">
                {problem}
              </Text>
            )}
          </Stack>
        );
      })}
      <QuietButton alignSelf="start" disabled={drafts.length >= LIMITS.columns} onClick={add}>
        <Plus /> {t("columns.add")}
      </QuietButton>
    </Stack>
  );
}
