import { Flex, Stack } from "@chakra-ui/react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import type { ColumnKey } from "#core/survey/query.ts";
import { type Plan, planAdd, planReplace, planSet } from "#core/survey/table/plan.ts";
import { readNumber } from "#core/survey/table/read-cell.ts";
import { useSelection } from "#src/state/selection.ts";
import { applyPlan, problemText, refusalOf, settingOf } from "#src/ui/cells/apply-plan.ts";
import { CheckField, SelectField, TextField } from "#src/ui/fields.tsx";
import { FormFooter } from "#src/ui/FormFooter.tsx";
import { Modal } from "#src/ui/Modal.tsx";
import { Message } from "#src/ui/notes.tsx";
import { takesEdit } from "./ColumnMenu.tsx";
import { type BulkEdit, showBulkEdit } from "./table-panes.ts";
import type { View } from "./use-cursor.ts";

const EVERY_TEXT = "";
const close = () => showBulkEdit(null);

/** Sets, adds to or replaces in a column, for the selected rows or all on show. One bad cell stops it all. */
export function BulkDialog({ view, kind, column: given }: { view: View; kind: BulkEdit; column?: ColumnKey }) {
  const { t } = useTranslation();
  const { layer, table, rows } = view;
  const { mask } = useSelection(table);
  const selected = mask ? rows.filter((row) => mask[table.vertexStarts[row]!]) : new Uint32Array();
  const columns = view.columns.filter((column) => takesEdit(column, kind));
  const [form, setForm] = useState({
    key: given ?? { set: "code", add: columns[0]?.key ?? "", replace: EVERY_TEXT }[kind],
    scope: selected.length > 0 ? "selected" : "shown",
    value: "",
    find: "",
    matchCase: false,
    wholeCell: false,
  });
  const [refusal, setRefusal] = useState<string | null>(null);
  const change = (changes: Partial<typeof form>) => {
    setForm({ ...form, ...changes });
    setRefusal(null);
  };
  const { key, value } = form;
  const column = columns.find((each) => each.key === key);
  const chosen = form.scope === "selected" ? selected : rows;

  function plan(): Plan | string {
    const setting = settingOf(layer);
    if (kind === "replace") {
      const fields = column ? [column] : columns.filter(({ type }) => type === "text");
      if (!column && form.find === "") return t("table.bulk.needsFind");
      return planReplace(table, chosen, fields, { ...form, replace: value }, setting);
    }
    if (!column) return t("table.bulk.noColumn");
    if (kind === "set") return planSet(table, chosen, [column], value, setting);
    const amount = readNumber(value, setting.spelling);
    if ("problem" in amount) return problemText({ ...amount, field: column, typed: value });
    return planAdd(table, chosen, column, amount.value, setting);
  }
  function submit() {
    const made = plan();
    if (typeof made === "string") return setRefusal(made);
    const reason = refusalOf(table, made) ?? (made.changed.length === 0 ? t("table.nothingChanged") : null);
    if (reason) return setRefusal(reason);
    close();
    void applyPlan(layer, table, made, true);
  }

  const scopes: [string, string][] = [
    ["shown", t(rows.length < table.count ? "table.bulk.filtered" : "table.bulk.all", { count: rows.length })],
  ];
  if (selected.length > 0) scopes.unshift(["selected", t("table.bulk.selected", { count: selected.length })]);
  const names = columns.map((each): [string, string] => [each.key, each.title]);
  if (kind === "replace") names.unshift([EVERY_TEXT, t("table.bulk.everyText")]);
  const footer = <FormFooter onClose={close}>{t("table.bulk.apply", { count: chosen.length })}</FormFooter>;
  return (
    <Modal title={t(`table.bulk.${kind}`)} width="420px" onClose={close} onSubmit={submit} footer={footer}>
      <Stack gap="3">
        <SelectField
          label={t("table.bulk.rows")}
          value={form.scope}
          options={scopes}
          onChange={(scope) => change({ scope })}
        />
        <SelectField
          label={t("table.column")}
          value={key}
          options={names}
          onChange={(next) => change({ key: next, ...(kind === "set" && { value: "" }) })}
        />
        {kind === "replace" && (
          <TextField
            data-autofocus
            label={t("table.bulk.find")}
            value={form.find}
            onChange={(find) => change({ find })}
          />
        )}
        {kind === "set" && column?.choices ? (
          <SelectField
            label={t("table.bulk.label.set")}
            value={value}
            options={["", ...column.choices].map((choice) => [choice, choice || t("table.emptyValue")])}
            onChange={(choice) => change({ value: choice })}
          />
        ) : (
          <TextField
            data-autofocus={kind !== "replace" || undefined}
            label={t(`table.bulk.label.${kind}`)}
            help={t(`table.bulk.help.${kind}`)}
            value={value}
            onChange={(text) => change({ value: text })}
          />
        )}
        {kind === "replace" && (
          <Flex gap="4" wrap="wrap">
            <CheckField
              label={t("table.bulk.matchCase")}
              checked={form.matchCase}
              onChange={(matchCase) => change({ matchCase })}
            />
            <CheckField
              label={t("table.bulk.wholeCell")}
              checked={form.wholeCell}
              onChange={(wholeCell) => change({ wholeCell })}
            />
          </Flex>
        )}
        {refusal && (
          <Message tone="error" boxed>
            {refusal}
          </Message>
        )}
      </Stack>
    </Modal>
  );
}
