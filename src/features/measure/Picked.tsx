import { useMutation } from "@tanstack/react-query";
import { MapPinPlus } from "lucide-react";
import { useTranslation } from "react-i18next";
import { heightClashes } from "#core/geodesy/datum-remarks.ts";
import { createTransform } from "#core/geodesy/transform.ts";
import { computedVertex } from "#core/survey/drawing/space.ts";
import type { Feature } from "#core/survey/features.ts";
import { slopedAreaOf } from "#core/survey/sloped-area.ts";
import { keepingHeights } from "#core/survey/surface/carry.ts";
import type { Mark } from "#machines/measure/measure-machine.ts";
import { applyEdit, createLayer, newFeatureIds } from "#src/state/editing.ts";
import { useLayers, useProject, useReadOnly } from "#src/state/project.ts";
import { AXES, axisTitle, heightTitle, type Ruler, showCoordinate } from "#src/ui/coordinates.ts";
import { Failure } from "#src/ui/Failure.tsx";
import { Facts, Section } from "#src/ui/Panel.tsx";
import { QuietButton } from "#src/ui/QuietButton.tsx";
import { Message } from "#src/ui/notes.tsx";
import { showToast } from "#src/ui/toast.ts";

/** The last mark's coordinates, and a way to keep them all as points. */
export function Picked({ marks, ruler, unit }: { marks: Mark[]; ruler: Ruler; unit: string }) {
  const { t } = useTranslation();
  const [project, layers, readOnly] = [useProject().data, useLayers().data, useReadOnly()];
  const levelled = marks.flatMap((mark) => (mark.position.height !== null && mark.system) || []);
  const foreign = levelled.find((own) => ruler.system && heightClashes(own, ruler.system).length > 0);
  const system = foreign ? keepingHeights(foreign, ruler.system!) : ruler.system;
  const isMixed = levelled.some((own) => system && heightClashes(own, system).length > 0);
  const positions = marks.flatMap(
    (mark) => (mark.system && system ? createTransform(mark.system, system).point(mark.position) : mark.position) ?? [],
  );
  const [last, name] = [positions.at(-1), t("measure.picked.layer")];
  const saving = useMutation({
    async mutationFn() {
      const layer = layers?.find(
        (each) =>
          each.kind === "features" &&
          each.name === name &&
          JSON.stringify(each.version.placement?.system ?? null) === JSON.stringify(system),
      );
      const ids = layer ? newFeatureIds(layer, positions.length) : positions.map((_, at) => at + 1);
      const features = positions.map((position, at): Feature => ({
        id: ids[at]!,
        shape: "point",
        name: `M${(layer?.version.count ?? 0) + at + 1}`,
        code: "",
        attributes: {},
        vertices: [computedVertex(ruler, position, position.height)],
      }));
      if (!layer) await createLayer({ projectId: project!.id, name, system, features }, { quiet: true });
      else if (
        !(await applyEdit(
          layer,
          features.map((feature) => ({ id: feature.id, feature })),
        ))
      )
        return;
      showToast({ type: "success", title: t("measure.picked.saved", { name, count: features.length }) });
    },
  });
  if (!last) return null;
  const area = !ruler.geographic && slopedAreaOf(positions);
  return (
    <Section title={t("measure.picked.title")} role="group" aria-label={t("measure.picked.title")}>
      <Facts rows={AXES.map((axis) => [axisTitle(t, ruler, axis), showCoordinate(ruler, axis, last[axis]) || "—"])} />
      {area ? <Facts rows={[[`${t("measure.picked.slopedArea")}, ${unit}²`, area.toFixed(2)]]} wide /> : null}
      {foreign && (
        <Message tone="warning" boxed>
          {isMixed
            ? t("measure.picked.mixedHeights")
            : t("measure.picked.ownHeights", { kind: heightTitle(t, system!) })}
        </Message>
      )}
      {project && !readOnly && (
        <QuietButton disabled={isMixed} alignSelf="start" loading={saving.isPending} onClick={() => saving.mutate()}>
          <MapPinPlus /> {t("measure.picked.save")}
        </QuietButton>
      )}
      <Failure error={saving.error} />
    </Section>
  );
}
