import { Flex, Grid, Stack, Text } from "@chakra-ui/react";
import { Crosshair } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import type { Layer } from "#core/contract/schemas/layers.ts";
import { orRefusal, Refusal } from "#core/geodesy/refusal.ts";
import type { LengthUnit } from "#core/geodesy/system.ts";
import { METRES_PER_UNIT } from "#core/geodesy/units.ts";
import type { MeshManifest, Triple } from "#core/survey/bulk/manifest.ts";
import { IDENTITY, type Matrix, product, Y_UP_TO_Z_UP } from "#core/survey/bulk/matrix.ts";
import { byOrigin, byPairs } from "#core/survey/bulk/place-mesh.ts";
import { useContents } from "#src/state/contents.ts";
import { savedLayer } from "#src/state/editing-layers.ts";
import { rememberVersion, undo } from "#src/state/editing.ts";
import { zoomTo } from "#src/state/map-focus.ts";
import { useActiveLayer, useLayers, useProject } from "#src/state/project.ts";
import { show3d, useTraced, useTracing } from "#src/state/scene.ts";
import { systemTitle } from "#src/ui/coordinates.ts";
import { Failure } from "#src/ui/Failure.tsx";
import { SelectField, TextField } from "#src/ui/fields.tsx";
import { Message } from "#src/ui/notes.tsx";
import { Facts } from "#src/ui/Panel.tsx";
import { QuietButton } from "#src/ui/QuietButton.tsx";
import { showToast } from "#src/ui/toast.ts";
import { stopTracing, trace, useTerrainDrawer } from "#src/state/terrain-drawer.ts";
import { Run } from "#src/ui/Run.tsx";
import { numberTyped, PAIRS, useNumbers } from "./use-numbers.ts";

const MODEL_UNITS = { m: 1, cm: 0.01, mm: 0.001, ft: 0.3048, in: 0.0254 };
/** Exporters differ on which way is up, whatever their format says. */
const UPRIGHTS = {
  asRead: IDENTITY,
  forwards: Y_UP_TO_Z_UP,
  backwards: product(Y_UP_TO_Z_UP, Y_UP_TO_Z_UP, Y_UP_TO_Z_UP),
};

interface Props {
  layer: Layer;
  /** Left out while it loads. */
  manifest?: MeshManifest;
  unit: LengthUnit | undefined;
  /** Makes the button that applies a matrix. */
  apply: (matrix: Matrix | null) => React.ReactNode;
}

function ByOrigin({ unit, apply }: Props) {
  const { t } = useTranslation();
  const numberOf = useNumbers(unit, { north: "", east: "", height: "", azimuth: "0" });
  const fields = [
    numberOf("north"),
    numberOf("east"),
    numberOf("height"),
    numberOf("azimuth", { least: -360, most: 360, isBare: true }),
  ];
  const [north = NaN, east = NaN, height = NaN, azimuth = NaN] = fields.map(({ value }) => value);
  const [[own, setUnit], [upright, setUpright]] = [
    useState<keyof typeof MODEL_UNITS>("m"),
    useState<keyof typeof UPRIGHTS>("asRead"),
  ];
  const matrix = product(
    byOrigin([east, north, height], azimuth, MODEL_UNITS[own] / METRES_PER_UNIT[unit ?? "metre"]),
    UPRIGHTS[upright],
  );
  const optionsOf = <Key extends string>(table: Record<Key, unknown>, texts: string) =>
    (Object.keys(table) as Key[]).map((key) => [key, t(`terrain.model.${texts}.${key}`)] as const);
  return (
    <>
      <Text color="fg.muted">{t("terrain.model.originHelp")}</Text>
      <Grid {...PAIRS}>
        {fields.map(({ field }) => (
          <TextField key={field.label} {...field} />
        ))}
        <SelectField
          label={t("terrain.model.unit.label")}
          value={own}
          options={optionsOf(MODEL_UNITS, "unit")}
          onChange={setUnit}
        />
        <SelectField
          label={t("terrain.model.up.label")}
          value={upright}
          options={optionsOf(UPRIGHTS, "up")}
          onChange={setUpright}
        />
      </Grid>
      {apply(matrix.some(Number.isNaN) ? null : matrix)}
    </>
  );
}

