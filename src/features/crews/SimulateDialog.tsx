import { Text } from "@chakra-ui/react";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { z } from "zod";
import type { DeviceKind } from "#core/contract/crew-limits.ts";
import { name } from "#core/contract/schemas/common.ts";
import { readScript } from "#core/formats/nmea/script.ts";
import { driveAlong, fastestPace, replayOf } from "#core/survey/crews/simulate.ts";
import { call } from "#src/api/client.ts";
import { usePlace } from "#src/state/address.ts";
import { useRoads } from "#src/state/roads.ts";
import { useSpace } from "#src/state/space.ts";
import { Failure } from "#src/ui/Failure.tsx";
import { SelectField, TextField } from "#src/ui/fields.tsx";
import { sourceOfFile } from "#src/ui/file-source.ts";
import { FileButton } from "#src/ui/FileButton.tsx";
import { FormModal } from "#src/ui/FormModal.tsx";
import { Message } from "#src/ui/notes.tsx";
import { useForm } from "#src/ui/use-form.ts";
import { simulator } from "./reporting.ts";
import { typedNumber } from "./typed.ts";
import { durationText, kindOptions } from "./wording.ts";

const LOG = "log";
const PACES = [1, 2, 5, 10, 30];

export default function SimulateDialog({ onClose }: { onClose: () => void }) {
  const { t } = useTranslation();
  const [{ id: spaceId }, roads] = [useSpace(), useRoads().data ?? []];
  const [[kind, setKind], [chosen, setSource], [pace, setPace]] = [
    useState<DeviceKind>("rover"),
    useState(""),
    useState("1"),
  ];
  const projectId = usePlace("project");
  const ownRoad = roads.find(({ projects }) => projects.some(({ id }) => id === projectId));
  const source = chosen || ((ownRoad ?? roads[0])?.id ?? LOG);
  const form = useForm(
    z.object({ name, speed: source === LOG ? z.any() : typedNumber(z.number().min(1).max(300)) }),
    { name: t("crews.simulator.name"), speed: "40" },
    { name: t("common.name"), speed: t("crews.simulator.speed") },
  );
  const log = useMutation({
    async mutationFn(file: File) {
      setPace("1");
      const script = await readScript(sourceOfFile(file));
      return { script, fastest: fastestPace(script) };
    },
  });
  const starting = useMutation({
    async mutationFn(values: { name: string; speed: number }) {
      if (source === LOG && !log.data) throw new Error(t("crews.simulator.needsLog"));
      const script =
        source === LOG
          ? replayOf(log.data!.script, Number(pace))
          : driveAlong(
              (await call("getRoad", { params: { id: source }, query: {} }, { quiet: true })).road,
              values.speed / 3.6,
            );
      simulator.send({ type: "start", assignment: { spaceId, simulation: { name: values.name, kind, script } } });
      onClose();
    },
  });
  function submit() {
    const values = form.submit();
    if (values) starting.mutate(values);
  }
  const sources = [
    ...roads.map((road) => [road.id, t("crews.simulator.road", { name: road.name })] as const),
    [LOG, t("crews.simulator.log")] as const,
  ];
  const paceText = (times: number) => `${times}× · ${durationText(t, log.data!.script.at(-1)!.time / times / 1000)}`;

  return (
    <FormModal
      title={t("crews.simulator.title")}
      submitLabel={t("crews.simulator.start")}
      write={{ isPending: starting.isPending || log.isPending, error: null }}
      onSubmit={submit}
      onClose={onClose}
    >
      <TextField {...form.field("name")} autoComplete="off" />
      <SelectField label={t("crews.kindLabel")} value={kind} options={kindOptions(t)} onChange={setKind} />
      <SelectField label={t("crews.simulator.source")} value={source} options={sources} onChange={setSource} />
      {source === LOG ? (
        <>
          <FileButton loading={log.isPending} onFile={(file) => (starting.reset(), log.mutate(file))}>
            <Text as="span" truncate>
              {log.variables?.name ?? t("crews.simulator.choose")}
            </Text>
          </FileButton>
          {log.data && (
            <SelectField
              label={t("crews.simulator.pace")}
              value={pace}
              options={PACES.filter((times) => times <= log.data.fastest).map(
                (times) => [String(times), paceText(times)] as const,
              )}
              onChange={setPace}
            />
          )}
          <Failure error={log.error} />
        </>
      ) : (
        <TextField {...form.field("speed")} inputMode="decimal" />
      )}
      <Message tone="info">{t("crews.simulator.help")}</Message>
      <Failure error={starting.error} />
    </FormModal>
  );
}
