import { Button, Grid, Stack } from "@chakra-ui/react";
import { Mountain } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { useSheet } from "#src/map/use-sheet.ts";
import { useContents } from "#src/state/contents.ts";
import { useActiveLayer } from "#src/state/project.ts";
import { VolumeResult } from "#src/ui/bulk/VolumeResult.tsx";
import { SelectField, TextField } from "#src/ui/fields.tsx";
import { Section } from "#src/ui/Panel.tsx";
import { Empty } from "#src/ui/states.tsx";
import { AreaChoice, areasToSend, type Chosen } from "./AreaChoice.tsx";
import { useTerrainDrawer } from "#src/state/terrain-drawer.ts";
import { Run } from "#src/ui/Run.tsx";
import { PAIRS, useNumbers } from "./use-numbers.ts";

const scrollTo = (element: HTMLElement | null) => element?.scrollIntoView({ block: "nearest" });

export function VolumeTab() {
  const { t } = useTranslation();
  const [{ layers }, active] = [useSheet(), useActiveLayer()];
  const surfaces = layers.filter(({ kind }) => kind === "surface");
  const [[surfaceId, setSurface], [baseId, setBase], [madeId, setMade]] = [
    useState(active?.id),
    useState("toe"),
    useState(""),
  ];
  const surface = surfaces.find(({ id }) => id === surfaceId) ?? surfaces.at(-1);
  const others = surfaces.filter((each) => each !== surface);
  const other = others.find(({ id }) => id === baseId);
  const kind = other?.id ?? (baseId === "level" ? "level" : "toe");
  const numberOf = useNumbers(surface?.version.placement?.system.unit, { level: "", density: "" });
  const [level, density] = [numberOf("level"), numberOf("density", { least: 0.01, most: 30, isBare: true })];
  const [boundaries, setBoundaries] = useState<Chosen>(null);
  const [typedName, setName] = useState<string>();
  const { contents } = useContents(layers.filter((layer) => layer.kind === "raster"));
  const volumes = contents.flatMap(({ layer, pack }) =>
    pack?.is("raster") && pack.manifest.volume ? { layer, pack, record: pack.manifest.volume } : [],
  );
  const shown = volumes.find(({ layer }) => layer.id === madeId);

  if (!surface) {
    return (
      <Empty icon={Mountain} title={t("terrain.volume.empty")} text={t("terrain.volume.emptyHelp")}>
        <Button onClick={() => useTerrainDrawer.setState({ tab: "surface" })}>{t("terrain.surface.new")}</Button>
      </Empty>
    );
  }
  const name = typedName ?? t("terrain.volume.named", { number: volumes.length + 1 });
  const base = other?.version.id ?? (kind === "level" ? level.value : boundaries?.ids.length ? "toe" : undefined);
  const isReady =
    base !== undefined &&
    !Number.isNaN(base) &&
    !Number.isNaN(density.value) &&
    name.trim() !== "" &&
    boundaries?.ids.length !== 0;
  const request = async () => ({
    make: "volume" as const,
    projectId: surface.projectId,
    name,
    surface: surface.version.id,
    base: base!,
    boundaries: await areasToSend(boundaries),
    density: density.value,
  });
  const optionOf = ({ id, name: own }: { id: string; name: string }) => [id, own] as const;
  return (
    <>
      <Stack px="4" py="3" gap="3" borderBottomWidth="1px" borderColor="border.muted">
        <SelectField
          label={t("layers.kind.surface")}
          value={surface.id}
          options={surfaces.map(optionOf)}
          onChange={setSurface}
        />
        <SelectField
          label={t("terrain.volume.against")}
          value={kind}
          options={[["toe", t("terrain.volume.toe")], ["level", t("terrain.volume.level")], ...others.map(optionOf)]}
          help={kind === "toe" && base === undefined ? t("notes.terrain.toeNeedsBoundary") : undefined}
          onChange={setBase}
        />
        {kind === "level" && <TextField {...level.field} />}
        <AreaChoice purpose="boundaries" chosen={boundaries} onChange={setBoundaries} />
        <Grid {...PAIRS}>
          <TextField label={t("common.name")} value={name} maxLength={240} onChange={setName} />
          <TextField {...density.field} />
        </Grid>
        <Run
          endpoint="startTerrainRun"
          label={t("terrain.volume.make")}
          request={isReady ? request : null}
          onDone={setMade}
        />
      </Stack>
      {volumes.length > 0 && (
        <Section title={t("terrain.volume.results")}>
          <SelectField
            label={t("points.layer")}
            value={shown?.layer.id ?? ""}
            options={[["", "—"], ...volumes.map(({ layer }) => optionOf(layer))]}
            onChange={setMade}
          />
          {shown && (
            <div key={madeId} ref={scrollTo}>
              <VolumeResult {...shown} />
            </div>
          )}
        </Section>
      )}
    </>
  );
}
