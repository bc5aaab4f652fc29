import { Box, Flex, Stack, Text } from "@chakra-ui/react";
import { Link2 } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import type { Match } from "#core/survey/calibration/pairing.ts";
import type { ControlPoint } from "#core/survey/control.ts";
import type { Job } from "#core/survey/quality/job.ts";
import { textAt } from "#core/survey/text-column.ts";
import { clearSelection, useSelection } from "#src/state/selection.ts";
import { Select } from "#src/ui/fields.tsx";
import { QuietButton } from "#src/ui/QuietButton.tsx";

interface Props {
  job: Job;
  points: ControlPoint[];
  matches: Match[];
  onPair: (name: string, featureId: number) => void;
}

/** Pairs the selected shot with a control point, by default the next that has none. */
export function PairByClick({ job, points, matches, onPair }: Props) {
  const { t } = useTranslation();
  const [chosen, setChosen] = useState<string | null>(null);
  const paired = new Set(matches.map(({ point }) => point.name));
  const name = (
    points.find((each) => each.name === chosen) ??
    points.find((each) => !paired.has(each.name)) ??
    points[0]!
  ).name;
  const { rows } = useSelection(job.table);
  const row = rows.length === 1 && job.points.includes(rows[0]!) ? rows[0]! : null;
  const shot = row === null ? "" : textAt(job.table.names, row) || "—";
  const isRejected = row !== null && job.decisions.get(row) === "rejected";
  function pair() {
    onPair(name, job.table.ids[row!]!);
    setChosen(null);
    clearSelection();
  }
  return (
    <Stack gap="1">
      <Flex gap="2">
        <Box flex="1" minW="0">
          <Select
            aria-label={t("calibrate.toPair")}
            value={name}
            options={points.map((point) => [point.name, paired.has(point.name) ? `${point.name} ✓` : point.name])}
            onChange={setChosen}
          />
        </Box>
        <QuietButton disabled={row === null || isRejected} onClick={pair}>
          <Link2 /> {t("calibrate.pair")}
        </QuietButton>
      </Flex>
      <Text textStyle="caption" color="fg.muted" overflowWrap="anywhere">
        {row === null
          ? t("calibrate.clickHelp", { name })
          : t(isRejected ? "calibrate.rejected" : "calibrate.willPair", { name, shot })}
      </Text>
    </Stack>
  );
}
