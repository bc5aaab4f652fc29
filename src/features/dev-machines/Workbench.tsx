import { Badge, Box, Button, Flex, Grid, Spacer, Text } from "@chakra-ui/react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import type { Harness } from "#machines/harness.ts";
import { statePaths } from "#machines/simulator/simulator.ts";
import { Controls } from "./Controls.tsx";
import { showJson } from "./json.ts";
import { LogSection } from "./LogSection.tsx";
import { Section } from "./Section.tsx";
import { StateChart } from "./StateChart.tsx";
import { useSimulation } from "./use-simulation.ts";

export function Workbench({ harness }: { harness: Harness }) {
  const { t } = useTranslation();
  const simulation = useSimulation(harness);
  const { snapshot: root, children, log } = simulation.view;
  const [shownId, setShownId] = useState("");
  const [fit, setFit] = useState(true);

  const rootActor = { id: harness.machine.id, snapshot: root };
  const shown = children.find(({ id }) => id === shownId) ?? rootActor;
  const active = statePaths(shown.snapshot.value);
  const derived = shown === rootActor && root.status !== "error" ? harness.derive?.(root) : undefined;

  return (
    <Grid flex="1" minH="0" templateColumns="minmax(280px, 26%) minmax(0, 1fr) minmax(300px, 24%)" textStyle="xs">
      <Grid templateRows="auto minmax(0, 1fr) minmax(0, 1fr)" minH="0" minW="0" borderEndWidth="1px">
        <Section title={t("devMachines.actors")} maxH="40" overflow="auto">
          {[rootActor, ...children].map(({ id, snapshot }) => (
            <Button
              key={id}
              size="xs"
              w="full"
              justifyContent="space-between"
              fontFamily="mono"
              colorPalette="gray"
              variant={id === shown.id ? "subtle" : "ghost"}
              aria-pressed={id === shown.id}
              onClick={() => setShownId(id)}
            >
              {id}
              <Text as="span" color="fg.muted" truncate>
                {statePaths(snapshot.value).join(", ")}
              </Text>
            </Button>
          ))}
        </Section>
        <Section title={t("devMachines.context")} overflow="auto" tabIndex={0}>
          <Box as="pre" fontFamily="mono" whiteSpace="pre-wrap" overflowWrap="anywhere" dir="ltr">
            {showJson(shown.snapshot.context)}
          </Box>
        </Section>
        <LogSection log={log} />
      </Grid>

      <Flex direction="column" minH="0">
        <Flex align="center" wrap="wrap" gap="2" px="3" py="2" borderBottomWidth="1px">
          <Text fontWeight="semibold" color="fg.muted">
            {t("devMachines.state")}
          </Text>
          <Flex as="output" aria-label={t("devMachines.state")} gap="1" wrap="wrap">
            {active.map((path) => (
              <Badge key={path} colorPalette="blue" variant="solid" fontFamily="mono">
                {path}
              </Badge>
            ))}
          </Flex>
          {root.status === "done" && <Badge>{t("devMachines.finished")}</Badge>}
          <Spacer />
          <Button size="xs" variant="outline" onClick={() => setFit(!fit)}>
            {fit ? t("devMachines.actualSize") : t("devMachines.fit")}
          </Button>
          <Button size="xs" variant="outline" onClick={() => simulation.reset()}>
            {t("devMachines.reset")}
          </Button>
        </Flex>
        {derived && (
          <Flex wrap="wrap" gap="1" px="3" py="2" borderBottomWidth="1px">
            {Object.entries(derived).map(([name, value]) => (
              <Badge key={name} colorPalette={value === true ? "blue" : "gray"} fontFamily="mono">
                {name}: {String(value)}
              </Badge>
            ))}
          </Flex>
        )}
        {root.status === "error" && (
          <Text role="alert" px="3" py="2" bg="bg.error" color="fg.error">
            {t("devMachines.crashed", { reason: String(root.error) })}
          </Text>
        )}
        <StateChart machine={shown.snapshot.machine ?? harness.machine} active={active} fit={fit} />
      </Flex>

      <Controls harness={harness} simulation={simulation} />
    </Grid>
  );
}
