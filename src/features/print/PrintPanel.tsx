import { Button, Flex, Grid, Stack, Text } from "@chakra-ui/react";
import { useSelector } from "@xstate/react";
import { Scan, X } from "lucide-react";
import { useEffect, useEffectEvent } from "react";
import { useTranslation } from "react-i18next";
import { LENGTH_UNITS } from "#core/geodesy/system.ts";
import { type PaperName, PAPERS, readScale, usualScales, writeScale } from "#core/survey/paper.ts";
import type { PlanReport, PlanSettings } from "#machines/print/print-machine.ts";
import { usePainted } from "#src/map/bulk/paint-content.ts";
import { useLayersOnMap } from "#src/map/use-backdrop.ts";
import { useDrawnLayers } from "#src/map/use-drawn-layers.ts";
import { useSheet } from "#src/map/use-sheet.ts";
import { useAuth } from "#src/state/auth.ts";
import { useChosenOverlays } from "#src/state/kml-overlays.ts";
import { printing, usePlanSettings } from "#src/state/printing.ts";
import { useProject } from "#src/state/project.ts";
import { isFiltering, useTableQueries } from "#src/state/table-query.ts";
import { useTimeRange } from "#src/state/time-range.ts";
import { CheckField, SelectField, TextField } from "#src/ui/fields.tsx";
import { Message } from "#src/ui/notes.tsx";
import { Panel } from "#src/ui/Panel.tsx";
import { QuietButton } from "#src/ui/QuietButton.tsx";
import { ToolButton } from "#src/ui/ToolButton.tsx";
import { backdropOf } from "./backdrop.ts";
import { aroundLayers, aroundView, useFrameInView } from "./framing.ts";
import { makePlan } from "./make-plan.ts";
import { usePlan } from "./use-plan.ts";
import { cautionsOf, wordsOf } from "./words.ts";

const change = (settings: Partial<PlanSettings>) => printing.send({ type: "change", settings });
const TYPED = "typed";

function Outcome({ report: { features, labelsLeftOut, picturesLeftOut, missing } }: { report: PlanReport }) {
  const { t } = useTranslation();
  const warnings = [
    features === 0 && t("print.nothing"),
    labelsLeftOut > 0 && t("print.labelsLeftOut", { amount: labelsLeftOut }),
    picturesLeftOut > 0 && t("print.picturesLeftOut", { amount: picturesLeftOut }),
    missing && t("print.missing", { characters: Array.from(missing).slice(0, 20).join(" ") }),
  ];
  return (
    <Message tone={warnings.some(Boolean) ? "warning" : "info"} boxed>
      {[t("print.saved"), ...warnings].filter(Boolean).join(" ")}
    </Message>
  );
}

