import { Box, Button, Flex, Grid, Spinner, Stack } from "@chakra-ui/react";
import { useMachine } from "@xstate/react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { fromPromise } from "xstate";
import type { ImportChoices, ImportInfo } from "#core/contract/schemas/imports.ts";
import type { Layer } from "#core/contract/schemas/layers.ts";
import { areaAround } from "#core/geodesy/area-around.ts";
import type { CoordinateSystem } from "#core/geodesy/system.ts";
import type { ImportReview } from "#core/survey/import-review.ts";
import { importMachine, type ImportRun } from "#machines/import/import-machine.ts";
import { call } from "#src/api/client.ts";
import { useSystemContext } from "#src/map/use-system-context.ts";
import { awaitImport } from "#src/state/map-focus.ts";
import { awaitedMerges } from "#src/state/merging.ts";
import { closeDialog } from "#src/state/panels.ts";
import { useLayers, useProject } from "#src/state/project.ts";
import { refresh } from "#src/state/server-data.ts";
import { Select } from "#src/ui/fields.tsx";
import { Modal } from "#src/ui/Modal.tsx";
import { Message, Notes } from "#src/ui/notes.tsx";
import { Group } from "#src/ui/Panel.tsx";
import { QuietButton } from "#src/ui/QuietButton.tsx";
import { Failed, Loaded, Loading } from "#src/ui/states.tsx";
import { SystemField } from "#src/ui/systems/SystemField.tsx";
import { ColumnRoles } from "./ColumnRoles.tsx";
import { FileLayers } from "./FileLayers.tsx";
import { FileSettings } from "./FileSettings.tsx";
import { Landing } from "./Landing.tsx";
import { Tally } from "./Tally.tsx";
import { LEAVES_WORK, MERGE_MODE_OF, type Target, targetsFor } from "./targets.ts";
import { useStartingChoices } from "./use-starting-settings.ts";

function machineFor(id: string) {
  return importMachine.provide({
    actors: {
      review: fromPromise<ImportReview, ImportChoices>(({ input, signal }) =>
        call("reviewImport", { params: { id }, body: input }, { signal, quiet: true }),
      ),
      run: fromPromise<unknown, ImportRun>(async ({ input: { merge, ...body } }) => {
        const started = await call("runImport", { params: { id }, body }, { quiet: true });
        if (merge !== undefined) awaitedMerges.set(started.id, merge);
        awaitImport(started.id);
        await refresh("import", "layer");
        closeDialog();
      }),
    },
  });
}

interface Props {
  subject: ImportInfo;
  /** Given when its file is being read again, perhaps to try `system`. */
  layer?: Layer;
  system?: CoordinateSystem | null;
}

export default function ImportDialog({ subject, layer, system }: Props) {
  const { t } = useTranslation();
  const earlier = useLayers().data?.find(({ id }) => id === (layer?.id ?? subject.earlierLayerId));
  const starting = useStartingChoices(subject, earlier);
  const title = t("import.title", { name: subject.files[0]!.path });
  if (starting.data) {
    return (
      <Review
        title={title}
        subject={subject}
        earlier={earlier}
        input={{ ...starting.data, system: system ?? starting.data.system }}
      />
    );
  }
  return (
    earlier && (
      <Modal title={title} width="1180px" onClose={closeDialog}>
        <Loaded query={starting}>{() => null}</Loaded>
      </Modal>
    )
  );
}

