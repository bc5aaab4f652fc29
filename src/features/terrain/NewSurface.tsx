import { Flex, Grid, Stack, Text } from "@chakra-ui/react";
import { useQueries } from "@tanstack/react-query";
import { useMemo, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Layer } from "#core/contract/schemas/layers.ts";
import { pointSpacingOf } from "#core/survey/bulk/cloud.ts";
import { roundStep } from "#core/survey/digits.ts";
import { type FeatureTable, SHAPES } from "#core/survey/features.ts";
import { isUsuallyOffGround, isOfFaces, kindAt } from "#core/survey/surface/linework.ts";
import { NOISE_CLASSES, type Recipe } from "#core/survey/surface/recipe.ts";
import { type Keep, KEEPS } from "#core/survey/surface/thin.ts";
import { useDataOf } from "#src/map/use-drawn-layers.ts";
import { useSheet } from "#src/map/use-sheet.ts";
import { isElevation, useContents } from "#src/state/contents.ts";
import { tableOptions } from "#src/state/layer-data.ts";
import { useActiveLayer, useProject } from "#src/state/project.ts";
import { ClassChoice } from "#src/ui/bulk/BulkLook.tsx";
import { CheckField, SelectField, TextField } from "#src/ui/fields.tsx";
import { FilterChip } from "#src/ui/FilterChip.tsx";
import { Group } from "#src/ui/Panel.tsx";
import { AreaChoice, areasToSend, type Chosen } from "./AreaChoice.tsx";
import { Run, savedVersionOf } from "#src/ui/Run.tsx";
import { PAIRS, useNumbers } from "./use-numbers.ts";

const GROUND_CLASS = 2;
const MOST_KINDS = 60;
/** A cloud is thinned to about this many points, unless its user says otherwise. */
const USUAL_POINTS = 300_000;

/** The commonest first. */
function kindsIn(tables: (FeatureTable | undefined)[]): string[] {
  const counts = new Map<string, number>();
  for (const table of tables) {
    for (let row = 0; table && row < Math.min(table.count, 200_000); row++) {
      const kind = SHAPES[table.shapes[row]!] === "text" ? "" : kindAt(table, row);
      if (kind) counts.set(kind, (counts.get(kind) ?? 0) + 1);
    }
  }
  return [...counts]
    .sort((a, b) => b[1] - a[1])
    .slice(0, MOST_KINDS)
    .map(([kind]) => kind);
}

