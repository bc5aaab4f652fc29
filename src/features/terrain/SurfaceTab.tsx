import { Flex, Grid, Stack } from "@chakra-ui/react";
import { useMutation, useQuery } from "@tanstack/react-query";
import { Download } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import type { Layer } from "#core/contract/schemas/layers.ts";
import type { SurfaceExport } from "#core/contract/schemas/terrain.ts";
import { storedNote } from "#core/survey/bulk/manifest.ts";
import { roundStep } from "#core/survey/digits.ts";
import { rangeIn } from "#core/survey/surface/tin.ts";
import { call } from "#src/api/client.ts";
import { fetchBytes, saveAddress } from "#src/api/download.ts";
import { useSheet } from "#src/map/use-sheet.ts";
import { type Content, useContents } from "#src/state/contents.ts";
import { partUrlOf } from "#src/state/packs.ts";
import { useActiveLayer } from "#src/state/project.ts";
import { BulkLook } from "#src/ui/bulk/BulkLook.tsx";
import { Failure } from "#src/ui/Failure.tsx";
import { SelectField, TextField } from "#src/ui/fields.tsx";
import { Notes } from "#src/ui/notes.tsx";
import { Section } from "#src/ui/Panel.tsx";
import { QuietButton } from "#src/ui/QuietButton.tsx";
import { Loading } from "#src/ui/states.tsx";
import { showToast } from "#src/ui/toast.ts";
import { NewSurface } from "./NewSurface.tsx";
import { Run } from "#src/ui/Run.tsx";
import { SurfaceCheck } from "./SurfaceCheck.tsx";
import { PAIRS, useNumbers } from "./use-numbers.ts";

const FORMATS = [
  ["landxml", "LandXML"],
  ["dxf", "DXF"],
  ["geotiff", "GeoTIFF"],
] as const;

/** What it was made from, and what was left out. */
function Making({ layer: { version } }: { layer: Layer }) {
  const { data = [] } = useQuery({
    queryKey: ["surfaceNotes", version.id],
    async queryFn() {
      const url = await partUrlOf(version, "notes");
      return url ? storedNote.array().parse(JSON.parse(new TextDecoder().decode(await fetchBytes(url)))) : [];
    },
  });
  return <Notes notes={data} />;
}

function Tools({ surface }: { surface: Content }) {
  const { t } = useTranslation();
  const {
    layer: { name, projectId, version },
    origin,
    tin,
  } = surface;
  const [low, high] = rangeIn(tin!.height);
  const numberOf = useNumbers(origin.system?.unit ?? origin.unit, {
    interval: String(roundStep(Math.max((high - low) / 15, 0.05))),
    letterSize: "",
    cell: "",
  });
  const [interval, letterSize, cell] = (["interval", "letterSize", "cell"] as const).map((field) =>
    numberOf(field, { least: 0.001 }),
  );
  const [format, setFormat] = useState<SurfaceExport["format"]>("landxml");
  const exporting = useMutation({
    async mutationFn() {
      const file = await call(
        "exportSurface",
        { params: { id: version.id }, body: { format, cell: cell!.value || undefined } },
        { quiet: true },
      );
      await saveAddress(file);
      return file.notes;
    },
  });
  const contours = {
    make: "contours",
    projectId,
    surface: version.id,
    name: t("terrain.contours.named", { name: name.slice(0, 200), interval: interval!.value }),
    interval: interval!.value!,
    letterSize: letterSize!.value,
  } as const;
  return (
    <>
      <Stack px="4" pb="3" gap="2" borderBottomWidth="1px" borderColor="border.muted">
        <BulkLook content={surface} />
        <Making layer={surface.layer} />
      </Stack>
      <Section title={t("terrain.contours.title")}>
        <Grid {...PAIRS}>
          <TextField {...interval!.field} />
          <TextField {...letterSize!.field} placeholder={t("terrain.automatic")} />
        </Grid>
        <Run
          endpoint="startTerrainRun"
          isQuiet
          label={t("terrain.contours.make")}
          request={interval!.value && !Number.isNaN(letterSize!.value) ? () => contours : null}
          onDone={() => showToast({ type: "success", title: t("roads.export.layerMade", { name: contours.name }) })}
        />
      </Section>
      <Section title={t("terrain.check.title")} role="group" aria-label={t("terrain.check.title")}>
        <SurfaceCheck surface={surface} />
      </Section>
      <Section title={t("roads.tab.export")}>
        <Grid {...PAIRS}>
          <SelectField label={t("import.format")} value={format} options={FORMATS} onChange={setFormat} />
          {format === "geotiff" && <TextField {...cell!.field} placeholder={t("terrain.automatic")} />}
        </Grid>
        <Flex>
          <QuietButton
            disabled={Number.isNaN(cell!.value)}
            loading={exporting.isPending}
            onClick={() => exporting.mutate()}
          >
            <Download /> {t("roads.export.download")}
          </QuietButton>
        </Flex>
        <Failure error={exporting.error} />
        <Notes notes={exporting.data ?? []} />
      </Section>
    </>
  );
}

export function SurfaceTab() {
  const { t } = useTranslation();
  const [surfaces, active] = [useSheet().layers.filter(({ kind }) => kind === "surface"), useActiveLayer()];
  const [id, setId] = useState(active?.kind === "surface" ? active.id : "");
  const layer = surfaces.find((each) => each.id === id);
  const [loaded] = useContents(layer ? [layer] : []).contents;
  // The one before stays while a new version loads, so that a shift does not clear the check.
  const [shown, setShown] = useState(loaded);
  if (loaded && loaded !== shown) setShown(loaded);
  return (
    <>
      <Stack px="4" py="3" gap="3">
        {surfaces.length > 0 && (
          <SelectField
            label={t("layers.kind.surface")}
            value={layer?.id ?? ""}
            options={[["", t("terrain.surface.new")], ...surfaces.map((each) => [each.id, each.name] as const)]}
            onChange={setId}
          />
        )}
        {!layer && <NewSurface onMade={setId} />}
      </Stack>
      {layer && (shown?.layer.id === id ? <Tools key={id} surface={shown} /> : <Loading />)}
    </>
  );
}
