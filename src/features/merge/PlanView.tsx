import { Flex, Text } from "@chakra-ui/react";
import { useTranslation } from "react-i18next";
import type { Layer } from "#core/contract/schemas/layers.ts";
import { placesLayer } from "#core/survey/merge/reaches.ts";
import { siteOf, stepsInWords } from "#core/survey/steps/wording.ts";
import { useSay } from "#src/state/verdict.ts";
import { CheckField } from "#src/ui/fields.tsx";
import { Notes } from "#src/ui/notes.tsx";
import { Group } from "#src/ui/Panel.tsx";
import { Repeats } from "./Repeats.tsx";
import { Updates } from "./Updates.tsx";
import type { Draft } from "./use-draft.ts";

function Tally({ plan: { additions, replacement } }: Draft) {
  const { t } = useTranslation();
  const counts = {
    fresh: additions.fresh.length,
    repeats: additions.repeats.length,
    differing: replacement?.differing.length,
    updated: replacement?.updated.length,
    known: additions.known + (replacement?.unchanged ?? 0),
    lacking: replacement?.lacking.length,
    deleted: replacement?.deleted,
    own: replacement?.ownRows.length,
  };
  return (
    <Flex
      as="ul"
      aria-label={t("merge.tally.title")}
      wrap="wrap"
      columnGap="5"
      rowGap="1"
      px="3"
      py="2"
      bg="bg.subtle"
      rounded="md"
    >
      {Object.entries(counts)
        .filter(([key, number]) => number || key === "fresh")
        .map(([key, number]) => (
          <li key={key}>
            {t(`merge.tally.${key}`)} <b>{t("rtk.number", { number })}</b>
          </li>
        ))}
    </Flex>
  );
}

function Corrections({ merging, plan, extend, target }: Draft & { target: Layer }) {
  const { t } = useTranslation();
  const say = useSay();
  const { steps } = merging.target;
  const words = stepsInWords(steps, siteOf(merging.reading, target.version.footprint ?? target.version.bounds), say);
  return (
    <Group title={t("merge.steps.title")}>
      <Text textStyle="caption" color="fg.muted">
        {t("merge.steps.help")}
      </Text>
      {words.map(
        ({ title, what }, at) =>
          !placesLayer(steps[at]!) && (
            <CheckField
              key={at}
              label={`${title}: ${what}`}
              checked={plan.extended.has(at)}
              onChange={(wanted) => extend(at, wanted)}
            />
          ),
      )}
    </Group>
  );
}

export function PlanView({ draft, target }: { draft: Draft; target: Layer }) {
  const { t } = useTranslation();
  const { merging, removesLacking, removeLacking } = draft;
  const { additions, replacement } = draft.plan;
  const hasMoved = replacement?.differing.some(({ moved }) => moved);
  const isCorrected = !merging.target.steps.every(placesLayer);
  const hasNewPositions = additions.fresh.length + additions.repeats.length > 0 || (hasMoved && !draft.plan.keepsSteps);
  return (
    <>
      <Tally {...draft} />
      <Notes notes={merging.notes} />
      {hasMoved && isCorrected && (
        <CheckField label={t("merge.steps.keep")} checked={draft.plan.keepsSteps} onChange={draft.keepSteps} />
      )}
      {hasNewPositions && isCorrected && <Corrections {...draft} target={target} />}
      {replacement && replacement.lacking.length > 0 && (
        <CheckField
          label={t(replacement.lackingEdited > 0 ? "merge.removeLackingEdited" : "merge.removeLacking", {
            number: replacement.lacking.length,
            edited: replacement.lackingEdited,
          })}
          checked={removesLacking}
          onChange={removeLacking}
        />
      )}
      {replacement && replacement.differing.length > 0 && <Updates {...draft} differing={replacement.differing} />}
      {additions.repeats.length > 0 && <Repeats {...draft} />}
    </>
  );
}
