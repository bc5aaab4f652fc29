import { Box, Flex, Grid, Stack, Text } from "@chakra-ui/react";
import { Globe } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { describeHeights, describeShift } from "#core/geodesy/datum-remarks.ts";
import { withUnit } from "#core/geodesy/definition.ts";
import { withGeoid, withPlainHeights } from "#core/geodesy/geoid.ts";
import { fitsHeights, hasHeightModel } from "#core/geodesy/refinements.ts";
import { type CoordinateSystem, HEIGHT_KINDS, type HeightKind, LENGTH_UNITS } from "#core/geodesy/system.ts";
import { SelectField, TextField } from "#src/ui/fields.tsx";
import { Notes } from "#src/ui/notes.tsx";
import { QuietButton } from "#src/ui/QuietButton.tsx";
import { type SystemContext, SystemPicker } from "./SystemPicker.tsx";

interface Props extends SystemContext {
  value: CoordinateSystem | null;
  onChange: (system: CoordinateSystem | null) => void;
  /** What having no system means here. */
  noneLabel: string;
  /** Where the system came from. */
  badge?: string;
  /** Leaves out the kind of height, where the caller cannot change heights. */
  horizontalOnly?: boolean;
  /** With `horizontalOnly`, leaves out the unit too, where something else decides it. */
  fixedUnit?: boolean;
}

/** The heights are what they were, whichever grid the numbers are in. Only a calibration's fit cannot go along. */
function withHeightsOf(was: CoordinateSystem, picked: CoordinateSystem): CoordinateSystem {
  if (picked.height.kind !== "unknown") return picked;
  const keepsGeoid = was.geoid && !fitsHeights(was) && picked.kind !== "local";
  return keepsGeoid ? withGeoid(picked, was.geoid!) : { ...picked, height: was.height };
}

/** A height fit stays, since it cannot be chosen again as a geoid can. It rests while heights are ellipsoidal. */
function withHeightKind(system: CoordinateSystem, kind: HeightKind): CoordinateSystem {
  const height = { kind, datum: null };
  return fitsHeights(system) ? { ...system, height } : withPlainHeights(system, height);
}

/** A coordinate system with its unit, its kind of height and its datum shift. */
export function SystemField({ value, onChange, noneLabel, badge, horizontalOnly, fixedUnit, ...context }: Props) {
  const { t } = useTranslation();
  const [picking, setPicking] = useState(false);
  const shift = value && describeShift(value);

  return (
    <Stack gap="2.5">
      <Flex align="center" gap="2.5" ps="3" pe="1.5" py="1.5" borderWidth="1px" rounded="md">
        <Box color="fg.muted">
          <Globe size={16} />
        </Box>
        <Box flex="1" minW="0" overflowWrap="anywhere">
          <Text color={value ? "fg" : "fg.muted"} fontWeight={value ? "medium" : "normal"}>
            {value ? value.name : noneLabel}
          </Text>
          {value && (
            <Text textStyle="caption" color="fg.muted">
              {[value.epsg && `EPSG:${value.epsg}`, badge].filter(Boolean).join(" · ")}
            </Text>
          )}
        </Box>

        <QuietButton aria-label={t("systems.choose")} onClick={() => setPicking(true)}>
          {value ? t("systems.change") : t("systems.chooseShort")}
        </QuietButton>
      </Flex>
      {value && !(fixedUnit && horizontalOnly) && (
        <Grid templateColumns="repeat(auto-fit, minmax(130px, 1fr))" gap="2.5">
          <SelectField
            label={value.kind === "geographic" ? t("systems.heightUnit") : t("systems.unit")}
            value={value.unit}
            options={LENGTH_UNITS.map((unit) => [unit, t(`units.name.${unit}`)])}
            onChange={(unit) => onChange(withUnit(value, unit))}
          />
          {!horizontalOnly && (
            <SelectField
              label={t("systems.heights")}
              value={value.height.kind}
              options={HEIGHT_KINDS.map((kind) => [kind, t(`systems.heightOption.${kind}`)])}
              onChange={(kind) => onChange(withHeightKind(value, kind))}
            />
          )}
          {!horizontalOnly && value.height.kind === "orthometric" && !value.geoid && (
            <HeightDatumField system={value} onChange={onChange} />
          )}
        </Grid>
      )}
      <Notes notes={[...(shift ? [shift] : []), ...(value && hasHeightModel(value) ? describeHeights(value) : [])]} />
      {picking && (
        <SystemPicker
          {...context}
          current={value}
          noneLabel={noneLabel}
          onClose={() => setPicking(false)}
          onPick={(system) => {
            setPicking(false);
            onChange(system && value && !horizontalOnly ? withHeightsOf(value, system) : system);
          }}
        />
      )}
    </Stack>
  );
}

function HeightDatumField({
  system,
  onChange,
}: {
  system: CoordinateSystem;
  onChange: (system: CoordinateSystem) => void;
}) {
  const { t } = useTranslation();
  const [text, setText] = useState(system.height.datum ?? "");
  return (
    <TextField
      label={t("systems.heightDatum")}
      placeholder={t("systems.heightDatumExample")}
      maxLength={255}
      value={text}
      onChange={(typed) => {
        setText(typed);
        onChange({ ...system, height: { ...system.height, datum: typed.trim() || null } });
      }}
    />
  );
}
