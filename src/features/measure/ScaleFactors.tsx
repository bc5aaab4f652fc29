import { Grid, Stack, Text } from "@chakra-ui/react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { formatAzimuth } from "#core/survey/measure.ts";
import type { Factors } from "#core/survey/measure-reduction.ts";
import { measuring, useReduction } from "#src/state/measuring.ts";
import { TextField } from "#src/ui/fields.tsx";
import { Facts, Section } from "#src/ui/Panel.tsx";

/** In either unit: beyond any ground, and any geoid. */
const LIMITS = { height: 40_000, geoid: 400 };

function HeightField({ name, unit }: { name: keyof typeof LIMITS; unit: string }) {
  const { t } = useTranslation();
  const [text, setText] = useState(String(useReduction()[name] ?? ""));
  function read(typed: string): number | null {
    const plain = typed.normalize("NFKC").trim().replace(",", ".").replace("−", "-");
    return /^[+-]?\d+\.?\d*$/.test(plain) && Math.abs(Number(plain)) <= LIMITS[name] ? Number(plain) : null;
  }
  return (
    <TextField
      label={`${t(`measure.field.${name}`)}, ${unit}`}
      placeholder={name === "height" ? t("measure.fromPoints") : "0"}
      value={text}
      error={read(text) === null && !/^\s*[-−+]?$/.test(text) ? t("measure.badHeight") : undefined}
      onChange={(typed) => {
        setText(typed);
        measuring.send({ type: "reduce", reduction: { [name]: read(typed) } });
      }}
    />
  );
}

const factorText = (factor: number) => factor.toFixed(8);
const angleText = (degrees: number) =>
  (degrees < 0 ? "−" : "+") + formatAzimuth(Math.abs(degrees)).replace(/^0{1,2}/, "");

export function ScaleFactors({ factors, unit }: { factors: Factors; unit: string }) {
  const { t } = useTranslation();
  const { geoid = null } = useReduction();
  const { grid, elevation, combined, convergence, height, heights, needsGeoid } = factors;
  const rows: [string, string | null][] = [
    [t("measure.factor.grid"), grid === null ? null : factorText(grid)],
    [t("measure.factor.elevation"), factorText(elevation)],
    [t("measure.factor.combined"), combined === null ? null : factorText(combined)],
    [`${t("measure.factor.height")}, ${unit}`, height.toFixed(1)],
    [t("measure.factor.convergence"), convergence === null ? null : angleText(convergence)],
  ];
  return (
    <Section title={t("measure.factors")}>
      <Facts rows={rows.filter(([, value]) => value !== null)} wide />
      <Stack textStyle="caption" color="fg.muted" gap="1">
        {combined !== null && <Text>{t("measure.combinedHelp")}</Text>}
        <Text>
          {t(`measure.heights.${heights}`)}{" "}
          {needsGeoid && (geoid === null ? t("measure.noGeoid") : t("measure.withGeoid"))}
        </Text>
      </Stack>
      <Grid templateColumns="1fr 1fr" gap="3" alignItems="start">
        <HeightField name="height" unit={unit} />
        {needsGeoid && <HeightField name="geoid" unit={unit} />}
      </Grid>
    </Section>
  );
}
