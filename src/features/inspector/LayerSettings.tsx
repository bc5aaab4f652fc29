import { Flex, Slider } from "@chakra-ui/react";
import { useRef, useState } from "react";
import { flushSync } from "react-dom";
import { useTranslation } from "react-i18next";
import type { Layer } from "#core/contract/schemas/layers.ts";
import { attributeKey } from "#core/survey/query.ts";
import { dateColumnsOf, dayOf, isoOfDay, timeColumnOf } from "#core/survey/style/dates.ts";
import { useFeatureTable } from "#src/state/layer-data.ts";
import { useRestyle } from "#src/state/project.ts";
import { useSurveyDays } from "#src/state/survey-days.ts";
import { SelectField, TextField } from "#src/ui/fields.tsx";
import { SliderControl } from "#src/ui/SliderControl.tsx";

/** A run of arrow keys is saved once. */
const KEYS_MS = 250;

export function Opacity({ layer }: { layer: Layer }) {
  const { t } = useTranslation();
  const restyle = useRestyle();
  const saved = Math.round((layer.style.opacity ?? 1) * 100);
  // Held for as long as the slider has the focus: the reply to an earlier step would set it back.
  const [held, setHeld] = useState<number | null>(null);
  const percent = held ?? saved;
  const timer = useRef<ReturnType<typeof setTimeout>>(undefined);
  function saveSoon(value: number) {
    clearTimeout(timer.current);
    timer.current = setTimeout(() => restyle(layer, { opacity: value / 100 }), KEYS_MS);
  }
  return (
    <Slider.Root
      size="sm"
      min={10}
      max={100}
      step={5}
      value={[percent]}
      // The slider counts the next step, and reports this one's end, from the value that it was last rendered with.
      onValueChange={({ value }) => flushSync(() => setHeld(value[0]!))}
      onValueChangeEnd={({ value }) => saveSoon(value[0]!)}
      onBlur={() => setTimeout(() => setHeld(null), KEYS_MS)}
    >
      <Flex justify="space-between" textStyle="caption" color="fg.muted">
        <Slider.Label textStyle="caption">{t("projectMap.opacity")}</Slider.Label>
        {percent}%
      </Flex>
      <SliderControl />
    </Slider.Root>
  );
}

/** What the time slider goes by. */
export function SurveyDate({ layer }: { layer: Layer }) {
  const { t } = useTranslation();
  const restyle = useRestyle();
  const table = useFeatureTable(layer.version).data;
  const saved = isoOfDay(useSurveyDays()(layer));
  const [typed, setTyped] = useState<string | null>(null);
  const columns = table ? dateColumnsOf(table) : [];
  function save() {
    if (typed !== null && (typed === "" || dayOf(typed) > 0)) restyle(layer, { surveyDate: typed || null });
    setTyped(null);
  }
  return (
    <>
      <TextField
        type="date"
        max="9999-12-31"
        _dark={{ colorScheme: "dark" }}
        label={t("projectMap.time.surveyDate")}
        help={layer.style.surveyDate ? undefined : t("projectMap.time.assumed")}
        value={typed ?? saved}
        onChange={setTyped}
        onBlur={save}
        onKeyDown={({ key }) => key === "Enter" && save()}
      />
      {table && columns.length > 0 && (
        <SelectField
          label={t("projectMap.time.column")}
          value={timeColumnOf(table, layer.style) ?? ""}
          options={[
            ["", t("projectMap.time.surveyDate")],
            ...columns.map(({ name }) => [attributeKey(name), name] as const),
          ]}
          onChange={(column) => restyle(layer, { timeColumn: column || null })}
        />
      )}
    </>
  );
}
