import { Badge, Box, Grid, Text } from "@chakra-ui/react";
import { Fragment } from "react";
import { useTranslation } from "react-i18next";
import type { LogEntry } from "#machines/simulator/simulator.ts";
import { showJson } from "./json.ts";
import { Section } from "./Section.tsx";

const PALETTES: Record<LogEntry["kind"], string> = {
  event: "blue",
  effect: "gray",
  pending: "yellow",
  succeeded: "green",
  failed: "red",
  aborted: "orange",
};

export function LogSection({ log }: { log: LogEntry[] }) {
  const { t } = useTranslation();
  return (
    <Section title={t("devMachines.log")} overflow="auto" tabIndex={0}>
      <Grid
        templateColumns="auto auto minmax(0, 1fr)"
        columnGap="2"
        rowGap="1"
        alignItems="baseline"
        justifyItems="start"
      >
        {log.toReversed().map(({ id, at, kind, name, owner, input, result }) => (
          <Fragment key={id}>
            <Text color="fg.muted" justifySelf="end" fontVariantNumeric="tabular-nums">
              {at}
            </Text>
            <Badge colorPalette={PALETTES[kind]}>{t(`devMachines.kinds.${kind}`)}</Badge>
            <Box as="details" w="full" fontFamily="mono" color="fg.muted" dir="ltr">
              <Box as="summary" cursor="pointer" truncate>
                {owner}.
                <Text as="span" color="fg" fontWeight="semibold">
                  {name}
                </Text>{" "}
                {showJson(input, 0)}
              </Box>
              <Box as="pre" fontFamily="mono" whiteSpace="pre-wrap" overflowWrap="anywhere">
                {showJson(input)}
                {result !== undefined && ` → ${showJson(result)}`}
              </Box>
            </Box>
          </Fragment>
        ))}
      </Grid>
    </Section>
  );
}