function ByPairs({ layer, manifest, unit, apply }: Props) {
  const { t } = useTranslation();
  const [isOwn, isTracing, traced] = [
    useTerrainDrawer(({ purpose }) => purpose === layer.version.id),
    useTracing(),
    useTraced(),
  ];
  const marks = isOwn ? traced.filter(({ layerId }) => layerId === layer.id) : [];
  const [typed, setTyped] = useState<Record<string, string>>({});
  const keyOf = (at: number, axis: string) => `${JSON.stringify(marks[at]!.position)} ${axis}`;
  const pairs = marks.map(({ position }, at) => ({
    from: [position.east, position.north, position.height ?? NaN] as Triple,
    to: ["east", "north", "height"].map((axis) => numberTyped(typed[keyOf(at, axis)] ?? "", unit)) as Triple,
  }));
  const fit =
    pairs.length > 1 && pairs.every(({ from, to }) => [...from, ...to].every(Number.isFinite))
      ? orRefusal(() => byPairs(pairs))
      : null;
  const sound = fit instanceof Refusal ? null : fit;
  function pick() {
    zoomTo(layer);
    show3d(true);
    trace(layer.version.id);
  }
  return (
    <>
      <Text color="fg.muted">{t("terrain.model.pairsHelp")}</Text>
      <Flex>
        <QuietButton onClick={pick}>
          <Crosshair /> {isOwn && isTracing ? t("terrain.model.again") : t("terrain.model.pick")}
        </QuietButton>
      </Flex>
      {marks.map((_, at) => (
        <Grid key={at} templateColumns="4fr 4fr 3fr" gap="1">
          {["north", "east", "height"].map((axis) => (
            <TextField
              key={axis}
              label={`${t(`terrain.field.${axis}`)} ${at + 1}`}
              px="1.5"
              inputMode="decimal"
              value={typed[keyOf(at, axis)] ?? ""}
              onChange={(text) => setTyped({ ...typed, [keyOf(at, axis)]: text })}
            />
          ))}
        </Grid>
      ))}
      {sound && (
        <Facts
          rows={[
            [t("terrain.model.scale"), sound.scale.toPrecision(7)],
            ...sound.residuals.map((miss, at): [string, string] => [
              t("terrain.model.residual", { number: at + 1 }),
              miss.toFixed(3),
            ]),
          ]}
        />
      )}
      {pairs.length === 2 && <Message tone="info">{t("terrain.model.keptLevel")}</Message>}
      <Failure error={fit instanceof Refusal ? fit : null} />
      {apply(sound && manifest ? product(sound.matrix, manifest.matrix) : null)}
    </>
  );
}

export function ModelTab() {
  const { t } = useTranslation();
  const [models, active, project] = [
    useLayers().data!.filter(({ kind }) => kind === "mesh"),
    useActiveLayer(),
    useProject().data!,
  ];
  const [[id, setId], [method, setMethod]] = [useState(active?.id), useState<"origin" | "pairs">("origin")];
  const layer = models.find((each) => each.id === id) ?? models.at(-1)!;
  const pack = useContents([layer]).contents[0]?.pack;
  const system =
    [project.system, layer.version.placement?.system].find((each) => each && each.kind !== "geographic") ?? null;
  function placed() {
    stopTracing();
    zoomTo(savedLayer(layer.id)!);
    rememberVersion(layer);
    const action = { label: t("common.undo"), onClick: () => void undo() };
    showToast({ type: "info", title: t("terrain.model.placed", { name: layer.name }), action });
  }
  const apply: Props["apply"] = (matrix) => (
    <Run
      endpoint="startTerrainRun"
      label={t("terrain.model.place")}
      request={matrix && (() => ({ make: "placement", projectId: project.id, mesh: layer.version.id, matrix, system }))}
      onDone={placed}
    />
  );
  const Method = method === "origin" ? ByOrigin : ByPairs;
  return (
    <Stack px="4" py="3" gap="3">
      <SelectField
        label={t("layers.kind.mesh")}
        value={layer.id}
        options={models.map((each) => [each.id, each.name])}
        onChange={setId}
      />
      {pack?.is("mesh") && pack.manifest.isGeocentric ? (
        <Message tone="info">{t("notes.terrain.meshOnEarth")}</Message>
      ) : (
        <>
          <SelectField
            label={t("terrain.model.by")}
            value={method}
            options={[
              ["origin", t("terrain.model.origin")],
              ["pairs", t("terrain.model.pairs")],
            ]}
            help={system ? systemTitle(system) : t("terrain.model.noSystem")}
            onChange={setMethod}
          />
          <Method
            key={layer.id}
            layer={layer}
            manifest={pack?.is("mesh") ? pack.manifest : undefined}
            unit={system?.unit}
            apply={apply}
          />
        </>
      )}
    </Stack>
  );
}
