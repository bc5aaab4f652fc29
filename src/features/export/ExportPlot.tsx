import { Box, Flex, Text } from "@chakra-ui/react";
import { useTranslation } from "react-i18next";
import {
  MOST_HEIGHT_DECIMALS,
  parsePlotScale,
  PLOT_LABELS,
  type PlotLabel,
  usualHeightDecimals,
} from "#core/survey/plot.ts";
import { CheckField, Select, SelectField, TextField } from "#src/ui/fields.tsx";
import { Group } from "#src/ui/Panel.tsx";

const RATIOS = [200, 250, 500, 1000, 2000, 5000].map((scale) => `1:${scale}`);
const FEET_TO_THE_INCH = [10, 20, 30, 40, 50, 100, 200].map((feet) => `1" = ${feet}'`);
const DECIMALS = Array.from(
  { length: MOST_HEIGHT_DECIMALS + 1 },
  (_, count) => [String(count), (10 ** -count).toFixed(count)] as const,
);

export interface PlotChoice {
  /** `auto`, `typed`, or a scale as it is listed. */
  listed: string;
  typed: string;
  labels: PlotLabel[];
  heightDecimals?: number;
}

export const USUAL_PLOT: PlotChoice = { listed: "auto", typed: "", labels: [...PLOT_LABELS] };

/** Undefined leaves it to the export, and null is a scale that cannot be read. */
export function scaleOf({ listed, typed }: PlotChoice): number | null | undefined {
  return listed === "auto" ? undefined : parsePlotScale(listed === "typed" ? typed : listed);
}

interface Props {
  plot: PlotChoice;
  inFeet: boolean;
  onChange: (plot: PlotChoice) => void;
}

export function ExportPlot({ plot, inFeet, onChange }: Props) {
  const { t } = useTranslation();
  const scales = inFeet || FEET_TO_THE_INCH.includes(plot.listed) ? [...FEET_TO_THE_INCH, ...RATIOS] : RATIOS;
  const setLabel = (label: PlotLabel, checked: boolean) =>
    onChange({
      ...plot,
      labels: PLOT_LABELS.filter((each) => (each === label ? checked : plot.labels.includes(each))),
    });
  return (
    <Group title={t("export.plot.title")}>
      <Flex columnGap="4" rowGap="2" wrap="wrap" align="center">
        <Box w="200px">
          <Select
            aria-label={t("export.plot.scale")}
            value={plot.listed}
            options={[
              ["auto", t("export.plot.auto")],
              ...scales.map((scale) => [scale, scale] as const),
              ["typed", t("export.plot.other")],
            ]}
            onChange={(listed) => onChange({ ...plot, listed })}
          />
        </Box>
        {PLOT_LABELS.map((label) => (
          <CheckField
            key={label}
            label={t(`export.plot.labels.${label}`)}
            checked={plot.labels.includes(label)}
            onChange={(checked) => setLabel(label, checked)}
          />
        ))}
      </Flex>
      {plot.listed === "typed" && (
        <TextField
          label={t("export.plot.typed")}
          w="200px"
          placeholder="1:750"
          value={plot.typed}
          error={plot.typed && scaleOf(plot) === null ? t("export.plot.unreadable") : undefined}
          onChange={(typed) => onChange({ ...plot, typed })}
        />
      )}
      {plot.labels.includes("height") && (
        <Box w="200px">
          <SelectField
            label={t("export.plot.heightDecimals")}
            value={String(plot.heightDecimals ?? usualHeightDecimals(inFeet))}
            options={DECIMALS}
            onChange={(chosen) => onChange({ ...plot, heightDecimals: Number(chosen) })}
          />
        </Box>
      )}
      <Text textStyle="caption" color="fg.muted">
        {t("export.plot.help")}
      </Text>
    </Group>
  );
}
