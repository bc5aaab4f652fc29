import { Box, Button, Grid, Stack } from "@chakra-ui/react";
import { useMutation } from "@tanstack/react-query";
import { useMemo, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Layer } from "#core/contract/schemas/layers.ts";
import { MERGE_MODES, type MergeMode } from "#core/survey/merge/prepare.ts";
import type { Tolerances } from "#core/survey/quality/tolerances.ts";
import { useWaitingEdits } from "#src/state/editing.ts";
import { closeDialog, type MergeRequest } from "#src/state/panels.ts";
import { useLayers } from "#src/state/project.ts";
import { useReviewSettings } from "#src/state/review.ts";
import { Failure } from "#src/ui/Failure.tsx";
import { CheckField, SelectField } from "#src/ui/fields.tsx";
import { Modal } from "#src/ui/Modal.tsx";
import { Message } from "#src/ui/notes.tsx";
import { QuietButton } from "#src/ui/QuietButton.tsx";
import { Loaded } from "#src/ui/states.tsx";
import { PlanView } from "./PlanView.tsx";
import { saveMerge } from "./save-merge.ts";
import { useDraft } from "./use-draft.ts";
import { type RecordedIn, useMerging } from "./use-merging.ts";

interface Props {
  source: Layer;
  target: Layer;
  others: Layer[];
  mode: MergeMode;
  tolerances: Tolerances;
  onChange: (change: Partial<MergeRequest>) => void;
}

function Merge({ source, target, others, mode, tolerances, onChange }: Props) {
  const { t } = useTranslation();
  const [recordedIn, setRecordedIn] = useState<RecordedIn>("unsaid");
  const [spendsSource, setSpendsSource] = useState(source.version.importId !== null);
  const { merging, rival, refusal, loading } = useMerging(target, source, recordedIn, mode);
  const limits = useMemo(
    () => ({ horizontal: tolerances.repeatHorizontal, vertical: tolerances.repeatVertical }),
    [tolerances],
  );
  const draft = useDraft(merging, limits);
  const isWaiting = useWaitingEdits([source.id, target.id]) > 0;
  const save = useMutation({ mutationFn: () => saveMerge(target, draft!, spendsSource ? source : null) });

  const footer = (
    <>
      <Box w="full" _empty={{ display: "none" }}>
        {isWaiting ? <Message tone="warning">{t("editing.waitFirst")}</Message> : <Failure error={save.error} />}
      </Box>
      <Box me="auto">
        <CheckField label={t("merge.spendSource")} checked={spendsSource} onChange={setSpendsSource} />
      </Box>
      <QuietButton onClick={closeDialog}>{t("merge.keepApart")}</QuietButton>
      <Button loading={save.isPending} disabled={!draft || isWaiting} onClick={() => save.mutate()}>
        {t("merge.confirm")}
      </Button>
    </>
  );
  return (
    <Modal title={t("merge.title", { name: source.name })} width="800px" onClose={closeDialog} footer={footer}>
      <Stack gap="4">
        <Grid templateColumns={{ base: "minmax(0, 1fr)", sm: "repeat(2, minmax(0, 1fr))" }} gap="3" alignItems="start">
          <SelectField
            label={t("merge.target")}
            value={target.id}
            options={others.map(({ id, name, version: { count } }) => [
              id,
              `${name} · ${t("editing.features", { count })}`,
            ])}
            onChange={(targetId) => onChange({ targetId })}
          />
          <SelectField
            label={t("merge.mode.title")}
            help={t(`merge.mode.help.${mode}`)}
            value={mode}
            options={MERGE_MODES.map((each) => [each, t(`merge.mode.${each}`)])}
            onChange={(chosen) => onChange({ mode: chosen })}
          />
        </Grid>
        {rival && (
          <SelectField<RecordedIn>
            label={t("merge.recorded.title")}
            help={t("merge.recorded.help", { name: target.name })}
            value={recordedIn}
            options={[
              ["unsaid", t("merge.recorded.unsaid")],
              ["rival", t("merge.recorded.rival", { system: rival.system.name })],
              ["own", t("merge.recorded.own", { system: source.version.placement?.system.name })],
            ]}
            onChange={setRecordedIn}
          />
        )}
        {loading && <Loaded query={loading}>{() => null}</Loaded>}
        <Failure error={refusal} />
        {draft && <PlanView draft={draft} target={target} />}
      </Stack>
    </Modal>
  );
}

export default function MergeDialog(request: MergeRequest) {
  const { t } = useTranslation();
  const [{ sourceId, targetId, mode = "add" }, setRequest] = useState(request);
  const [layers = [], settings] = [useLayers().data, useReviewSettings()];
  const source = layers.find(({ id }) => id === sourceId);
  const others = layers.filter((layer) => layer !== source && layer.kind === "features");
  const target = others.find(({ id }) => id === targetId) ?? others[0];
  if (!source || !target || !settings.data) {
    return (
      <Modal title={t("merge.confirm")} width="800px" onClose={closeDialog}>
        <Loaded query={settings}>{() => <Message tone="info">{t("merge.needsTwo")}</Message>}</Loaded>
      </Modal>
    );
  }
  return (
    <Merge
      key={target.id}
      {...{ source, target, others, mode, tolerances: settings.data.tolerances }}
      onChange={(change) => setRequest({ sourceId, targetId: target.id, mode, ...change })}
    />
  );
}
