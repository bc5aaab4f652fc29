import { Button, Flex, Stack, Text } from "@chakra-ui/react";
import { useMutation, useQueries } from "@tanstack/react-query";
import { Pentagon } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import type { Layer } from "#core/contract/schemas/layers.ts";
import type { AreasOfLayer } from "#core/contract/schemas/terrain.ts";
import { freeVertex } from "#core/survey/drawing/space.ts";
import type { Feature, FeatureTable } from "#core/survey/features.ts";
import { enclosesAt } from "#core/survey/surface/linework.ts";
import { Region } from "#core/survey/surface/region.ts";
import { textAt } from "#core/survey/text-column.ts";
import { useSheet } from "#src/map/use-sheet.ts";
import { useSite } from "#src/map/use-site.ts";
import { applyEdit, createLayer, newFeatureIds } from "#src/state/editing.ts";
import { tableOptions } from "#src/state/layer-data.ts";
import { useProject, useReadOnly } from "#src/state/project.ts";
import { useTraced, useTracing } from "#src/state/scene.ts";
import { Failure } from "#src/ui/Failure.tsx";
import { CheckField, SelectField, TextField } from "#src/ui/fields.tsx";
import { QuietButton } from "#src/ui/QuietButton.tsx";
import { ToolButton } from "#src/ui/ToolButton.tsx";
import { stopTracing, trace, useTerrainDrawer } from "#src/state/terrain-drawer.ts";
import { savedVersionOf } from "#src/ui/Run.tsx";

/** Areas of one layer. */
export type Chosen = { layerId: string; ids: number[] } | null;

export const areasToSend = async (chosen: Chosen): Promise<AreasOfLayer | undefined> =>
  chosen?.ids.length ? { versionId: await savedVersionOf(chosen.layerId), ids: chosen.ids } : undefined;

const MOST_LISTED = 100;

/** The named ones first, since those were drawn to be used. */
function areasOf(table: FeatureTable | undefined): { id: number; name: string }[] {
  const areas = [];
  for (let row = 0; table && row < table.count && areas.length < 50 * MOST_LISTED; row++)
    if (enclosesAt(table, row)) areas.push({ id: table.ids[row]!, name: textAt(table.names, row) });
  return areas.sort((a, b) => Number(!a.name) - Number(!b.name)).slice(0, MOST_LISTED);
}

/** A new boundary is an area in a layer like any other, so it can be reshaped, shared, and used on the next flight. */
function Drawing({ layerName, onSaved }: { layerName: string; onSaved: (layer: Layer, id: number) => void }) {
  const { t } = useTranslation();
  const [{ frame, ruler, layers }, project, marks] = [useSheet(), useProject().data!, useTraced()];
  const {
    space: { system },
    fromFrame,
  } = useSite(frame, ruler.system, layers);
  const layer = layers.find(
    ({ kind, name, version }) =>
      kind === "features" &&
      name === layerName &&
      JSON.stringify(version.placement?.system ?? null) === JSON.stringify(system),
  );
  const [name, setName] = useState(t("terrain.area.numbered", { number: (layer?.version.count ?? 0) + 1 }));
  const saving = useMutation({
    async mutationFn() {
      const vertices = [...marks, marks[0]!].map(({ at }) => freeVertex({ system, geographic: false }, fromFrame(at)!));
      // It refuses one that crosses itself.
      new Region({ name, parts: [[vertices]] });
      const [id = 1] = layer ? newFeatureIds(layer, 1) : [];
      const feature: Feature = {
        id,
        shape: "area",
        name: name.trim(),
        code: "",
        attributes: {},
        vertices,
        look: { fill: "none", weight: 0.5 },
      };
      if (layer && !(await applyEdit(layer, [{ id, feature }]))) return;
      onSaved(
        layer ??
          (await createLayer({ projectId: project.id, name: layerName, system, features: [feature] }, { quiet: true })),
        id,
      );
      stopTracing();
    },
  });
  return (
    <Stack gap="2" p="3" bg="bg.subtle" rounded="md">
      <Text textStyle="caption">{t("terrain.area.help", { count: marks.length })}</Text>
      <TextField label={t("terrain.area.name")} value={name} maxLength={200} onChange={setName} />
      <Flex gap="2">
        <Button disabled={marks.length < 3} loading={saving.isPending} onClick={() => saving.mutate()}>
          {t("common.save")}
        </Button>
        <QuietButton onClick={stopTracing}>{t("common.cancel")}</QuietButton>
      </Flex>
      <Failure error={saving.error} />
    </Stack>
  );
}

interface Props {
  /** Names its texts, under `terrain.area`. */
  purpose: "boundaries" | "exclusions";
  chosen: Chosen;
  onChange: (chosen: Chosen) => void;
}

export function AreaChoice({ purpose, chosen, onChange }: Props) {
  const { t } = useTranslation();
  const layers = useSheet().layers.filter(({ kind }) => kind === "features");
  // Those on the map are loaded anyway. A hidden one is offered unseen, and loaded when it is chosen.
  const tables = useQueries({
    queries: layers.map(({ id, version }) => ({ ...tableOptions(version), enabled: id === chosen?.layerId })),
  });
  const offered = layers
    .map((layer, at) => ({ layer, isKnown: tables[at]!.data, areas: areasOf(tables[at]!.data) }))
    .filter(({ isKnown, areas }) => !isKnown || areas.length > 0);
  const areasIn = (layerId?: string) => offered.find(({ layer }) => layer.id === layerId)?.areas ?? [];
  const [isTracing, isOwn, readOnly] = [
    useTracing(),
    useTerrainDrawer((drawer) => drawer.purpose === purpose),
    useReadOnly(),
  ];
  const choose = (layerId: string) =>
    onChange(
      layerId
        ? { layerId, ids: areasIn(layerId).flatMap(({ id, name }, _, all) => (name || all.length === 1 ? id : [])) }
        : null,
    );
  return (
    <Stack gap="2">
      <Flex gap="1" align="end">
        <SelectField
          label={t(`terrain.area.${purpose}`)}
          value={chosen?.layerId ?? ""}
          options={[["", t("terrain.area.none")], ...offered.map(({ layer: { id, name } }) => [id, name] as const)]}
          onChange={choose}
        />
        <ToolButton
          icon={Pentagon}
          label={t(`terrain.area.draw.${purpose}`)}
          pressed={isTracing && isOwn}
          disabledReason={readOnly}
          onClick={() => trace(purpose)}
        />
      </Flex>
      {chosen && (
        <Stack gap="1" maxH="160px" overflowY="auto">
          {areasIn(chosen.layerId).map(({ id, name }) => (
            <CheckField
              key={id}
              label={name || `#${id}`}
              checked={chosen.ids.includes(id)}
              onChange={(isOn) =>
                onChange({ ...chosen, ids: isOn ? [...chosen.ids, id] : chosen.ids.filter((each) => each !== id) })
              }
            />
          ))}
        </Stack>
      )}
      {isTracing && isOwn && (
        <Drawing
          layerName={t(`terrain.area.${purpose}`)}
          onSaved={({ id: layerId }, id) =>
            onChange({ layerId, ids: [...(chosen?.layerId === layerId ? chosen.ids : []), id] })
          }
        />
      )}
    </Stack>
  );
}
