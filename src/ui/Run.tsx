import { Button, Flex, Stack, Text } from "@chakra-ui/react";
import { useMachine } from "@xstate/react";
import { useEffect, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import { fromPromise } from "xstate";
import type { EndpointInput } from "#core/contract/endpoints.ts";
import type { TerrainRun } from "#core/contract/schemas/terrain.ts";
import { type RunOrder, terrainJobMachine, terrainMachine } from "#machines/terrain/terrain-machine.ts";
import { call } from "#src/api/client.ts";
import { savedLayer } from "#src/state/editing-layers.ts";
import { editsSaved } from "#src/state/edits-saved.ts";
import { useReadOnly } from "#src/state/project.ts";
import { attempt, queryClient, refresh } from "#src/state/server-data.ts";
import { Message, Notes } from "./notes.tsx";
import { ProgressBar } from "./ProgressBar.tsx";
import { QuietButton } from "./QuietButton.tsx";

const machine = terrainMachine.provide({
  actors: {
    start: fromPromise<TerrainRun, { request: RunOrder }>(async ({ input: { request } }) =>
      "running" in request ? request.running : call(request.endpoint, { body: request.body as never }, { quiet: true }),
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

/** A live event may restart the fetch, which ends the wait for it before the list has come. */
async function refreshLayers(): Promise<void> {
  await refresh("layer");
  const lists = { queryKey: ["listLayers"], type: "active" } as const;
  while (queryClient.isFetching(lists) > 0) await queryClient.refetchQueries(lists, { cancelRefetch: false });
}

/** The server works from what it has, which must be what is on the screen. */
export async function savedVersionOf(layerId: string): Promise<string> {
  await editsSaved(layerId);
  return savedLayer(layerId)!.version.id;
}

type Starter = Extract<RunOrder, { body: object }>["endpoint"];
type Body<Key extends Starter> = EndpointInput<Key>["body"];

interface Props<Key extends Starter> {
  endpoint: Key;
  label: string;
  /** Null while the form is not ready. */
  request: (() => Body<Key> | Promise<Body<Key>>) | null;
  /** One that began before this button was shown. */
  running?: TerrainRun;
  /** Shown until another run is started. */
  earlierFailure?: TerrainRun["failure"];
  stageOf?: (progress: number) => string;
  isQuiet?: boolean;
  /** Called once its layer is among the project's. It is the one that was given when the job was started. */
  onDone: (layerId: string) => void;
}

function OneRun<Key extends Starter>({
  endpoint,
  label,
  request,
  running,
  earlierFailure,
  stageOf,
  isQuiet,
  onDone,
}: Props<Key>) {
  const { t } = useTranslation();
  const [state, send] = useMachine(machine);
  const readOnly = useReadOnly();
  const { run, failure, request: sent } = state.context;
  const doneId = state.matches("done") ? run!.layerId : null;
  const finish = useRef(onDone);
  useEffect(() => {
    if (doneId) attempt(refreshLayers(), () => finish.current(doneId));
  }, [doneId]);
  useEffect(() => {
    if (running) send({ type: "start", request: { running } });
  }, [running, send]);
  function start() {
    finish.current = onDone;
    attempt(Promise.resolve(request!()), (body) =>
      send({ type: "start", request: { endpoint, body: body as object } }),
    );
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
      {isWorking && stageOf && (
        <Text role="status" color="fg.muted">
          {stageOf(run?.job.progress ?? 0)}
        </Text>
      )}
      {failure && (
        <Message tone="error" boxed>
          {failure.message}
        </Message>
      )}
      <Notes notes={[(sent ? run?.failure : earlierFailure) ?? []].flat()} boxed />
      {run?.failure?.code === "terrain.heightsDiffer" && endpoint === "startTerrainRun" && sent && "body" in sent && (
        <QuietButton
          alignSelf="start"
          onClick={() => send({ type: "start", request: { endpoint, body: { ...sent.body, acceptsHeights: true } } })}
        >
          {t("terrain.goOn")}
        </QuietButton>
      )}
    </Stack>
  );
}

/** A button that starts a job, with its progress and its failure. */
export function Run<Key extends Starter>({ onDone, running, earlierFailure, ...props }: Props<Key>) {
  const [serial, setSerial] = useState(0);
  function finish(layerId: string) {
    setSerial((count) => count + 1);
    onDone(layerId);
  }
  return <OneRun key={serial} {...props} {...(serial === 0 && { running, earlierFailure })} onDone={finish} />;
}
