import { Box, Flex, Stack } from "@chakra-ui/react";
import { useMutation } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { type Geoid, isEgm96, separationAt } from "#core/geodesy/geoid.ts";
import { egm96Over } from "#core/geodesy/grids/egm96.ts";
import { areaWidth } from "#core/geodesy/known-systems.ts";
import type { Area } from "#core/geodesy/system.ts";
import { Failure } from "#src/ui/Failure.tsx";
import { SelectField } from "#src/ui/fields.tsx";
import { sourceOfFile } from "#src/ui/file-source.ts";
import { FileButton } from "#src/ui/FileButton.tsx";
import { Message } from "#src/ui/notes.tsx";

interface Props {
  /** The site, in WGS 84. The model is cut to it and its surroundings. */
  area: Area;
  value: Geoid | null;
  onChange: (geoid: Geoid | null) => void;
}

async function geoidOver(area: Area, file: File | null): Promise<Geoid> {
  if (!file) return egm96Over(area);
  const { openGeoid } = await import("#core/formats/grids/open-grid.ts");
  return (await openGeoid(sourceOfFile(file)))(area);
}

/** No geoid, the built-in EGM96, or a GTX or GeoTIFF file of the user's. */
export function GeoidField({ area, value, onChange }: Props) {
  const { t } = useTranslation();
  const load = useMutation({ mutationFn: (file: File | null) => geoidOver(area, file), networkMode: "always" });
  const choose = (file: File | null) => load.mutate(file, { onSuccess: (geoid) => onChange(geoid) });
  const own = value && !isEgm96(value);
  return (
    <Stack gap="1.5">
      <Flex gap="2" align="end">
        <Box flex="1" minW="0">
          <SelectField
            label={t("systems.geoid.label")}
            value={own ? "own" : value ? "egm96" : "none"}
            options={[
              ["none", t("systems.geoid.none")],
              ["egm96", t("systems.geoid.egm96")],
              ...(own ? [["own", value.name] as const] : []),
            ]}
            onChange={(choice) => {
              load.reset();
              if (choice === "egm96") choose(null);
              else if (choice === "none") onChange(null);
            }}
          />
        </Box>
        <FileButton
          accept=".gtx,.tif,.tiff"
          title={t("systems.geoid.open")}
          aria-label={t("systems.geoid.open")}
          loading={load.isPending}
          onFile={choose}
        >
          {t("systems.file")}
        </FileButton>
      </Flex>
      <Failure error={load.error} />
      {value && <GeoidAtSite geoid={value} area={area} />}
    </Stack>
  );
}

function GeoidAtSite({ geoid, area }: { geoid: Geoid; area: Area }) {
  const { t } = useTranslation();
  const [west, south, east, north] = area;
  const middle = separationAt(geoid, west + areaWidth(area) / 2, (south + north) / 2);
  const corners = [west, east].flatMap((x) => [south, north].map((y) => separationAt(geoid, x, y)));
  return (
    <>
      {!Number.isNaN(middle) && (
        <Message tone="info">{t("systems.geoid.separation", { metres: middle.toFixed(3) })}</Message>
      )}
      {[middle, ...corners].some(Number.isNaN) && <Message tone="warning">{t("systems.geoid.partly")}</Message>}
      {isEgm96(geoid) && <Message tone="warning">{t("systems.geoid.egm96Warning")}</Message>}
    </>
  );
}
