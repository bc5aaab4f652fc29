import { Grid } from "@chakra-ui/react";
import { useQuery } from "@tanstack/react-query";
import { useMemo } from "react";
import { useTranslation } from "react-i18next";
import { orRefusal, Refusal } from "#core/geodesy/refusal.ts";
import { surfaceUnder } from "#core/survey/road/as-built.ts";
import type { Heights } from "#core/survey/road/stake.ts";
import { useLayers } from "#src/state/project.ts";
import { tinOptions } from "#src/state/surfaces.ts";
import { Failure } from "#src/ui/Failure.tsx";
import { SelectField, TextField } from "#src/ui/fields.tsx";
import { Notes } from "#src/ui/notes.tsx";
import type { Fields } from "./use-fields.ts";
import type { OpenRoad } from "./use-road.ts";

/** Where the heights at an offset come from. `heights` is null while that is loading or wrongly typed. */
export function useHeights({ road: { system, unit }, design: { sections } }: OpenRoad, fields: Fields) {
  const { forms } = fields;
  const surfaces = useLayers().data?.filter(({ kind }) => kind === "surface") ?? [];
  const layer = surfaces.find(({ id }) => id === forms.surface);
  const tin = useQuery(tinOptions(layer?.version));
  const placedIn = layer?.version.placement?.system ?? null;
  const under = useMemo(
    () => tin.data && orRefusal(() => surfaceUnder({ system, unit }, tin.data, placedIn)),
    [tin.data, system, unit, placedIn],
  );
  const laid = under instanceof Refusal ? undefined : under;
  const depth = fields.length("depth", 0, 0);
  const hasBothSlopes = !layer && sections.templates.some(({ cut, fill }) => cut && fill);
  const slope = (hasBothSlopes && forms.slope) || undefined;
  const isReady = !Number.isNaN(depth.value) && (!layer || laid !== undefined);
  const heights = useMemo(
    (): Heights | null => (isReady ? { surface: laid?.surface, depth: depth.value, slope } : null),
    [isReady, laid, depth.value, slope],
  );
  return {
    heights,
    surfaces,
    layer,
    depth,
    hasBothSlopes,
    notes: laid?.notes ?? [],
    error: under instanceof Refusal ? under : tin.error,
  };
}

interface Props {
  open: OpenRoad;
  fields: Fields;
  chosen: ReturnType<typeof useHeights>;
  /** A surveyed point's own height says which slope it is on. */
  measured?: boolean;
}

export function HeightFields({ open, fields: { forms, type }, chosen, measured }: Props) {
  const { t } = useTranslation();
  const { surfaces, layer, depth, hasBothSlopes, notes, error } = chosen;
  const own = open.road.templates.length > 0 ? t("roads.heights.section") : t("roads.heights.centre");
  return (
    <>
      <Grid templateColumns="repeat(2, minmax(0, 1fr))" gap="2" alignItems="start">
        <SelectField
          label={t("notes.road.heading.basis")}
          value={layer?.id ?? ""}
          options={[["", own], ...surfaces.map(({ id, name }) => [id, name] as const)]}
          onChange={(surface) => type({ surface })}
        />
        <TextField {...depth.field} inputMode="decimal" />
        {hasBothSlopes && (
          <SelectField
            label={t("roads.heights.slope")}
            value={forms.slope}
            options={[
              ["", measured ? t("roads.heights.byHeight") : "—"],
              ["fill", t("roads.heights.fill")],
              ["cut", t("roads.heights.cut")],
            ]}
            onChange={(slope) => type({ slope })}
          />
        )}
      </Grid>
      <Notes notes={notes} />
      <Failure error={error} />
    </>
  );
}
