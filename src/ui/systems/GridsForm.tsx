import { Button, Flex, Stack, Text } from "@chakra-ui/react";
import { useMutation } from "@tanstack/react-query";
import { X } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { withGeoid, withPlainHeights } from "#core/geodesy/geoid.ts";
import { fitsHeights, isCalibratedInPlan, withShiftGrid } from "#core/geodesy/refinements.ts";
import type { Area, CoordinateSystem } from "#core/geodesy/system.ts";
import { Failure } from "#src/ui/Failure.tsx";
import { sourceOfFile } from "#src/ui/file-source.ts";
import { FileButton } from "#src/ui/FileButton.tsx";
import { Message } from "#src/ui/notes.tsx";
import { Group } from "#src/ui/Panel.tsx";
import { ToolButton } from "#src/ui/ToolButton.tsx";
import { GeoidField } from "./GeoidField.tsx";

interface PartProps {
  system: CoordinateSystem;
  site: Area;
  onChange: (system: CoordinateSystem) => void;
}

function ShiftGridField({ system, site, onChange }: PartProps) {
  const { t } = useTranslation();
  const load = useMutation({
    async mutationFn(file: File) {
      const { openShiftGrid } = await import("#core/formats/grids/open-grid.ts");
      return (await openShiftGrid(sourceOfFile(file), system))(site);
    },
    networkMode: "always",
    onSuccess: (grid) => onChange(withShiftGrid(system, grid)),
  });
  const { shiftGrid } = system;
  return (
    <>
      <Flex gap="2" align="center">
        <Text flex="1" minW="0" truncate color={shiftGrid ? "fg" : "fg.muted"}>
          {shiftGrid?.name ?? t("systems.geoid.none")}
        </Text>
        {shiftGrid && (
          <ToolButton
            icon={X}
            label={t("systems.grids.remove")}
            onClick={() => onChange(withShiftGrid(system, undefined))}
          />
        )}
        <FileButton
          accept=".gsb,.tif,.tiff"
          aria-label={t("systems.grids.open")}
          loading={load.isPending}
          onFile={(file) => load.mutate(file)}
        >
          {t("systems.file")}
        </FileButton>
      </Flex>
      <Failure error={load.error} />
      <Text textStyle="caption" color="fg.muted">
        {t("systems.grids.shiftHelp")}
      </Text>
    </>
  );
}

interface Props {
  current: CoordinateSystem;
  site: Area | null;
  onPick: (system: CoordinateSystem) => void;
}

/** Gives the current system a geoid and an NTv2 grid, each cut to the site. */
export function GridsForm({ current, site, onPick }: Props) {
  const { t } = useTranslation();
  const [system, setSystem] = useState(current);
  if (!site) return <Message tone="info">{t("systems.grids.needsSite")}</Message>;
  const plain = current.geoid ? ({ kind: "orthometric", datum: null } as const) : current.height;
  const fixed = <Message tone="info">{t("systems.grids.calibrated")}</Message>;
  return (
    <Stack gap="4">
      <Text fontWeight="medium" overflowWrap="anywhere">
        {system.name}
      </Text>
      <Group title={t("systems.heights")}>
        {fitsHeights(system) ? (
          fixed
        ) : (
          <GeoidField
            area={site}
            value={system.geoid ?? null}
            onChange={(geoid) => setSystem((was) => (geoid ? withGeoid(was, geoid) : withPlainHeights(was, plain)))}
          />
        )}
      </Group>
      <Group title={t("systems.grids.shift")}>
        {isCalibratedInPlan(system) ? fixed : <ShiftGridField system={system} site={site} onChange={setSystem} />}
      </Group>
      <Text textStyle="caption" color="fg.muted">
        {t("systems.grids.cutHelp", { latitude: site[1].toFixed(2), longitude: site[0].toFixed(2) })}
      </Text>
      <Button alignSelf="end" onClick={() => onPick(system)}>
        {t("systems.use")}
      </Button>
    </Stack>
  );
}