/** It takes the inspector's place while the tool is out. */
export default function PrintPanel() {
  const { t, i18n } = useTranslation();
  const [settings, plan, sheet, project] = [usePlanSettings(), usePlan("settled"), useSheet(), useProject().data];
  const state = useSelector(printing, (snapshot) => snapshot);
  const author = useAuth().user?.name ?? "";
  const onMap = useLayersOnMap();
  const overlays = (useChosenOverlays().data ?? []).filter(() => sheet.frame.kind === "earth");
  const layers = onMap.filter(({ style }) => style.visible);
  const drawn = useDrawnLayers(onMap);
  const painted = usePainted(onMap);
  const loaded = !painted.isLoading && drawn.filter(({ table }) => table).length === layers.length;
  const queries = useTableQueries();
  const filtered = layers.filter(({ id }) => isFiltering(queries[id] ?? {}));
  const days = useTimeRange((time) => time.range);
  useFrameInView(plan, settings);
  const start = useEffectEvent(() => plan && !settings.scale && change(aroundView(plan, layers, sheet.frame)));
  useEffect(() => void start(), []);
  if (!project) return null;

  const subject = { project, layers, filtered, overlays, days, author };
  const making = state.matches("making");
  const ready = loaded && plan && plan.corners.length > 0 && !plan.faults.scale && !plan.faults.centre;
  const feet = plan !== null && plan.placing.system.unit !== "metre";
  const scales = usualScales(feet).map((each) => [`1:${each}`, writeScale(each, feet)] as const);
  const listed = scales.find(([scale]) => readScale(scale) === readScale(settings.scale))?.[0];
  const text = (name: "title" | "drawnBy" | "sheet" | "centre") => ({
    label: t(`print.field.${name}`),
    value: settings[name],
    maxLength: 200,
    onChange: (value: string) => change({ [name]: value }),
  });
  function print() {
    if (!plan) return;
    const words = wordsOf(t, i18n.language, plan, settings, subject);
    const order = { paper: settings, placing: plan.placing, grid: settings.grid, layers: drawn, words };
    printing.send({
      type: "print",
      make: async (signal) => makePlan({ ...order, backdrop: await backdropOf(order, painted.contents) }, signal),
    });
  }
  const close = <ToolButton icon={X} label={t("print.close")} onClick={() => printing.send({ type: "putAway" })} />;
  return (
    <Panel title={t("print.title")} actions={close}>
      <Stack as="fieldset" px="4" py="3" gap="3" minW="0" inert={making}>
        <Grid templateColumns="1fr 1fr" gap="3" alignItems="start">
          <SelectField
            label={t("print.field.paper")}
            value={settings.size}
            options={(Object.keys(PAPERS) as PaperName[]).map((size) => [size, size])}
            onChange={(size) => change({ size })}
          />
          <SelectField
            label={t("print.field.way")}
            value={settings.upright ? "upright" : "lying"}
            options={[
              ["lying", t("print.lying")],
              ["upright", t("print.upright")],
            ]}
            onChange={(way) => change({ upright: way === "upright" })}
          />
          <SelectField
            label={t("print.field.scale")}
            value={listed ?? (settings.scale.trim() && TYPED)}
            options={[["", t("print.toView")], ...scales, [TYPED, t("print.typedScale")]]}
            onChange={(scale) => change({ scale: scale === TYPED ? "1:" : scale })}
          />
          <TextField
            label={t("print.field.typedScale")}
            dir="ltr"
            value={settings.scale}
            placeholder={plan ? `1:${plan.placing.scale}` : ""}
            error={plan?.faults.scale ? t("print.badScale") : undefined}
            onChange={(scale) => change({ scale })}
          />
        </Grid>
        <Flex gap="2" align="start">
          <TextField
            {...text("centre")}
            placeholder={t("print.followsMap")}
            error={plan?.faults.centre ? t("print.badCentre") : undefined}
          />
          <ToolButton
            mt="5"
            icon={Scan}
            label={t("print.fitAll")}
            onClick={() => plan && change(aroundLayers(plan, layers))}
          />
        </Flex>
        {!sheet.ruler.system && !sheet.ruler.geographic && (
          <SelectField
            label={t("print.field.unit")}
            value={settings.unit}
            options={LENGTH_UNITS.map((unit) => [unit, t(`units.name.${unit}`)])}
            onChange={(unit) => change({ unit })}
          />
        )}
        <TextField {...text("title")} placeholder={t("print.usualTitle")} />
        <Grid templateColumns="2fr 1fr" gap="3">
          <TextField {...text("drawnBy")} placeholder={author} />
          <TextField {...text("sheet")} />
        </Grid>
        <CheckField label={t("print.field.grid")} checked={settings.grid} onChange={(grid) => change({ grid })} />
      </Stack>
      <Stack px="4" pb="3" gap="2" textStyle="caption">
        <Flex gap="2">
          <Button flex="1" loading={making} disabled={!ready} onClick={print}>
            {t("print.save")}
          </Button>
          {making && <QuietButton onClick={() => printing.send({ type: "cancel" })}>{t("common.cancel")}</QuietButton>}
        </Flex>
        <Stack role="status" gap="2">
          {state.context.report && <Outcome report={state.context.report} />}
          {state.context.error !== null && (
            <Message tone="warning" boxed>
              {t("print.failed", { cause: state.context.error })}
            </Message>
          )}
        </Stack>
        {!loaded && <Message tone="info">{t("print.loading")}</Message>}
        {!plan?.corners.length && <Message tone="warning">{t("print.tooFar")}</Message>}
        {plan &&
          cautionsOf(t, plan, subject).map((caution) => (
            <Message key={caution} tone="info">
              {caution}
            </Message>
          ))}
        <Text color="fg.muted">{t("print.help")}</Text>
      </Stack>
    </Panel>
  );
}
