import { Box, Flex, Stack, Text } from "@chakra-ui/react";
import { useTranslation } from "react-i18next";
import { changedFields, merge } from "#core/survey/editing/merge.ts";
import { shownFeatures } from "#core/survey/editing/stored-form.ts";
import type { Feature } from "#core/survey/features.ts";
import type { Clash, Side, WaitingEdit } from "#machines/outbox/waiting-edit.ts";
import { formatDate } from "#src/i18n/format.ts";
import { outboxActor } from "#src/state/editing-actor.ts";
import { newClientId } from "#src/state/editing-ids.ts";
import { QuietButton } from "#src/ui/QuietButton.tsx";
import { Comparison } from "./Comparison.tsx";
import { filledFields, titleOf } from "./field-text.ts";

/** The rest come up as these are decided. */
const MOST_SHOWN = 20;

function Choices({ edit, clashes }: { edit: WaitingEdit; clashes: Clash[] }) {
  const { t } = useTranslation();
  const choose = (side: Side) =>
    outboxActor.send({
      type: "choose",
      id: edit.id,
      featureIds: clashes.map(({ id }) => id),
      side,
      newId: newClientId(),
    });
  return (
    <Flex gap="2" justify="end" wrap="wrap">
      {(["mine", "theirs"] as const).map((side) => (
        <QuietButton key={side} onClick={() => choose(side)}>
          {clashes.length > 1
            ? t(`editing.clash.all.${side}`, { total: clashes.length })
            : t(`editing.clash.keep.${side}`)}
        </QuietButton>
      ))}
    </Flex>
  );
}

function OneClash({ edit, clash }: { edit: WaitingEdit; clash: Clash }) {
  const { t } = useTranslation();
  const shown = (feature: Feature | null) => feature && shownFeatures([feature], edit.layer)[0]!;
  const outcomes = merge(clash, clash.theirs);
  const [before, mine, theirs] = [shown(clash.before), shown(outcomes.mine), shown(outcomes.theirs)];
  const left = (mine ?? theirs)!;
  // Against a deletion, what matters is what the other side changed.
  const [one, other] = mine && theirs ? [mine, theirs] : [before, left];
  const differing = one ? changedFields(one, other) : [];
  const sides = [
    { title: t("editing.clash.mine", { time: formatDate(edit.madeAt) }), feature: mine },
    { title: clash.by ? `${clash.by.name} · ${formatDate(clash.by.at)}` : t("editing.clash.theirs"), feature: theirs },
  ];
  const title = titleOf(before ?? left);
  return (
    <Stack role="group" aria-label={title} gap="2">
      <Box>
        <Text fontWeight="medium" truncate>
          {title}
        </Text>
        <Comparison
          sides={sides}
          fields={differing.length > 0 ? differing : filledFields(left)}
          geographic={edit.layer.geographic}
        />
      </Box>
      <Choices edit={edit} clashes={[clash]} />
    </Stack>
  );
}

export function Clashes({ edit }: { edit: WaitingEdit }) {
  const { t } = useTranslation();
  const { clashes } = edit;
  return (
    <Stack gap="4">
      <Text color="fg.muted">{t("editing.clash.help")}</Text>
      {clashes.length > 1 && <Choices edit={edit} clashes={clashes} />}
      {clashes.slice(0, MOST_SHOWN).map((clash) => (
        <OneClash key={clash.id} edit={edit} clash={clash} />
      ))}
      {clashes.length > MOST_SHOWN && (
        <Text color="fg.muted">{t("editing.more", { count: clashes.length - MOST_SHOWN })}</Text>
      )}
    </Stack>
  );
}
