import { useTranslation } from "react-i18next";
import { type Field, keyOfField } from "#core/survey/editing/merge.ts";
import { choicesOfDiffering, type Differing, DIFFERING_CHOICES } from "#core/survey/merge/replace.ts";
import { ChoiceTable } from "./ChoiceTable.tsx";
import type { Draft } from "./use-draft.ts";

/** What a newer state of the layer's file has moved, and what users have edited. */
export function Updates({ merging, limits, settle, chooseDiffering, differing }: Draft & { differing: Differing[] }) {
  const { t } = useTranslation();
  function titleOf(field: Field): string {
    const key = keyOfField(field);
    if (key !== null) return merging.columns.columns.find((column) => column.key === key)?.name ?? key;
    return field === "geometry" ? t("merge.updates.position") : t(`editing.field.${field}`);
  }
  function remarkOf({ fields, contested, moved, offset }: Differing): string {
    const edited = t("merge.updates.edited", { fields: fields.map(titleOf).join(t("common.comma")) });
    const parts = [
      fields.length > 0 && edited,
      contested ? t("merge.updates.contested") : moved && !offset && t("merge.updates.reshaped"),
    ];
    return parts.filter(Boolean).join(" · ");
  }
  return (
    <ChoiceTable
      title={t("merge.updates.title")}
      help={t("merge.updates.help")}
      items={differing}
      reading={merging.reading}
      limits={limits}
      rowOf={(each) => ({
        name: each.now.name || each.now.code || `#${each.now.id}`,
        remark: remarkOf(each),
        offset: each.offset,
        choice: settle(each),
        options: choicesOfDiffering(each).map((choice) => [choice, t(`merge.updates.choice.${choice}`)]),
      })}
      forAll={DIFFERING_CHOICES.map((choice) => [choice, t(`merge.updates.choice.${choice}`)])}
      onChoose={({ now }, choice) => chooseDiffering([[now.id, choice]])}
      onChooseAll={(choice) => chooseDiffering(differing.map(({ now }) => [now.id, choice]))}
    />
  );
}
