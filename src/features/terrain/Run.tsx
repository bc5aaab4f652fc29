import { Button, Flex, Stack } from "@chakra-ui/react";
import { useMachine } from "@xstate/react";
import { useEffect, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import { fromPromise } from "xstate";
import type { TerrainRequest, TerrainRun } from "#core/contract/schemas/terrain.ts";
import { terrainJobMachine, terrainMachine } from "#machines/terrain/terrain-machine.ts";
import { call } from "#src/api/client.ts";
import { savedLayer } from "#src/state/editing-layers.ts";
import { editsSaved } from "#src/state/edits-saved.ts";
import { useReadOnly } from "#src/state/project.ts";
import { attempt, refresh } from "#src/state/server-data.ts";
import { Message, Notes } from "#src/ui/notes.tsx";
import { ProgressBar } from "#src/ui/ProgressBar.tsx";
import { QuietButton } from "#src/ui/QuietButton.tsx";

const machine = terrainMachine.provide({
  actors: {
    start: fromPromise<TerrainRun, { request: TerrainRequest }>(({ input: { request: body } }) =>
      call("startTerrainRun", { body }, { quiet: true }),
    ),
    job: terrainJobMachine.provide({
      actors: {
        check: fromPromise<TerrainRun, { id: string }>(({ input, signal }) =>
          call("getTerrainRun", { params: input }, { signal, quiet: true }),
        ),
      },
    }),
  },
  actions: { cancelJob: (_, params) => attempt(call("cancelJob", { params })) },
});

/** The server works from what it has, which must be what is on the screen. */
export async function savedVersionOf(layerId: string): Promise<string> {
  await editsSaved(layerId);
  return savedLayer(layerId)!.version.id;
}

interface Props {
  label: string;
  /** Null while the form is not ready. */
  request: (() => TerrainRequest | Promise<TerrainRequest>) | null;
  isQuiet?: boolean;
  /** Called once its layer is among the project's. It is the one that was given when the job was started. */
  onDone: (layerId: string) => void;
}

function OneRun({ label, request, isQuiet, onDone }: Props) {
  const { t } = useTranslation();
  const [state, send] = useMachine(machine);
  const readOnly = useReadOnly();
  const { run, failure, request: sent } = state.context;
  const doneId = state.matches("done") ? run!.layerId : null;
  const finish = useRef(onDone);
  useEffect(() => {
    if (doneId) attempt(refresh("layer"), () => finish.current(doneId));
  }, [doneId]);
  function start() {
    finish.current = onDone;
    attempt(Promise.resolve(request!()), (made) => send({ type: "start", request: made }));
  }
  const Start = isQuiet ? QuietButton : Button;
  const isWorking = !state.matches("ready");
  return (
    <Stack gap="2">
      <Flex gap="2" wrap="wrap">
        <Start disabled={!request || readOnly !== null || isWorking} title={readOnly ?? undefined} onClick={start}>
          {label}
        </Start>
        {state.matches("working") && (
          <QuietButton onClick={() => send({ type: "cancel" })}>{t("common.cancel")}</QuietButton>
        )}
      </Flex>
      {isWorking && <ProgressBar label={label} fraction={run?.job.progress || null} />}
      {failure && (
        <Message tone="error" boxed>
          {failure.message}
        </Message>
      )}
      <Notes notes={run?.failure ? [run.failure] : []} boxed />
      {run?.failure?.code === "terrain.heightsDiffer" && (
        <QuietButton
          alignSelf="start"
          onClick={() => send({ type: "start", request: { ...sent, acceptsHeights: true } as TerrainRequest })}
        >
          {t("terrain.goOn")}
        </QuietButton>
      )}
    </Stack>
  );
}

/** A button that starts a job, with its progress and its failure. */
export function Run({ onDone, ...props }: Props) {
  const [serial, setSerial] = useState(0);
  function finish(layerId: string) {
    setSerial((count) => count + 1);
    onDone(layerId);
  }
  return <OneRun key={serial} {...props} onDone={finish} />;
}
