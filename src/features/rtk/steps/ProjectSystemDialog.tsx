import { Box, Stack, Text } from "@chakra-ui/react";
import { useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import type { Project } from "#core/contract/schemas/files.ts";
import type { Layer } from "#core/contract/schemas/layers.ts";
import { hasHeightModel, knowsEllipsoid } from "#core/geodesy/refinements.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import type { CoordinateSystem } from "#core/geodesy/system.ts";
import { createTransform } from "#core/geodesy/transform.ts";
import { outsideControlNotes } from "#core/survey/beyond-reach.ts";
import type { Step } from "#core/survey/layer.ts";
import type { Note } from "#core/survey/note.ts";
import { checkChain, observedPlacement, placementAfter } from "#core/survey/steps/chain.ts";
import { conversionTo, stepsInto } from "#core/survey/steps/conversions.ts";
import { call } from "#src/api/client.ts";
import { useSystemContext } from "#src/map/use-system-context.ts";
import { applySteps } from "#src/state/editing.ts";
import { loadContent } from "#src/state/layer-contents.ts";
import { loadTable } from "#src/state/layer-data.ts";
import { useLayers } from "#src/state/project.ts";
import { refresh } from "#src/state/server-data.ts";
import { rulerOfSystem, showCoordinate } from "#src/ui/coordinates.ts";
import { Failure } from "#src/ui/Failure.tsx";
import { FormFooter } from "#src/ui/FormFooter.tsx";
import { Modal } from "#src/ui/Modal.tsx";
import { Notes } from "#src/ui/notes.tsx";
import { Loaded } from "#src/ui/states.tsx";
import { SystemField } from "#src/ui/systems/SystemField.tsx";

interface Plan {
  layer: Layer;
  outcome: "converted" | "restored" | "same" | "notPlaced" | "refused";
  steps?: Step[];
  /** The middle of the layer, before and after. */
  example?: string;
  notes: Note[];
}

async function planFor(layer: Layer, chosen: CoordinateSystem): Promise<Plan> {
  const { placement, bounds } = layer.version;
  if (!placement) return { layer, outcome: "notPlaced", notes: [] };
  const was = (await loadContent(layer.version)).steps;
  try {
    const [steps, observed] = [stepsInto(was, placement, chosen), observedPlacement(was, placement)];
    if (steps === was) return { layer, outcome: "same", notes: [] };
    if (layer.kind !== "features") throw new Refusal("modelKeepsSystem");
    checkChain(steps, observed);
    const [from, to] = [placement.system, placementAfter(steps, observed)!.system];
    const transform = createTransform(from, to);
    const middle = bounds && { north: (bounds[1] + bounds[3]) / 2, east: (bounds[0] + bounds[2]) / 2, height: null };
    const moved = middle && transform.point(middle);
    const text = (system: CoordinateSystem, at: { north: number; east: number }) =>
      (["north", "east"] as const).map((axis) => showCoordinate(rulerOfSystem(system), axis, at[axis])).join(", ");
    const example = moved ? `${text(from, middle)} → ${text(to, moved)}` : undefined;
    const notes: Note[] = transform.remarks.filter(({ level }) => level === "warning");
    if (hasHeightModel(chosen) && !knowsEllipsoid(from)) notes.push({ code: "heightsLeftAlone", level: "warning" });
    if (to.calibration) notes.push(...outsideControlNotes(transform.columns(await loadTable(layer.version)), to));
    return { layer, outcome: steps.length < was.length ? "restored" : "converted", steps, example, notes };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { layer, outcome: "refused", notes: [{ code: error.code, params: error.params, level: "warning" }] };
  }
}

/** Gives each layer a step into the new system, so that the change can be taken back to the digit. */
export function ProjectSystemDialog({ project, onClose }: { project: Project; onClose: () => void }) {
  const { t } = useTranslation();
  const context = useSystemContext();
  const layers = useLayers().data ?? [];
  const [system, setSystem] = useState<CoordinateSystem | null>(null);
  const plans = useQuery({
    queryKey: ["systemChange", system, layers.map(({ version }) => version.id)],
    queryFn: () => Promise.all(layers.map((layer) => planFor(layer, system!))),
    enabled: system !== null,
    structuralSharing: false,
    gcTime: 0,
  });
  // After a failure, the layers that were converted show as such, and another try does the rest.
  const save = useMutation({
    async mutationFn(all: Plan[]) {
      for (const { layer, steps } of all) if (steps) await applySteps(layer, steps);
      // New files still bring the heights that they brought before.
      const own =
        project.system && system!.height.kind === "unknown"
          ? conversionTo({ system: project.system, origin: "project" }, system!).to
          : system;
      await call("updateProject", { params: { id: project.id }, body: { system: own } }, { quiet: true });
      await refresh("project", "layer");
    },
    onSuccess: onClose,
  });

  const footer = (
    <FormFooter onClose={onClose} loading={save.isPending} disabled={!plans.data}>
      {t("rtk.system.apply")}
    </FormFooter>
  );
  const submit = () => plans.data && !save.isPending && save.mutate(plans.data);
  return (
    <Modal title={t("rtk.system.title")} width="560px" onClose={onClose} onSubmit={submit} footer={footer}>
      <Stack gap="3">
        <Text color="fg.muted">{t("rtk.system.help")}</Text>
        <SystemField
          {...context}
          horizontalOnly
          value={system}
          noneLabel={t("rtk.conversion.none")}
          onChange={setSystem}
        />
        {system && (
          <Loaded query={plans}>
            {(all) => (
              <Stack as="ul" gap="2">
                {all.map(({ layer, outcome, example, notes }) => (
                  <Box as="li" key={layer.id} overflowWrap="anywhere">
                    <b>{layer.name}</b> · {t(`rtk.system.outcome.${outcome}`)}
                    <Text textStyle="caption" color="fg.muted" fontVariantNumeric="tabular-nums">
                      {example}
                    </Text>
                    <Notes notes={notes} />
                  </Box>
                ))}
              </Stack>
            )}
          </Loaded>
        )}
        <Failure error={save.error} />
      </Stack>
    </Modal>
  );
}
