import { Button, Flex, Stack, Text } from "@chakra-ui/react";
import { useSelector } from "@xstate/react";
import { X } from "lucide-react";
import { useEffect, useEffectEvent } from "react";
import { useTranslation } from "react-i18next";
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
import { Message } from "#src/ui/notes.tsx";
import { Panel } from "#src/ui/Panel.tsx";
import { QuietButton } from "#src/ui/QuietButton.tsx";
import { ToolButton } from "#src/ui/ToolButton.tsx";
import { backdropOf } from "./backdrop.ts";
import { aroundLayers, aroundView, useFrameInView } from "./framing.ts";
import { makePlan } from "./make-plan.ts";
import { PlanFields } from "./PlanFields.tsx";
import { usePlan } from "./use-plan.ts";
import { cautionsOf, wordsOf } from "./words.ts";

const change = (settings: Partial<PlanSettings>) => printing.send({ type: "change", settings });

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
  function print() {
    if (!plan) return;
    const words = wordsOf(t, i18n.language, plan, settings, subject);
    const order = { paper: settings, placing: plan.placing, grid: settings.grid, layers: drawn, words };
    printing.send({
      type: "print",
      make: async (signal) =>
        makePlan({ ...order, backdrop: await backdropOf(order, painted.contents) }, painted.contents, signal),
    });
  }
  const close = <ToolButton icon={X} label={t("print.close")} onClick={() => printing.send({ type: "putAway" })} />;
  return (
    <Panel title={t("print.title")} actions={close}>
      <Stack as="fieldset" px="4" py="3" gap="3" minW="0" inert={making}>
        <PlanFields
          plan={plan}
          author={author}
          onChange={change}
          onFitAll={() => plan && change(aroundLayers(plan, layers))}
        />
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
