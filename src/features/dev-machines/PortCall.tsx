import { Box, Flex, Tabs, Text } from "@chakra-ui/react";
import { useTranslation } from "react-i18next";
import { type Harness, sampleFailures, sampleOutputs } from "#machines/harness.ts";
import type { Settlement } from "#machines/simulator/fake-ports.ts";
import type { LogEntry } from "#machines/simulator/simulator.ts";
import { showJson } from "./json.ts";
import { JsonForm } from "./JsonForm.tsx";

interface PortCallProps {
  harness: Harness;
  call: LogEntry;
  onSettle: (settlement: Settlement) => void;
}

const samplesOf = (named: Record<string, unknown>) => Object.entries(named).map(([name, value]) => ({ name, value }));

export function PortCall({ harness, call, onSettle }: PortCallProps) {
  const { t } = useTranslation();
  return (
    <Box role="group" aria-label={call.name} borderWidth="1px" rounded="md" p="2">
      <Flex justify="space-between" fontFamily="mono" textStyle="xs">
        <Text fontWeight="semibold">{call.name}</Text>
        <Text color="fg.muted">{call.owner}</Text>
      </Flex>
      <Text fontFamily="mono" textStyle="xs" color="fg.muted" overflowWrap="anywhere" dir="ltr">
        {showJson(call.input, 0)}
      </Text>
      <Tabs.Root defaultValue="output" size="sm">
        <Tabs.List>
          <Tabs.Trigger value="output">{t("devMachines.output")}</Tabs.Trigger>
          <Tabs.Trigger value="error">{t("devMachines.error")}</Tabs.Trigger>
        </Tabs.List>
        <Tabs.Content value="output" pt="2">
          <JsonForm
            label={t("devMachines.output")}
            samples={samplesOf(sampleOutputs(harness, call.name, call.input))}
            action={t("devMachines.succeed")}
            colorPalette="green"
            onSubmit={(value) => onSettle({ type: "succeeded", value })}
          />
        </Tabs.Content>
        <Tabs.Content value="error" pt="2">
          <JsonForm
            label={t("devMachines.error")}
            samples={samplesOf(sampleFailures(harness, call.name))}
            action={t("devMachines.fail")}
            colorPalette="red"
            onSubmit={(value) => onSettle({ type: "failed", value })}
          />
        </Tabs.Content>
      </Tabs.Root>
    </Box>
  );
}