function Review({
  title,
  subject,
  earlier,
  input,
}: {
  title: string;
  subject: ImportInfo;
  earlier?: Layer;
  input: ImportChoices;
}) {
  const { t } = useTranslation();
  const project = useProject().data;
  const systemContext = useSystemContext();
  const [chosenTarget, setTarget] = useState<Target>();
  const [machine] = useState(() => machineFor(subject.id));
  const [state, send] = useMachine(machine, { input });
  const { review, choices, failure } = state.context;
  const current = state.matches({ choosing: "reviewed" });
  const targets = earlier ? targetsFor(t, earlier, review, subject.status === "done") : [];
  // Another sheet is another survey, not a correction of this one.
  const usual = input.settings.sheet && input.settings.sheet !== review?.settings.sheet ? "add" : targets[0]?.[0];
  const target = targets.find(([each]) => each === chosenTarget)?.[0] ?? usual ?? "add";
  const mode = MERGE_MODE_OF[target];
  const merge = earlier && (mode ? { targetId: earlier.id, mode } : null);
  const carriedOver =
    subject.status !== "done" && input.settings.columns && choices.settings.columns === input.settings.columns;
  const confirm = { type: "confirm", replaceLayerId: target === "replace" ? earlier?.id : undefined, merge } as const;
  const system = choices.system === undefined || current ? (review?.placement?.system ?? null) : choices.system;
  const adopted = system && choices.system && project?.system === null;
  const layers = review?.report.layers;

  const footer = (
    <>
      <Flex flex="1" align="center" gap="3">
        {review && <Tally review={review} />}
        {(state.matches({ choosing: "reviewing" }) || state.matches({ choosing: "changed" })) && (
          <Spinner size="xs" color="fg.muted" aria-label={t("common.loading")} />
        )}
      </Flex>
      {earlier && (
        <Box maxW="360px">
          <Select
            aria-label={t(layers ? "import.featureTarget" : "import.target")}
            value={target}
            onChange={setTarget}
            options={targets}
          />
        </Box>
      )}
      <QuietButton onClick={closeDialog}>{t("import.later")}</QuietButton>
      <Button disabled={!state.can(confirm)} loading={!state.matches("choosing")} onClick={() => send(confirm)}>
        {review && !review.refusal && !review.placement && !layers?.some((each) => each.system)
          ? t("import.confirmUnplaced")
          : t("import.confirm")}
      </Button>
    </>
  );

  return (
    <Modal title={title} width="1180px" onClose={closeDialog} footer={footer}>
      {state.matches({ choosing: "failed" }) && (
        <Failed message={failure!.message} onRetry={() => send({ type: "retry" })} />
      )}
      {!review && !failure && <Loading />}
      {review && (
        <Grid templateColumns={{ base: "minmax(0, 1fr)", lg: "minmax(0, 1fr) 400px" }} gap="6">
          <Stack gap="4">
            <FileSettings
              settings={{ ...review.settings, ...choices.settings }}
              sheets={review.head?.sheets ?? []}
              layers={layers}
              isZip={/\.zip$/i.test(subject.files[0]!.path)}
              isGrid={review.coordinates !== "geographic"}
              onChange={(settings) => send({ type: "set", settings })}
              onDetectAgain={Object.keys(choices.settings).length > 0 ? () => send({ type: "detectAgain" }) : undefined}
            />
            {carriedOver && <Message tone="info">{t("import.carriedOver")}</Message>}
            {review.refusal && <Notes notes={[review.refusal]} boxed />}
            {current && failure && (
              <Message tone="error" boxed>
                {failure.message}
              </Message>
            )}
            {layers && layers.length > 0 && <FileLayers layers={layers} />}
            {review.head && (
              <ColumnRoles
                head={review.head}
                roles={
                  (current ? review.settings.columns : (choices.settings.columns ?? review.settings.columns)) ?? []
                }
                skippedLines={review.report.notes.flatMap(({ level, line }) =>
                  level === "skipped" && line ? line : [],
                )}
                onChange={(columns) => send({ type: "set", settings: { columns } })}
              />
            )}
            <Notes
              notes={review.report.notes.filter(
                ({ level, code }) =>
                  (level !== "skipped" || layers) &&
                  !code.startsWith("datum") &&
                  ((code !== LEAVES_WORK && !code.startsWith("road.replacing")) || target === "replace") &&
                  !review.questions.some((asked) => asked.code === code),
              )}
            />
          </Stack>
          <Stack gap="4">
            <Group title={t("systems.title")}>
              <SystemField
                {...systemContext}
                {...(system && system.kind !== "local" && { site: areaAround(review.sample) })}
                value={system}
                onChange={(chosen) => send({ type: "useSystem", system: chosen })}
                noneLabel={t("layers.notPlacedOption")}
                badge={review.placement ? t(`systems.origin.${review.placement.origin}`) : undefined}
              />
              {adopted && <Message tone="info">{t("import.projectAdopts")}</Message>}
            </Group>
            <Landing review={review} project={project} onFix={(index) => send({ type: "applyFix", index })} />
          </Stack>
        </Grid>
      )}
    </Modal>
  );
}
