import { Box } from "@chakra-ui/react";
import { useTranslation } from "react-i18next";
import { useStore } from "zustand";
import type { LengthUnit } from "#core/geodesy/system.ts";
import { METRES_PER_UNIT } from "#core/geodesy/units.ts";
import type { Camera } from "./camera.ts";
import { roundStep } from "#core/survey/digits.ts";
import { type Frame, metresPerPixel } from "./frame.ts";

const LONGEST_PIXELS = 160;

/** `unit` is null on the grid of a layer whose unit nobody has stated. */
export function ScaleBar({ camera, frame, unit }: { camera: Camera; frame: Frame; unit: LengthUnit | null }) {
  const { t, i18n } = useTranslation();
  const view = useStore(camera.state, (state) => state.live);
  if (!view) return null;

  const metres = metresPerPixel(frame, view.zoom, camera.middle()[1]);
  const kilometres = unit !== null && metres * LONGEST_PIXELS >= 1000;
  const metresPerUnit = kilometres
    ? 1000
    : frame.kind === "grid"
      ? frame.metresPerUnit
      : METRES_PER_UNIT[unit ?? "metre"];
  const length = roundStep((metres * LONGEST_PIXELS) / metresPerUnit);
  const symbol = kilometres ? t("units.symbol.kilometre") : t(`units.symbol.${unit ?? "unknown"}`);
  return (
    <Box
      role="img"
      data-floating
      flexShrink="0"
      aria-label={t("map.scaleBar", { length: `${length} ${symbol}` })}
      w="max-content"
      bg="bg.panel"
      dir="ltr"
      textStyle="caption"
    >
      <Box px="1">
        {length.toLocaleString(i18n.language, { maximumFractionDigits: 9 })} {symbol}
      </Box>
      <Box style={{ width: (length * metresPerUnit) / metres }} h="1.5" borderWidth="0 1.5px 1.5px" borderColor="fg" />
    </Box>
  );
}
