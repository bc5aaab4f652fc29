import { Button, Grid, GridItem, Stack } from "@chakra-ui/react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { create } from "zustand";
import { ELLIPSOIDS, GRID_PROJECTIONS, systemOfCustomGrid } from "#core/geodesy/custom-grid.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import { type CoordinateSystem, LENGTH_UNITS } from "#core/geodesy/system.ts";
import { type Note, noteOf } from "#core/survey/note.ts";
import { useLanguage } from "#src/state/language.ts";
import { SelectField, TextField } from "#src/ui/fields.tsx";
import { Notes } from "#src/ui/notes.tsx";
import { useForm } from "#src/ui/use-form.ts";
import { BLANK_GRID, customGridSchema, SHIFT_KINDS, shiftFieldsOf } from "./custom-grid-schema.ts";

type FieldName = keyof typeof BLANK_GRID;

const USUAL_ELLIPSOIDS = { "zh-CN": "cgcs2000", "ru-RU": "krassovsky", "en-US": "grs80" };

/** So that a slip in one of fifteen numbers does not mean typing them all again. */
const useLastGrid = create<{ values: typeof BLANK_GRID | null }>(() => ({ values: null }));

export function CustomGridForm({ onPick }: { onPick: (system: CoordinateSystem) => void }) {
  const { t } = useTranslation();
  const labels = Object.fromEntries(Object.keys(BLANK_GRID).map((field) => [field, t(`systems.grid.${field}`)]));
  const { language } = useLanguage();
  const last = useLastGrid((grid) => grid.values);
  const form = useForm(
    customGridSchema,
    last ?? { ...BLANK_GRID, ellipsoid: USUAL_ELLIPSOIDS[language] },
    labels as Record<FieldName, string>,
  );
  const [refusal, setRefusal] = useState<Note | null>(null);
  const number = (field: FieldName, help?: string) => (
    <TextField key={field} {...form.field(field)} help={help} dir="ltr" autoComplete="off" />
  );

  function use() {
    const grid = form.submit();
    useLastGrid.setState({ values: form.values });
    try {
      if (grid) onPick(systemOfCustomGrid(grid));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      setRefusal(noteOf(error));
    }
  }

  return (
    <Stack gap="3">
      <Grid templateColumns={{ base: "1fr 1fr", md: "repeat(3, 1fr)" }} gap="3" alignItems="start">
        <GridItem colSpan={2}>
          <TextField {...form.field("name")} />
        </GridItem>
        <SelectField {...form.field("unit")} options={LENGTH_UNITS.map((unit) => [unit, t(`units.name.${unit}`)])} />
        <SelectField {...form.field("ellipsoid")} options={ELLIPSOIDS.map(({ id, name }) => [id, name])} />
        <GridItem colSpan={2}>
          <SelectField
            {...form.field("projection")}
            options={GRID_PROJECTIONS.map((id) => [id, t(`systems.projection.${id}`)])}
          />
        </GridItem>
        {number("centralMeridian", t("systems.angleExample"))}
        {number("originLatitude")}
        {number("scale")}
        {form.values.projection === "lambert-conic" && [number("parallel1"), number("parallel2")]}
        {number("falseEasting")}
        {number("falseNorthing")}
        {number("projectionHeight")}
        <GridItem colSpan={{ base: 2, md: 3 }}>
          <SelectField
            {...form.field("shift")}
            help={shiftFieldsOf(form.values.shift).length > 3 ? t("systems.conventionHelp") : undefined}
            options={SHIFT_KINDS.map((kind) => [kind, t(`systems.shiftKind.${kind}`)])}
          />
        </GridItem>
        {shiftFieldsOf(form.values.shift).map((field) => number(field))}
      </Grid>
      {refusal && <Notes notes={[refusal]} boxed />}
      <Button alignSelf="end" onClick={use}>
        {t("systems.use")}
      </Button>
    </Stack>
  );
}
