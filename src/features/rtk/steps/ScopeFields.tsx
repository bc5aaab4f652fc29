import { Stack } from "@chakra-ui/react";
import { useMemo } from "react";
import { useTranslation } from "react-i18next";
import { showMoment, spanOf } from "#core/survey/quality/times.ts";
import type { StepDraft } from "#core/survey/steps/draft.ts";
import { rowsReached } from "#core/survey/steps/reach.ts";
import { SelectField, TextField } from "#src/ui/fields.tsx";
import type { FormProps } from "./form.ts";

export function ScopeFields({ draft, bench: { job }, change, field, selected }: FormProps & { selected: Uint32Array }) {
  const { t } = useTranslation();
  const {
    table,
    points,
    observations: { times },
  } = job;
  const given = useMemo(() => draft.given && rowsReached(table, draft.given), [table, draft.given]);
  const counts = { given: given?.length, all: table.count, selection: selected.length, time: times ? 0 : undefined };
  const scopes = (Object.keys(counts) as StepDraft["scope"][]).filter((scope) => counts[scope] !== undefined);

  function choose(scope: StepDraft["scope"]) {
    // A range starts as that of the points in hand, such as those dragged over in the chart.
    const span = times && scope === "time" && spanOf(times, selected.length > 1 ? selected : (given ?? points));
    const [from, to] = span ? span.map((time) => showMoment(time, times.zoneMinutes)) : [];
    change({ scope, ...(from && to && { typed: { ...draft.typed, from, to } }) });
  }
  return (
    <Stack gap="2">
      <SelectField
        label={t("rtk.scope.label")}
        help={draft.scope === "selection" ? t("rtk.scope.selectionHelp") : undefined}
        value={draft.scope}
        options={scopes.map((scope) => [scope, t(`rtk.scope.${scope}`, { number: counts[scope] })])}
        onChange={choose}
      />
      {draft.scope === "time" && (
        <>
          <TextField {...field("from", t("rtk.scope.from"))} />
          <TextField {...field("to", t("rtk.scope.to"))} />
        </>
      )}
    </Stack>
  );
}
