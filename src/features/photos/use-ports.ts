import { useEffect, useEffectEvent } from "react";
import { useTranslation } from "react-i18next";
import type { Layer } from "#core/contract/schemas/layers.ts";
import type { CoordinateSystem } from "#core/geodesy/system.ts";
import { resultSystemOf } from "#core/survey/photos/measured.ts";
import type { Saving } from "#machines/marking/marking-machine.ts";
import { marking, markingPorts } from "#src/state/photo-tasks.ts";
import { useLayers, useProject } from "#src/state/project.ts";
import { showToast } from "#src/ui/toast.ts";
import { forgetPictures } from "./pictures.ts";
import { savePoint, takesPoints, useMeasuredPoints } from "./points.ts";
import { propose, usePartnerCount } from "./propose.ts";
import { fixOf, useGrounds } from "./use-fix.ts";
import { type OpenTask, useChoices, useMarking } from "./use-task.ts";

/** Where the point in hand goes, and the system that it is given in. With no layer, one of that name is made. */
export function useDestination(open: OpenTask): {
  layer?: Layer;
  name: string;
  system: CoordinateSystem | null;
  offered: Layer[];
} {
  const { t } = useTranslation();
  const [{ reopened }, chosen, project] = [useMarking(), useChoices(({ layerId }) => layerId), useProject().data];
  const offered = useLayers().data?.filter((layer) => takesPoints(open, layer)) ?? [];
  const name = t("photos.pointsOf", { name: open.layer.name.slice(0, 200) });
  const lastUsed = useMeasuredPoints(open).at(-1)?.layer.id;
  const layer =
    [reopened?.layerId ?? chosen, lastUsed].flatMap((wanted) => offered.find(({ id }) => id === wanted) ?? [])[0] ??
    offered.find((each) => each.name === name);
  const own = open.layer.version.placement?.system ?? null;
  const system = layer ? (layer.version.placement?.system ?? null) : resultSystemOf(own, project?.system ?? null);
  return { layer, name, system, offered };
}

/** Lets the marking machine work on this task for as long as it is open. */
export function usePorts(open: OpenTask): void {
  const { t } = useTranslation();
  const [{ ground }, { layer, name, system }] = [useGrounds(open), useDestination(open)];
  const count = usePartnerCount();
  const save = useEffectEvent(async (saving: Saving) => {
    const fix = await fixOf(open, saving.marks, ground);
    // The edit has said why it was not taken.
    if (!(await savePoint(open, saving, fix, layer, { name, system }))) throw new Error("");
    showToast({ type: "success", title: t("photos.saved", { point: saving.name, layer: layer?.name ?? name }) });
  });
  useEffect(() => {
    markingPorts.propose = (marks, signal) => propose(open, marks, count, signal);
    markingPorts.save = (saving) => save(saving);
  }, [open, count]);

  const { key } = open.task;
  useEffect(() => {
    if (useChoices.getState().markedKey !== key) {
      marking.send({ type: "clear" });
      useChoices.setState({ markedKey: key, layerId: "" });
    }
    return forgetPictures;
  }, [key]);
}
