import { Box, Button, Flex, Stack, Text } from "@chakra-ui/react";
import { useMutation } from "@tanstack/react-query";
import { useSelector } from "@xstate/react";
import { ArrowDown, ArrowUp, Globe, Grid3x3, Mountain, Move, Pencil, Plus, Ruler, Trash2, Waves } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import type { Project } from "#core/contract/schemas/files.ts";
import type { Step } from "#core/survey/layer.ts";
import { DRAFT_KINDS, draftOfStep, newDraft } from "#core/survey/steps/draft.ts";
import { siteOf, spaceBefore, stepsInWords } from "#core/survey/steps/wording.ts";
import { type Reviewed, WithVerdict } from "#src/features/rtk/WithVerdict.tsx";
import { applySteps } from "#src/state/editing.ts";
import { useReadOnly, useUneditable } from "#src/state/project.ts";
import { useSay } from "#src/state/verdict.ts";
import { ActionItem, ActionMenu, PopupMenu } from "#src/ui/ActionMenu.tsx";
import { undoAction } from "#src/ui/cells/apply-plan.ts";
import { Failure } from "#src/ui/Failure.tsx";
import { Section } from "#src/ui/Panel.tsx";
import { QuietButton } from "#src/ui/QuietButton.tsx";
import { showToast } from "#src/ui/toast.ts";
import { beginCorrection, correcting } from "./correcting.ts";
import { ProjectSystemDialog } from "./ProjectSystemDialog.tsx";
import { StepForm } from "./StepForm.tsx";

const ICONS = { shift: Move, pole: Ruler, geoid: Mountain, conversion: Grid3x3, bed: Waves };

function StepList({ layer, verdict: { job } }: Reviewed) {
  const { t } = useTranslation();
  const say = useSay();
  const readOnly = useUneditable();
  const { steps, space, table, observations } = job;
  const site = siteOf(space, layer.version.footprint ?? layer.version.bounds, observations.times?.zoneMinutes);
  const save = useMutation({
    mutationFn: (changed: Step[]) => applySteps(layer, changed),
    onSuccess(_, changed) {
      if (changed.length < steps.length)
        showToast({ type: "info", title: t("rtk.steps.removed"), action: undoAction(layer) });
    },
  });
  const busy = readOnly ?? (save.isPending ? t("rtk.steps.saving") : null);
  const swapped = (at: number) => steps.toSpliced(at, 2, steps[at + 1]!, steps[at]!);

  const actionsFor = (step: Step, at: number) =>
    [
      {
        label: t("rtk.steps.edit"),
        icon: Pencil,
        run: () => beginCorrection(layer, draftOfStep(step, { ...site, space: spaceBefore(steps, at, space) }), step),
      },
      at > 0 && { label: t("rtk.steps.earlier"), icon: ArrowUp, run: () => save.mutate(swapped(at - 1)) },
      at < steps.length - 1 && { label: t("rtk.steps.later"), icon: ArrowDown, run: () => save.mutate(swapped(at)) },
      { label: t("rtk.steps.remove"), icon: Trash2, run: () => save.mutate(steps.toSpliced(at, 1)) },
    ].flatMap((action) => (action ? { ...action, disabledReason: busy } : []));

  const isPlaced = space.system !== null && space.system.kind !== "local";
  const lacks = {
    shift: null,
    pole: null,
    geoid: isPlaced ? null : t("rtk.steps.needsSystem"),
    conversion: isPlaced ? null : t("rtk.steps.needsSystem"),
    bed: table.attributes.length > 0 ? null : t("rtk.steps.needsDepths"),
  };
  const add = (
    <Button alignSelf="start" disabled={busy !== null} title={busy ?? undefined}>
      <Plus /> {t("rtk.steps.add")}
    </Button>
  );
  return (
    <Section title={say("report.corrections")}>
      <Text color="fg.muted">{steps.length > 0 ? t("rtk.steps.order") : t("rtk.steps.empty")}</Text>
      <Stack as="ol" aria-label={say("report.corrections")} gap="2" _empty={{ display: "none" }}>
        {stepsInWords(steps, site, say).map(({ title, what, where }, at) => (
          <Flex as="li" key={at} gap="2" ps="3" pe="1" py="1.5" borderWidth="1px" rounded="md">
            <Box color="fg.muted">{at + 1}</Box>
            <Box flex="1" minW="0" overflowWrap="anywhere">
              <Text fontWeight="semibold">{title}</Text>
              <Text fontVariantNumeric="tabular-nums">{what}</Text>
              <Text textStyle="caption" color="fg.muted">
                {where}
              </Text>
            </Box>
            <ActionMenu label={t("common.actionsFor", { name: title })} actions={actionsFor(steps[at]!, at)} />
          </Flex>
        ))}
      </Stack>
      <Failure error={save.error} />
      <PopupMenu trigger={add}>
        {DRAFT_KINDS.map((kind) => (
          <ActionItem
            key={kind}
            label={t(`rtk.steps.kind.${kind}`)}
            icon={ICONS[kind]}
            disabledReason={lacks[kind]}
            run={() => beginCorrection(layer, newDraft(kind))}
          />
        ))}
      </PopupMenu>
    </Section>
  );
}

function ProjectSystem({ project }: { project: Project }) {
  const { t } = useTranslation();
  const readOnly = useReadOnly();
  const [open, setOpen] = useState(false);
  return (
    <Section title={t("rtk.system.title")} borderBottomWidth="0">
      <Text overflowWrap="anywhere">{project.system?.name ?? t("projects.noSystem")}</Text>
      <QuietButton
        alignSelf="start"
        disabled={readOnly !== null}
        title={readOnly ?? undefined}
        onClick={() => setOpen(true)}
      >
        <Globe /> {t("rtk.system.change")}
      </QuietButton>
      {open && <ProjectSystemDialog project={project} onClose={() => setOpen(false)} />}
    </Section>
  );
}

export default function StepsTab({ project }: { project: Project }) {
  const correction = useSelector(correcting, ({ context }) => context.draft);
  return (
    <WithVerdict>
      {(reviewed) =>
        correction?.layerId === reviewed.layer.id ? (
          <StepForm {...reviewed} correction={correction} />
        ) : (
          <>
            <StepList {...reviewed} />
            <ProjectSystem project={project} />
          </>
        )
      }
    </WithVerdict>
  );
}
