import { Button, Grid } from "@chakra-ui/react";
import { ClipboardCheck } from "lucide-react";
import { useMemo, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Layer } from "#core/contract/schemas/layers.ts";
import { orRefusal, Refusal } from "#core/geodesy/refusal.ts";
import { checkAsBuilt, type Criteria } from "#core/survey/road/as-built.ts";
import type { Heights } from "#core/survey/road/stake.ts";
import { HeightFields, useHeights } from "#src/features/roads/HeightFields.tsx";
import { StationField } from "#src/features/roads/StationField.tsx";
import { useFields } from "#src/features/roads/use-fields.ts";
import type { OpenRoad } from "#src/features/roads/use-road.ts";
import { useFeatureTable } from "#src/state/layer-data.ts";
import { useActiveLayer, useLayers } from "#src/state/project.ts";
import { rulerOfLayer } from "#src/ui/coordinates.ts";
import { Failure } from "#src/ui/Failure.tsx";
import { SelectField, TextField } from "#src/ui/fields.tsx";
import { NeedsProject } from "#src/ui/NeedsProject.tsx";
import { Section } from "#src/ui/Panel.tsx";
import { Empty, Loaded, Loading } from "#src/ui/states.tsx";
import { useSettled } from "#src/ui/use-settled.ts";
import { AsBuiltResult } from "./AsBuiltResult.tsx";
import { AuditNotice } from "./Findings.tsx";

/** More would hold up a page whose user has only opened the tab. */
const MOST_UNASKED = 100_000;

interface Props {
  open: OpenRoad;
  layer: Layer;
  surface: Layer | undefined;
  criteria: Criteria;
  heights: Heights;
}

function Checked({ open: { design, info }, layer, surface, criteria, heights }: Props) {
  const { t } = useTranslation();
  const loading = useFeatureTable(layer.version);
  const [table, { version }, key] = [loading.data, layer, JSON.stringify(criteria)];
  const asked = useMemo(() => ({ design, heights, criteria: JSON.parse(key) as Criteria }), [design, heights, key]);
  const settled = useSettled(asked, 300);
  const result = useMemo(
    () =>
      table &&
      orRefusal(() =>
        checkAsBuilt(settled.design, { ...rulerOfLayer(version), table }, settled.criteria, settled.heights),
      ),
    [table, version, settled],
  );
  if (!result) return <Loaded query={loading}>{() => <Loading />}</Loaded>;
  if (result instanceof Refusal)
    return (
      <Section title={t("roads.result")}>
        <Failure error={result} />
      </Section>
    );
  const names = { road: info.name, layer: layer.name, surface: surface?.name };
  return (
    <AsBuiltResult
      {...settled}
      depth={settled.heights.depth ?? 0}
      result={result}
      names={names}
      isStale={settled !== asked}
    />
  );
}

function Checking({ open, layers }: { open: OpenRoad; layers: Layer[] }) {
  const { t } = useTranslation();
  const { design } = open;
  const fields = useFields(open);
  const chosen = useHeights(open, fields);
  const activeId = useActiveLayer()?.id;
  const [usualId] = useState(activeId);
  const [largeId, allowLarge] = useState<string>();
  const layer =
    [fields.forms.layer, usualId].map((wanted) => layers.find(({ id }) => id === wanted)).find(Boolean) ?? layers[0]!;
  const [above, below, reach] = [fields.length("above", 0), fields.length("below", 0), fields.length("reach", 0)];
  const [from, to] = [fields.station("checkFrom"), fields.station("checkTo")];
  const criteria = from.value !== null &&
    to.value !== null &&
    !Number.isNaN(above.value + below.value + reach.value) && {
      above: above.value,
      below: below.value,
      reach: reach.value,
      from: from.value,
      to: to.value,
    };
  return (
    <>
      <Section title={t("notes.road.report.layer")}>
        <SelectField
          label={t("points.layer")}
          value={layer.id}
          options={layers.map(({ id, name }) => [id, name])}
          onChange={(id) => fields.type({ layer: id })}
        />
        <Grid templateColumns="repeat(3, minmax(0, 1fr))" gap="2" alignItems="end">
          {[above, below, reach].map(({ field }) => (
            <TextField key={field.label} {...field} inputMode="decimal" />
          ))}
        </Grid>
        <Grid templateColumns="repeat(2, minmax(0, 1fr))" gap="2" alignItems="start">
          <StationField read={from} design={design} usual={0} />
          <StationField read={to} design={design} usual={design.length} />
        </Grid>
        <HeightFields open={open} fields={fields} chosen={chosen} measured />
      </Section>
      {layer.version.count > MOST_UNASKED && largeId !== layer.id ? (
        <Empty icon={ClipboardCheck} title={t("roads.asBuilt.large")}>
          <Button onClick={() => allowLarge(layer.id)}>{t("roads.asBuilt.start")}</Button>
        </Empty>
      ) : (
        criteria &&
        chosen.heights && (
          <Checked open={open} layer={layer} surface={chosen.layer} criteria={criteria} heights={chosen.heights} />
        )
      )}
    </>
  );
}

export function AsBuiltTab({ open }: { open: OpenRoad }) {
  const { t } = useTranslation();
  const query = useLayers();
  function content(all: Layer[]) {
    const layers = all.filter(({ kind }) => kind === "features");
    if (layers.length > 0) return <Checking open={open} layers={layers} />;
    return <Empty icon={ClipboardCheck} title={t("roads.asBuilt.empty")} text={t("roads.asBuilt.emptyHelp")} />;
  }
  return (
    <>
      <AuditNotice design={open.design} />
      {!open.design.blocked && <NeedsProject>{() => <Loaded query={query}>{content}</Loaded>}</NeedsProject>}
    </>
  );
}
