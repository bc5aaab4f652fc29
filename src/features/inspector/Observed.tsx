import { Text } from "@chakra-ui/react";
import { useMemo } from "react";
import { useTranslation } from "react-i18next";
import type { Layer } from "#core/contract/schemas/layers.ts";
import { tableOfFeatures } from "#core/survey/editing/apply-changes.ts";
import { rowsReached } from "#core/survey/steps/reach.ts";
import { spaceBefore } from "#core/survey/steps/wording.ts";
import { storedIn } from "#src/state/editing-queue.ts";
import { type ShownVersion, useLoaded } from "#src/state/layer-data.ts";
import { useSay } from "#src/state/verdict.ts";
import { AXES, axisTitle, rulerOfLayer, showCoordinate } from "#src/ui/coordinates.ts";
import { Facts, Section } from "#src/ui/Panel.tsx";

/** A corrected point's numbers before its steps. */
export function Observed({ layer, id }: { layer: Layer; id: number }) {
  const { t } = useTranslation();
  const say = useSay();
  const version: ShownVersion = layer.version;
  const loaded = useLoaded(version).data;
  const steps = loaded?.content.steps ?? [];
  const stored = useMemo(
    () => (loaded?.content.steps.length ? storedIn(loaded, version.pending?.changes ?? [], [id]).get(id) : undefined),
    [loaded, version, id],
  );
  const reaching = stored ? steps.filter((step) => rowsReached(tableOfFeatures([stored]), step).length > 0) : [];
  if (!stored || reaching.length === 0) return null;
  const space = spaceBefore(steps, 0, rulerOfLayer(version));
  return (
    <Section title={t("rtk.observed")}>
      <Facts
        rows={AXES.map((axis) => [
          axisTitle(t, space, axis),
          showCoordinate(space, axis, stored.vertices[0]![axis]) || "—",
        ])}
      />
      <Text textStyle="caption" color="fg.muted" textAlign="end">
        {reaching.map(({ kind }) => say(`step.kind.${kind}`)).join(t("common.comma"))}
      </Text>
    </Section>
  );
}
