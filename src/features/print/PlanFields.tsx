import { Flex, Grid } from "@chakra-ui/react";
import { Scan } from "lucide-react";
import { useTranslation } from "react-i18next";
import { LENGTH_UNITS } from "#core/geodesy/system.ts";
import { type PaperName, PAPERS, readScale, usualScales, writeScale } from "#core/survey/paper.ts";
import type { PlanSettings } from "#machines/print/print-machine.ts";
import { useSheet } from "#src/map/use-sheet.ts";
import { usePlanSettings } from "#src/state/printing.ts";
import { CheckField, SelectField, TextField } from "#src/ui/fields.tsx";
import { ToolButton } from "#src/ui/ToolButton.tsx";
import type { Plan } from "./use-plan.ts";

const TYPED = "typed";

interface Props {
  plan: Plan | null;
  /** Who has drawn it, unless another name is typed. */
  author: string;
  onChange: (settings: Partial<PlanSettings>) => void;
  onFitAll: () => void;
}

/** The paper, the scale, the centre and the title block. */
export function PlanFields({ plan, author, onChange, onFitAll }: Props) {
  const { t } = useTranslation();
  const [settings, sheet] = [usePlanSettings(), useSheet()];
  const feet = plan !== null && plan.placing.system.unit !== "metre";
  const scales = usualScales(feet).map((each) => [`1:${each}`, writeScale(each, feet)] as const);
  const listed = scales.find(([scale]) => readScale(scale) === readScale(settings.scale))?.[0];
  const text = (name: "title" | "drawnBy" | "sheet" | "centre") => ({
    label: t(`print.field.${name}`),
    value: settings[name],
    maxLength: 200,
    onChange: (value: string) => onChange({ [name]: value }),
  });
  return (
    <>
      <Grid templateColumns="1fr 1fr" gap="3" alignItems="start">
        <SelectField
          label={t("print.field.paper")}
          value={settings.size}
          options={(Object.keys(PAPERS) as PaperName[]).map((size) => [size, size])}
          onChange={(size) => onChange({ size })}
        />
        <SelectField
          label={t("print.field.way")}
          value={settings.upright ? "upright" : "lying"}
          options={[
            ["lying", t("print.lying")],
            ["upright", t("print.upright")],
          ]}
          onChange={(way) => onChange({ upright: way === "upright" })}
        />
        <SelectField
          label={t("print.field.scale")}
          value={listed ?? (settings.scale.trim() && TYPED)}
          options={[["", t("print.toView")], ...scales, [TYPED, t("print.typedScale")]]}
          onChange={(scale) => onChange({ scale: scale === TYPED ? "1:" : scale })}
        />
        <TextField
          label={t("print.field.typedScale")}
          dir="ltr"
          value={settings.scale}
          placeholder={plan ? `1:${plan.placing.scale}` : ""}
          error={plan?.faults.scale ? t("print.badScale") : undefined}
          onChange={(scale) => onChange({ scale })}
        />
      </Grid>
      <Flex gap="2" align="start">
        <TextField
          {...text("centre")}
          placeholder={t("print.followsMap")}
          error={plan?.faults.centre ? t("print.badCentre") : undefined}
        />
        <ToolButton mt="5" icon={Scan} label={t("print.fitAll")} onClick={onFitAll} />
      </Flex>
      {!sheet.ruler.system && !sheet.ruler.geographic && (
        <SelectField
          label={t("print.field.unit")}
          value={settings.unit}
          options={LENGTH_UNITS.map((unit) => [unit, t(`units.name.${unit}`)])}
          onChange={(unit) => onChange({ unit })}
        />
      )}
      <TextField {...text("title")} placeholder={t("print.usualTitle")} />
      <Grid templateColumns="2fr 1fr" gap="3">
        <TextField {...text("drawnBy")} placeholder={author} />
        <TextField {...text("sheet")} />
      </Grid>
      <CheckField label={t("print.field.grid")} checked={settings.grid} onChange={(grid) => onChange({ grid })} />
    </>
  );
}
