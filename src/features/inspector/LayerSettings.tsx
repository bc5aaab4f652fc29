import { Flex, Slider } from "@chakra-ui/react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import type { Layer } from "#core/contract/schemas/layers.ts";
import { attributeKey } from "#core/survey/query.ts";
import { dateColumnsOf, dayOf, isoOfDay, timeColumnOf } from "#core/survey/style/dates.ts";
import { useFeatureTable } from "#src/state/layer-data.ts";
import { useRestyle } from "#src/state/project.ts";
import { useSurveyDays } from "#src/state/survey-days.ts";
import { SelectField, TextField } from "#src/ui/fields.tsx";

export function Opacity({ layer }: { layer: Layer }) {
  const { t } = useTranslation();
  const restyle = useRestyle();
  const saved = Math.round((layer.style.opacity ?? 1) * 100);
  const [dragged, setDragged] = useState<number | null>(null);
  const percent = dragged ?? saved;
  return (
    <Slider.Root
      size="sm"
      min={10}
      max={100}
      step={5}
      value={[percent]}
      onValueChange={({ value }) => setDragged(value[0]!)}
      onValueChangeEnd={({ value }) => {
        restyle(layer, { opacity: value[0]! / 100 });
        setDragged(null);
      }}
    >
      <Flex justify="space-between" textStyle="caption" color="fg.muted">
        <Slider.Label textStyle="caption">{t("projectMap.opacity")}</Slider.Label>
        {percent}%
      </Flex>
      <Slider.Control>
        <Slider.Track>
          <Slider.Range />
        </Slider.Track>
        <Slider.Thumbs />
      </Slider.Control>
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
