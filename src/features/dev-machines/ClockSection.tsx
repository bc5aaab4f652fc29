import { Button, Flex, Input, Stack, Text } from "@chakra-ui/react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import type { Timer } from "#machines/simulator/fake-clock.ts";
import { Section } from "./Section.tsx";

/** A day: back-off timers that are set again and again would make a longer step hang the page. */
const LONGEST_STEP_MS = 86_400_000;

interface ClockSectionProps {
  now: number;
  timers: Timer[];
  onAdvance: (ms: number) => void;
}

export function ClockSection({ now, timers, onAdvance }: ClockSectionProps) {
  const { t } = useTranslation();
  const [step, setStep] = useState("1000");
  const isValid = Number(step) > 0 && Number(step) <= LONGEST_STEP_MS;
  const reading = <Text fontFamily="mono">{t("devMachines.milliseconds", { ms: now })}</Text>;

  return (
    <Section title={t("devMachines.clock")} aside={reading}>
      <Stack gap="2">
        <Flex gap="2">
          <Input
            type="number"
            size="xs"
            aria-label={t("devMachines.step")}
            aria-invalid={!isValid}
            value={step}
            onChange={(event) => setStep(event.target.value)}
          />
          <Button size="xs" variant="outline" disabled={!isValid} onClick={() => onAdvance(Number(step))}>
            {t("devMachines.advance")}
          </Button>
        </Flex>
        {!isValid && <Text color="fg.error">{t("devMachines.badStep", { limit: LONGEST_STEP_MS })}</Text>}
        {timers.length === 0 && <Text color="fg.muted">{t("devMachines.noTimers")}</Text>}
        {timers.map(({ id, label, dueAt }) => (
          <Flex key={id} align="center" justify="space-between" gap="2">
            <Text fontFamily="mono">{label}</Text>
            <Button size="2xs" variant="outline" onClick={() => onAdvance(dueAt - now)}>
              {t("devMachines.skip", { ms: dueAt - now })}
            </Button>
          </Flex>
        ))}
      </Stack>
    </Section>
  );
}
