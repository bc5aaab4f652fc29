import { useMemo } from "react";
import { useTranslation } from "react-i18next";
import {
  choiceAmongAll,
  choicesFor,
  REPEAT_CHOICES,
  type Repeat,
  worstFirst,
} from "#core/survey/merge/plan-additions.ts";
import { placesLayer } from "#core/survey/merge/reaches.ts";
import { ChoiceTable } from "./ChoiceTable.tsx";
import type { Draft } from "./use-draft.ts";

export function Repeats({ merging, plan, limits, choiceOf, chooseRepeats }: Draft) {
  const { t } = useTranslation();
  const repeats = useMemo(() => worstFirst(plan.additions.repeats, limits), [plan, limits]);
  const isCorrected = merging.carried.length > 0 || !merging.target.steps.every(placesLayer);
  function remarkOf(repeat: Repeat): string | undefined {
    if (repeat.rejected) return t(`merge.repeats.rejected.${repeat.rejected}`);
    return isCorrected && choiceOf(repeat) === "average" ? t("merge.repeats.meanIsFinal") : undefined;
  }
  return (
    <ChoiceTable
      title={t("merge.repeats.title")}
      help={t("merge.repeats.help")}
      items={repeats}
      reading={merging.reading}
      limits={limits}
      rowOf={(repeat) => ({
        name: repeat.shot.name,
        remark: remarkOf(repeat),
        offset: repeat.offset,
        choice: choiceOf(repeat),
        options: choicesFor(repeat).map((choice) => [choice, t(`merge.repeats.choice.${choice}`)]),
      })}
      forAll={REPEAT_CHOICES.map((choice) => [
        choice,
        choice === "average" ? t("merge.repeats.averageAll") : t(`merge.repeats.choice.${choice}`),
      ])}
      onChoose={({ shot }, choice) => chooseRepeats([[shot.id, choice]])}
      onChooseAll={(choice) =>
        chooseRepeats(repeats.map((each) => [each.shot.id, choiceAmongAll(each, choice, limits)]))
      }
    />
  );
}
