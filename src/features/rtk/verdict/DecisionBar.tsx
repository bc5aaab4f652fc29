import { Flex, Input, Stack, Text } from "@chakra-ui/react";
import { useMutation } from "@tanstack/react-query";
import { Check, X } from "lucide-react";
import { useMemo, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Language } from "#core/contract/languages.ts";
import type { Layer } from "#core/contract/schemas/layers.ts";
import { SHAPES } from "#core/survey/features.ts";
import { decide, decisionColumnNames } from "#core/survey/quality/decide.ts";
import type { Decision } from "#core/survey/quality/decisions.ts";
import { faultsOf, reasonReader } from "#core/survey/quality/resurvey.ts";
import type { Verdict } from "#core/survey/quality/verdict.ts";
import type { Wording } from "#core/survey/quality/wording.ts";
import { applyEdit, applySetup } from "#src/state/editing.ts";
import { useUneditable } from "#src/state/project.ts";
import { clearSelection, useSelection } from "#src/state/selection.ts";
import { useSay } from "#src/state/verdict.ts";
import { undoAction } from "#src/ui/cells/apply-plan.ts";
import { Failure } from "#src/ui/Failure.tsx";
import { QuietButton } from "#src/ui/QuietButton.tsx";
import { showToast } from "#src/ui/toast.ts";

interface Props {
  layer: Layer;
  verdict: Verdict;
  wording: Wording;
}

const POINT = SHAPES.indexOf("point");

/** A layer with typed columns takes values only for those that it lists. */
async function withColumnsNamed(layer: Layer, names: string[]): Promise<Layer> {
  const { columns } = layer.version.setup;
  const lacking = names.filter((name) => columns?.every((column) => column.name !== name));
  if (!columns || lacking.length === 0) return layer;
  const added = lacking.map((name) => ({ name, type: "text" as const }));
  return applySetup(layer, { columns: [...columns, ...added] }, { quiet: true });
}

/** Accepts or rejects the selected points, wherever they were selected. */
export function DecisionBar({ layer, verdict, wording }: Props) {
  const { t, i18n } = useTranslation();
  const say = useSay();
  const readOnly = useUneditable();
  const { table, decisions } = verdict.job;
  const selection = useSelection(table);
  const rows = useMemo(() => selection.rows.filter((row) => table.shapes[row] === POINT), [selection, table]);
  const [reason, setReason] = useState("");

  const save = useMutation({
    async mutationFn(decision: Decision | null) {
      const [language, chosen] = [i18n.language as Language, new Set(rows)];
      const faults = faultsOf(verdict, wording, (row) => chosen.has(row));
      const reasonFor = (row: number) =>
        reason.trim() || (decision === "rejected" ? (faults.get(row)?.join("; ") ?? "") : "");
      const ready = await withColumnsNamed(layer, Object.values(decisionColumnNames(table, language)));
      if (!(await applyEdit(ready, decide(verdict, rows, decision, reasonFor, language)))) return;
      const title = t(`rtk.decided.${decision ?? "cleared"}`, { number: rows.length });
      showToast({ type: "info", title, action: undoAction(layer) });
      setReason("");
      clearSelection();
    },
  });
  if (rows.length === 0) return null;

  const only = rows.length === 1 ? rows[0]! : undefined;
  const decided = only !== undefined && decisions.get(only);
  const button = (decision: Decision | null) => ({
    disabled: readOnly !== null || save.isPending,
    title: readOnly ?? undefined,
    onClick: () => save.mutate(decision),
  });
  return (
    <Stack
      role="group"
      aria-label={say("report.decision")}
      position="sticky"
      // Without a GPU, Chromium cuts an opaque layer out of the map behind it, upside down.
      opacity={0.998}
      bottom="0"
      gap="2"
      px="4"
      py="2.5"
      bg="bg.subtle"
      borderTopWidth="1px"
    >
      <Text lineClamp="2" overflowWrap="anywhere">
        <b>{only === undefined ? t("layers.pointCount", { count: rows.length }) : wording.nameOf(only)}</b>
        {decided && ` · ${[say(`decision.${decided}`), reasonReader(verdict)(only)].filter(Boolean).join(": ")}`}
      </Text>
      <Input
        aria-label={say("report.reason")}
        placeholder={say("report.reason")}
        bg="bg.panel"
        maxLength={500}
        value={reason}
        onChange={({ target }) => setReason(target.value)}
      />
      <Flex gap="1.5" wrap="wrap">
        <QuietButton {...button("accepted")}>
          <Check /> {t("rtk.accept")}
        </QuietButton>
        <QuietButton {...button("rejected")}>
          <X /> {t("rtk.reject")}
        </QuietButton>
        {rows.some((row) => decisions.has(row)) && (
          <QuietButton {...button(null)}>{t("rtk.clearDecision")}</QuietButton>
        )}
      </Flex>
      <Failure error={save.error} />
    </Stack>
  );
}