export function NewSurface({ onMade }: { onMade: (layerId: string) => void }) {
  const { t } = useTranslation();
  const [{ layers }, project, active] = [useSheet(), useProject().data!, useActiveLayer()];
  const { contents } = useContents(layers.filter(({ kind }) => kind === "raster" || kind === "cloud"));
  const isGround = ({ id, kind }: Layer) =>
    kind === "raster"
      ? contents.some((each) => each.layer.id === id && isElevation(each))
      : !["road", "mesh", "photos"].includes(kind);
  const offered = layers.filter(isGround).reverse();
  const [ticked, setTicked] = useState<string[]>();
  const likely = offered.filter(({ kind }) => kind !== "surface");
  const ids = ticked ?? [(likely.find(({ id }) => id === active?.id) ?? likely[0])?.id ?? ""];
  const sources = ids.flatMap((id) => offered.find((layer) => layer.id === id) ?? []);
  const [first] = sources;

  const drawings = sources.filter(({ kind }) => kind === "features");
  const queries = useQueries({ queries: drawings.map(({ version }) => tableOptions(version)) });
  const tables = useDataOf(queries);
  const kinds = useMemo(() => kindsIn(tables), [tables]);
  const hasLines = tables.some((table) =>
    table?.shapes.some((shape) => SHAPES[shape] !== "point" && SHAPES[shape] !== "text"),
  );
  const [isOff, setOff] = useState<Record<string, boolean>>({});
  const without = kinds.filter((kind) => isOff[kind] ?? isUsuallyOffGround(kind));
  const [cloud] = contents.flatMap(({ layer, pack }) =>
    ids.includes(layer.id) && pack?.is("cloud") ? pack.manifest : [],
  );
  const [isClassOn, setClassOn] = useState<Record<number, boolean>>({});
  const hasGround = cloud?.classes.some(([own]) => own === GROUND_CLASS);
  const isOn = (own: number) => isClassOn[own] ?? (hasGround ? own === GROUND_CLASS : !NOISE_CLASSES.includes(own));

  const unit = (first?.version.coordinates === "geographic" ? project.system : first?.version.placement?.system)?.unit;
  const cloudCell =
    cloud && cloud.count > USUAL_POINTS
      ? roundStep(2 * pointSpacingOf(cloud) * Math.sqrt(cloud.count / USUAL_POINTS))
      : "";
  const numberOf = useNumbers(unit, { cell: String(cloudCell), longestEdge: "" });
  const [cell, longestEdge] = [numberOf("cell", { least: 0.001 }), numberOf("longestEdge", { least: 0.001 })];
  const [keep, setKeep] = useState<Keep>("mean");
  const [chosenLines, setLines] = useState<Recipe["lines"]>();
  const areFaces = useMemo(() => tables.every((table) => table && isOfFaces(table)), [tables]);
  const takesFaces = drawings.length === sources.length;
  const lines = chosenLines ?? (takesFaces && areFaces ? "faces" : "breaklines");
  const [[boundaries, setBoundaries], [exclusions, setExclusions]] = [useState<Chosen>(null), useState<Chosen>(null)];
  const [typedName, setName] = useState<string>();
  const name = typedName ?? (first ? t("terrain.surface.named", { name: first.name.slice(0, 200) }) : "");
  const isReady = first && name.trim() && ![cell, longestEdge].some(({ value }) => Number.isNaN(value));

  const request = async () => ({
    make: "surface" as const,
    projectId: project.id,
    name,
    sources: await Promise.all(sources.map(({ id }) => savedVersionOf(id))),
    cell: cell.value,
    keep,
    classes: cloud && cloud.classes.length > 1 ? Array.from({ length: 256 }, (_, own) => own).filter(isOn) : undefined,
    without,
    lines,
    longestEdge: longestEdge.value,
    boundaries: await areasToSend(boundaries),
    exclusions: await areasToSend(exclusions),
  });

  return (
    <Stack gap="3">
      <Group title={t("terrain.surface.from")} gap="1">
        {offered.map(({ id, name: own }) => (
          <CheckField
            key={id}
            label={own}
            checked={ids.includes(id)}
            onChange={(checked) => setTicked(checked ? [...ids, id] : ids.filter((each) => each !== id))}
          />
        ))}
        {offered.length === 0 && <Text color="fg.muted">{t("terrain.surface.noSources")}</Text>}
      </Group>
      {cloud && cloud.classes.length > 1 && (
        <Group title={t("terrain.classes")}>
          <ClassChoice
            manifest={cloud}
            isOn={isOn}
            onChange={(own, checked) => setClassOn({ ...isClassOn, [own]: checked })}
          />
        </Group>
      )}
      {kinds.length > 0 && (
        <Group title={t("terrain.surface.codes")} gap="1">
          <Flex wrap="wrap" gap="1">
            {kinds.map((kind) => (
              <FilterChip
                key={kind}
                isOn={!without.includes(kind)}
                onChange={(checked) => setOff({ ...isOff, [kind]: !checked })}
              >
                {without.includes(kind) ? <s>{kind}</s> : kind}
              </FilterChip>
            ))}
          </Flex>
        </Group>
      )}
      {hasLines && (
        <SelectField
          label={t("terrain.lines.label")}
          value={lines}
          options={(!takesFaces
            ? (["breaklines", "ignored"] as const)
            : (["breaklines", "faces", "ignored"] as const)
          ).map((each) => [each, t(`terrain.lines.${each}`)])}
          onChange={setLines}
        />
      )}
      <Grid {...PAIRS}>
        <TextField {...cell.field} placeholder={t("terrain.surface.everyPoint")} />
        <SelectField
          label={t("terrain.keep.label")}
          value={keep}
          options={KEEPS.map((each) => [each, t(`terrain.keep.${each}`)])}
          onChange={setKeep}
        />
      </Grid>
      <TextField {...longestEdge.field} placeholder={t("terrain.surface.noLimit")} />
      <AreaChoice purpose="boundaries" chosen={boundaries} onChange={setBoundaries} />
      <AreaChoice purpose="exclusions" chosen={exclusions} onChange={setExclusions} />
      <TextField label={t("common.name")} value={name} maxLength={240} onChange={setName} />
      <Run
        endpoint="startTerrainRun"
        label={t("terrain.surface.build")}
        request={isReady ? request : null}
        onDone={onMade}
      />
    </Stack>
  );
}
