import { Box, Circle, Flex, Stack } from "@chakra-ui/react";
import type { TFunction } from "i18next";
import { useTranslation } from "react-i18next";
import type { CloudManifest } from "#core/survey/bulk/manifest.ts";
import { type Shading, SHADINGS } from "#core/survey/style/layer-style.ts";
import { faceCount, rangeIn } from "#core/survey/surface/tin.ts";
import { type Content, isElevation } from "#src/state/contents.ts";
import { useRestyle } from "#src/state/project.ts";
import { CheckField, SelectField } from "#src/ui/fields.tsx";
import { Facts } from "#src/ui/Panel.tsx";
import { colourOfClass, deepestOf, DEPTH_RAMP, HEIGHT_RAMP, hiddenClassesOf, shadingOf } from "./shading.ts";

/** The colours that a layer is drawn in, and the numbers at their ends. Null where it has its own. */
function coloursOf({ layer: { style }, pack, tin }: Content): { stops: string[]; range: [number, number] } | null {
  if (pack?.is("cloud"))
    return shadingOf(style, pack.manifest) === "height" ? { stops: HEIGHT_RAMP, range: pack.manifest.heights } : null;
  if (pack?.is("raster") && pack.manifest.content === "depths")
    return { stops: DEPTH_RAMP, range: [-deepestOf(pack.manifest), deepestOf(pack.manifest)] };
  const range = tin
    ? rangeIn(tin.height)
    : pack?.is("raster") && pack.manifest.content === "heights" && pack.manifest.range;
  return range && style.shading !== "colour" ? { stops: HEIGHT_RAMP, range } : null;
}

export function rampOf(content: Content) {
  const colours = coloursOf(content);
  return colours && { ...colours, unit: content.origin.system?.unit ?? content.origin.unit };
}

type Colours = NonNullable<ReturnType<typeof rampOf>>;

/** What a value on a ramp means. */
export function rampText(t: TFunction, { stops, unit }: Colours, value: number): string {
  const isDepth = stops === DEPTH_RAMP;
  const digits = `${(isDepth ? Math.abs(value) : value).toFixed(2)} ${unit ? t(`units.symbol.${unit}`) : ""}`;
  return isDepth && value !== 0 ? `${t(`notes.terrain.heading.${value > 0 ? "cut" : "fill"}`)} ${digits}` : digits;
}

export function Ramp(ramp: Colours) {
  const { t } = useTranslation();
  return (
    <Box dir="ltr" minW="120px" textStyle="caption" color="fg.muted" fontVariantNumeric="tabular-nums">
      <Box h="2" rounded="sm" style={{ background: `linear-gradient(to right, ${ramp.stops.join()})` }} />
      <Flex justify="space-between" gap="3">
        {ramp.range.map((value, at) => (
          <span key={at}>{rampText(t, ramp, value)}</span>
        ))}
      </Flex>
    </Box>
  );
}

export function ClassChoice({
  manifest,
  isOn,
  onChange,
}: {
  manifest: CloudManifest;
  isOn: (own: number) => boolean;
  onChange: (own: number, isOn: boolean) => void;
}) {
  const { t } = useTranslation();
  return (
    <Stack gap="1" role="group" aria-label={t("terrain.classes")}>
      {manifest.classes.map(([own, count]) => (
        <Flex key={own} align="center" gap="2">
          <CheckField
            label={`${own} ${t(`terrain.class.${own}`, { defaultValue: "" })}`}
            checked={isOn(own)}
            onChange={(checked) => onChange(own, checked)}
          />
          <Box ms="auto" textStyle="caption" color="fg.muted" fontVariantNumeric="tabular-nums">
            {t("rtk.number", { number: count })}
          </Box>
          <Circle size="2.5" style={{ background: colourOfClass(own) }} />
        </Flex>
      ))}
    </Stack>
  );
}

/** How a cloud, a surface or a raster is coloured, and how large it is. */
export function BulkLook({ content }: { content: Content }) {
  const { t } = useTranslation();
  const restyle = useRestyle();
  const { layer, pack, tin } = content;
  const [cloud, ramp, hidden] = [
    pack?.is("cloud") ? pack.manifest : undefined,
    rampOf(content),
    hiddenClassesOf(layer.style),
  ];
  const offered: readonly Shading[] = cloud ? SHADINGS : (tin ?? isElevation(content)) ? ["height", "colour"] : [];
  const full = pack?.is("raster") && !pack.manifest.volume && pack.manifest.levels[0]!;
  const size = cloud
    ? ["points", t("rtk.number", { number: cloud.count })]
    : tin
      ? ["triangles", t("rtk.number", { number: faceCount(tin) })]
      : full && ["pixels", `${full.width} × ${full.height}`];
  return (
    <>
      {size && <Facts rows={[[t(`terrain.size.${size[0]}`), size[1]]]} />}
      {offered.length > 0 && (
        <SelectField
          label={t("terrain.shading.label")}
          value={cloud ? shadingOf(layer.style, cloud) : (layer.style.shading ?? "height")}
          options={offered.map((each) => [
            each,
            t(`terrain.shading.${each === "colour" && !cloud?.hasColour ? "plain" : each}`),
          ])}
          onChange={(shading) => restyle(layer, { shading })}
        />
      )}
      {ramp && <Ramp {...ramp} />}
      {cloud && cloud.classes.length > 1 && (
        <ClassChoice
          manifest={cloud}
          isOn={(own) => !hidden.includes(own)}
          onChange={(own, isOn) =>
            restyle(layer, { hiddenClasses: isOn ? hidden.filter((each) => each !== own) : [...hidden, own] })
          }
        />
      )}
    </>
  );
}
