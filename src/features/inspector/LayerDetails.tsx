import { isVisiting } from "#src/api/visit.ts";
import { chakra, Flex } from "@chakra-ui/react";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { LAYER_COLOURS } from "#core/contract/layer-colours.ts";
import { LIMITS } from "#core/contract/limits.ts";
import type { Layer } from "#core/contract/schemas/layers.ts";
import { useReadOnly, useRestyle } from "#src/state/project.ts";
import { useWrite } from "#src/state/server-data.ts";
import { ActionMenu } from "#src/ui/ActionMenu.tsx";
import { TextField } from "#src/ui/fields.tsx";
import { Form } from "#src/ui/Form.tsx";
import { LabelsMenu } from "#src/ui/LabelsMenu.tsx";
import { useLayerActions } from "#src/ui/layer-actions.ts";
import { Message } from "#src/ui/notes.tsx";
import { Panel, Section } from "#src/ui/Panel.tsx";
import { LayerHistory, LayerReport } from "./LayerRecord.tsx";
import { FixedPlacement, Placement } from "./Placement.tsx";

function Name({ layer: { id, name } }: { layer: Layer }) {
  const { t } = useTranslation();
  const rename = useWrite("updateLayer", ["layer"], { quiet: true });
  const [typed, setTyped] = useState<string | null>(null);
  function save() {
    if (rename.isPending) return;
    if (!typed?.trim() || typed === name) return setTyped(null);
    rename.mutate({ params: { id }, body: { name: typed } }, { onSuccess: () => setTyped(null) });
  }
  return (
    <Form onSubmit={save}>
      <TextField
        label={t("common.name")}
        maxLength={LIMITS.nameLength}
        value={typed ?? name}
        error={rename.error?.message}
        onChange={setTyped}
        onBlur={save}
      />
    </Form>
  );
}

function Colours({ layer }: { layer: Layer }) {
  const { t } = useTranslation();
  const restyle = useRestyle();
  return (
    <Flex role="group" aria-label={t("inspector.colour")} gap="1.5" wrap="wrap">
      {LAYER_COLOURS.map((colour, i) => (
        <chakra.button
          key={colour}
          type="button"
          aria-label={`${t("inspector.colour")} ${i + 1}`}
          aria-pressed={colour === layer.style.colour}
          boxSize="5"
          rounded="full"
          cursor="pointer"
          style={{ background: colour }}
          focusVisibleRing="outside"
          _pressed={{ boxShadow: "0 0 0 2px {colors.bg.panel}, 0 0 0 3.5px {colors.fg}" }}
          onClick={() => restyle(layer, { colour })}
        />
      ))}
    </Flex>
  );
}

function LayerMenu({ layer }: { layer: Layer }) {
  const { t } = useTranslation();
  return <ActionMenu label={t("common.actionsFor", { name: layer.name })} actions={useLayerActions(layer)} />;
}

export function LayerDetails({ layer, close, notice }: { layer: Layer; close: ReactNode; notice?: string }) {
  const { t } = useTranslation();
  const readOnly = useReadOnly();
  const actions = (
    <>
      {!isVisiting() && <LayerMenu layer={layer} />}
      {close}
    </>
  );
  return (
    <Panel title={layer.name} actions={actions}>
      {notice && (
        <Message tone="warning" boxed>
          {notice}
        </Message>
      )}
      <Section
        title={t("points.layer")}
        action={
          <Flex my="-2" me="-2">
            <LabelsMenu layer={layer} />
          </Flex>
        }
        gap="3"
      >
        {!readOnly && <Name layer={layer} />}
        <Colours layer={layer} />
      </Section>
      {readOnly ? <FixedPlacement layer={layer} reason={readOnly} /> : <Placement layer={layer} />}
      <LayerReport layer={layer} />
      {!isVisiting() && <LayerHistory layer={layer} />}
    </Panel>
  );
}
