import { Field, SimpleGrid, Stack, Text } from "@chakra-ui/react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { MARKS } from "#core/survey/codes/code-set.ts";
import { numberIn } from "#core/survey/condition.ts";
import { SelectField, TextField } from "#src/ui/fields.tsx";
import type { Draft } from "./draft.ts";
import { WordsInput } from "./WordsInput.tsx";

export function Joining({ set, change }: Draft) {
  const { t } = useTranslation();
  const [typed, setTyped] = useState<string | null>(null);
  const isWrong = typed !== null && typed.trim() !== "" && !(numberIn(typed.trim()) > 0);

  function typeStep(text: string) {
    const metres = numberIn(text.trim());
    setTyped(text);
    if (metres > 0 || text.trim() === "") change(() => ({ longestStep: metres || null }));
  }
  return (
    <Stack gap="4">
      <SimpleGrid columns={{ base: 1, sm: 2 }} gap="3">
        <SelectField
          label={t("codes.joining.title")}
          value={set.joining}
          options={(["order", "marks"] as const).map((way) => [way, t(`codes.joining.${way}`)] as const)}
          onChange={(joining) => change(() => ({ joining }))}
        />
        <TextField
          label={t("codes.longestStep")}
          help={t("codes.longestStepHelp")}
          error={isWrong ? t("codes.longestStepWrong") : undefined}
          inputMode="decimal"
          disabled={set.joining !== "order"}
          value={typed ?? String(set.longestStep ?? "")}
          onChange={typeStep}
          onBlur={() => setTyped(null)}
        />
        {MARKS.map((mark) => (
          <Field.Root key={mark} gap="1">
            <Field.Label textStyle="caption" color="fg.muted">
              {t(`codes.mark.${mark}`)}
            </Field.Label>
            <WordsInput
              words={set.marks[mark]}
              onChange={(words) => change((now) => ({ marks: { ...now.marks, [mark]: words } }))}
            />
          </Field.Root>
        ))}
      </SimpleGrid>
      <Text color="fg.muted">{t("codes.marksHelp")}</Text>
    </Stack>
  );
}
