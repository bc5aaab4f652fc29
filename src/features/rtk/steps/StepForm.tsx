import { Button, Flex, Grid } from "@chakra-ui/react";
import { useSelector } from "@xstate/react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { Refusal } from "#core/geodesy/refusal.ts";
import { tiedAnchors } from "#core/survey/steps/draft-step.ts";
import type { DraftField, StepDraft } from "#core/survey/steps/draft.ts";
import type { Problem } from "#core/survey/drawing/typed-form.ts";
import { problemText, withUnit } from "#src/features/rtk/typed.ts";
import type { Reviewed } from "#src/features/rtk/WithVerdict.tsx";
import { applySteps } from "#src/state/editing.ts";
import { undoAction } from "#src/ui/cells/apply-plan.ts";
import { Failure } from "#src/ui/Failure.tsx";
import { TextField } from "#src/ui/fields.tsx";
import { Form } from "#src/ui/Form.tsx";
import { Message } from "#src/ui/notes.tsx";
import { Section } from "#src/ui/Panel.tsx";
import { QuietButton } from "#src/ui/QuietButton.tsx";
import { showToast } from "#src/ui/toast.ts";
import { BedFields } from "./BedFields.tsx";
import { ConversionFields, GeoidFields } from "./ConversionFields.tsx";
import { type Correction, correcting } from "./correcting.ts";
import { EffectPreview } from "./EffectPreview.tsx";
import type { FormProps } from "./form.ts";
import { ScopeFields } from "./ScopeFields.tsx";
import { ShiftFields } from "./ShiftFields.tsx";
import { usePreview } from "./use-preview.ts";

function PoleFields({ bench, field }: FormProps) {
  const { t } = useTranslation();
  return (
    <Grid templateColumns="1fr 1fr" gap="2" alignItems="start">
      <TextField {...field("recorded", withUnit(t, bench.job.space, t("rtk.pole.recorded")))} />
      <TextField {...field("actual", withUnit(t, bench.job.space, t("rtk.pole.actual")))} />
    </Grid>
  );
}

export function StepForm({ correction, ...reviewed }: Reviewed & { correction: Correction }) {
  const { t } = useTranslation();
  const { layer } = reviewed;
  const { draft } = correction;
  const { kind } = draft;
  const saving = useSelector(correcting, (snapshot) => snapshot.matches("saving"));
  const error = useSelector(correcting, ({ context }) => context.error);
  const { preview, content, bench, anchors, selected, isCurrent, ...read } = usePreview(reviewed, correction);
  const problems: Partial<Record<DraftField, Problem>> = read.problems;
  const [attempted, setAttempted] = useState(false);

  function change(parts: Partial<StepDraft>) {
    // A file is read while the user goes on typing, so its result joins the draft as it is by then.
    const now = correcting.getSnapshot().context.draft;
    if (!now) return;
    // A shift's shot follows the selection only until the form is touched, so that its points can be selected next.
    const tie = now.draft.tie && { ...now.draft.tie, from: tiedAnchors(now.draft.tie, anchors).from?.key ?? "" };
    correcting.send({ type: "change", draft: { ...now, draft: { ...now.draft, tie, ...parts } } });
  }
  const field: FormProps["field"] = (name, label) => ({
    label,
    value: draft.typed[name],
    error: attempted ? problemText(t, problems[name], draft.typed[name]) : undefined,
    onChange: (text) => change({ typed: { ...draft.typed, [name]: text } }),
  });
  const form = { draft, bench, change, field };

  function submit() {
    setAttempted(true);
    if (!preview || preview instanceof Refusal || !isCurrent) return;
    const { steps } = preview;
    async function save() {
      await applySteps(layer, steps);
      showToast({ type: "success", title: t("rtk.steps.applied"), action: undoAction(layer) });
    }
    correcting.send({ type: "save", save });
  }

  return (
    <Section
      title={t(correction.replacing ? "rtk.steps.editing" : "rtk.steps.adding", { kind: t(`rtk.steps.kind.${kind}`) })}
      borderBottomWidth="0"
    >
      <Form onSubmit={submit}>
        {kind === "shift" && <ShiftFields {...form} anchors={anchors} />}
        {kind === "pole" && <PoleFields {...form} />}
        {kind === "geoid" && <GeoidFields {...form} area={layer.version.footprint} />}
        {kind === "conversion" && <ConversionFields {...form} />}
        {kind === "bed" && <BedFields {...form} />}
        <ScopeFields {...form} selected={selected} />
        {preview instanceof Refusal ? (
          <Failure error={preview} />
        ) : preview ? (
          !saving && <EffectPreview {...reviewed} {...{ preview, bench, content }} />
        ) : (
          <Message tone={attempted ? "warning" : "info"}>{t("rtk.steps.incomplete")}</Message>
        )}
        <Failure error={error} />
        <Flex gap="2" justify="end" position="sticky" bottom="0" bg="bg.panel" opacity={0.998} py="2" my="-2">
          <QuietButton disabled={saving} onClick={() => correcting.send({ type: "cancel" })}>
            {t("common.cancel")}
          </QuietButton>
          <Button type="submit" loading={saving}>
            {t("rtk.steps.apply")}
          </Button>
        </Flex>
      </Form>
    </Section>
  );
}
