import { Grid, Stack } from "@chakra-ui/react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import {
  type Basemap,
  BASEMAP_KINDS,
  basemapFaults,
  basemapSource,
  type BasemapSource,
} from "#core/contract/schemas/basemaps.ts";
import { isTemplate, needsKey } from "#core/contract/tile-addresses.ts";
import { formErrors } from "#src/i18n/form-messages.ts";
import { useWrite } from "#src/state/server-data.ts";
import { CheckField, SelectField, TextField } from "#src/ui/fields.tsx";
import { BLANK, type PresetName, PRESETS } from "./basemap-presets.ts";
import { FormModal } from "#src/ui/FormModal.tsx";

const TEXTS = ["name", "url", "layer", "labelsUrl", "key", "attribution", "minZoom", "maxZoom"] as const;
const KIND_NAMES = { xyz: "XYZ", tms: "TMS", wms: "WMS", wmts: "WMTS", pmtiles: "PMTiles" };

export const kindName = ({ kind }: Pick<BasemapSource, "kind">): string => KIND_NAMES[kind];

function draftOf(saved: BasemapSource & { id?: string }) {
  const { id: _id, minZoom, maxZoom, ...rest } = saved;
  return { ...rest, minZoom: String(minZoom), maxZoom: String(maxZoom) };
}

interface Props {
  /** Left out for a new one. */
  source?: Basemap;
  onSaved: (source: Basemap) => void;
  onClose: () => void;
}

export function BasemapForm({ source, onSaved, onClose }: Props) {
  const { t } = useTranslation();
  const [preset, setPreset] = useState<PresetName | "">("");
  const [draft, setDraft] = useState(draftOf(source ?? BLANK));
  const [attempted, setAttempted] = useState(false);
  const add = useWrite("addBasemap", [], { quiet: true });
  const replace = useWrite("replaceBasemap", [], { quiet: true });

  const body = { ...draft, minZoom: Number(draft.minZoom || NaN), maxZoom: Number(draft.maxZoom || NaN) };
  const labels = Object.fromEntries(TEXTS.map((name) => [name, t(`basemaps.field.${name}`)]));
  const errors = formErrors(t, basemapSource, body, labels);
  for (const [name, fault] of Object.entries(basemapFaults(body))) errors[name] &&= t(`basemaps.fault.${fault}`);
  const change = (values: Partial<typeof draft>) => setDraft({ ...draft, ...values });
  const text = (name: (typeof TEXTS)[number]) => ({
    label: labels[name]!,
    value: draft[name],
    error: attempted ? errors[name] : undefined,
    autoComplete: "off",
    onChange: (value: string) => change({ [name]: value }),
  });
  const check = (name: "imagery" | "gcj02" | "forVisitors") => (
    <CheckField label={t(`basemaps.field.${name}`)} checked={draft[name]} onChange={(on) => change({ [name]: on })} />
  );

  function startFrom(name: PresetName | "") {
    setPreset(name);
    setDraft(draftOf(name ? { ...BLANK, ...PRESETS[name], name: t(`basemaps.preset.${name}`) } : BLANK));
  }
  function submit() {
    setAttempted(true);
    if (Object.keys(errors).length > 0) return;
    if (source) replace.mutate({ params: { id: source.id }, body }, { onSuccess: onSaved });
    else add.mutate({ body }, { onSuccess: onSaved });
  }
  const presets = (Object.keys(PRESETS) as PresetName[]).map((name) => [name, t(`basemaps.preset.${name}`)] as const);
  return (
    <FormModal
      title={source ? source.name : t("basemaps.add")}
      submitLabel={t("basemaps.saveAndTry")}
      write={source ? replace : add}
      onSubmit={submit}
      onClose={onClose}
    >
      {!source && (
        <SelectField
          label={t("basemaps.startFrom")}
          help={preset && t(`basemaps.terms.${preset.replace(/[A-Z].*/, "")}`)}
          value={preset}
          options={[["", t("basemaps.ownSource")], ...presets]}
          onChange={startFrom}
        />
      )}
      <Grid templateColumns="2fr 1fr" gap="3">
        <TextField {...text("name")} />
        <SelectField
          label={t("basemaps.field.kind")}
          value={draft.kind}
          options={BASEMAP_KINDS.map((kind) => [kind, KIND_NAMES[kind]])}
          onChange={(kind) => change({ kind })}
        />
      </Grid>
      <TextField {...text("url")} dir="ltr" help={t(`basemaps.urlHelp.${draft.kind}`)} />
      {(draft.kind === "wms" || (draft.kind === "wmts" && !isTemplate(draft.url))) && <TextField {...text("layer")} />}
      {[draft.url, draft.labelsUrl].some(needsKey) && (
        <TextField {...text("key")} dir="ltr" help={t("basemaps.keyHelp")} />
      )}
      <TextField {...text("labelsUrl")} dir="ltr" />
      <TextField {...text("attribution")} />
      <Grid templateColumns="1fr 1fr" gap="3">
        <TextField {...text("minZoom")} inputMode="numeric" />
        <TextField {...text("maxZoom")} inputMode="numeric" />
      </Grid>
      <Stack gap="2">
        {check("imagery")}
        {check("gcj02")}
        {check("forVisitors")}
      </Stack>
    </FormModal>
  );
}
