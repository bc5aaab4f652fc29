import { Box, Stack, Text } from "@chakra-ui/react";
import { useTranslation } from "react-i18next";
import type { AnyEventObject } from "xstate";
import { type Harness, sampleEvents } from "#machines/harness.ts";
import { ClockSection } from "./ClockSection.tsx";
import { JsonForm } from "./JsonForm.tsx";
import { PortCall } from "./PortCall.tsx";
import { Section } from "./Section.tsx";
import type { Simulation } from "./use-simulation.ts";

const isEvent = (value: unknown): value is AnyEventObject => typeof Object(value).type === "string";
const isObject = (value: unknown): value is object => typeof value === "object" && value !== null;

export function Controls({ harness, simulation }: { harness: Harness; simulation: Simulation }) {
  const { t } = useTranslation();
  const { view, act, reset } = simulation;
  const isRunning = view.snapshot.status === "active";
  const events = sampleEvents(harness).map((event, _index, all) => {
    const twins = all.filter(({ type }) => type === event.type);
    const name = twins.length > 1 ? `${event.type} ${twins.indexOf(event) + 1}` : event.type;
    return { name, value: event, idle: !isRunning || !view.snapshot.can(event) };
  });

  return (
    <Box overflow="auto" borderStartWidth="1px">
      <Section title={t("devMachines.events")}>
        <JsonForm
          label={t("devMachines.event")}
          samples={events}
          action={t("devMachines.send")}
          faultOf={(value) => (isEvent(value) ? undefined : t("devMachines.notAnEvent"))}
          onSubmit={(value) => isEvent(value) && act((simulator) => simulator.send(value))}
        />
      </Section>
      <ClockSection now={view.now} timers={view.timers} onAdvance={(ms) => act(({ clock }) => clock.advance(ms))} />
      <Section title={t("devMachines.pendingCalls")}>
        <Stack gap="2">
          {view.pending.length === 0 && <Text color="fg.muted">{t("devMachines.noCalls")}</Text>}
          {view.pending.map((call) => (
            <PortCall
              key={`${view.run}-${call.id}`}
              harness={harness}
              call={call}
              onSettle={(settlement) => act((simulator) => simulator.settle(call.id, settlement))}
            />
          ))}
        </Stack>
      </Section>
      <Section title={t("devMachines.input")}>
        <JsonForm
          label={t("devMachines.input")}
          samples={[{ name: "input", value: harness.input ?? {} }]}
          action={t("devMachines.resetWithInput")}
          colorPalette="gray"
          faultOf={(value) => (isObject(value) ? undefined : t("devMachines.notAnObject"))}
          onSubmit={(value) => isObject(value) && reset(value)}
        />
      </Section>
    </Box>
  );
}
