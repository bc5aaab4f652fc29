import { isVisiting } from "#src/api/visit.ts";
import { Button, Flex } from "@chakra-ui/react";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { LIMITS } from "#core/contract/limits.ts";
import type { Layer } from "#core/contract/schemas/layers.ts";
import { openTask } from "#src/state/photo-tasks.ts";
import { isOutlined, useReadOnly } from "#src/state/project.ts";
import { openRoad, useRoadOfLayer } from "#src/state/roads.ts";
import { useWrite } from "#src/state/server-data.ts";
import { ActionMenu } from "#src/ui/ActionMenu.tsx";
import { TextField } from "#src/ui/fields.tsx";
import { Form } from "#src/ui/Form.tsx";
import { LabelsMenu } from "#src/ui/LabelsMenu.tsx";
import { useLayerActions } from "#src/ui/layer-actions.ts";
import { Message } from "#src/ui/notes.tsx";
import { Panel, Section } from "#src/ui/Panel.tsx";
import { BulkDetails } from "./BulkDetails.tsx";
import { Colouring } from "./Colouring.tsx";
import { Opacity, SurveyDate } from "./LayerSettings.tsx";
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

function LayerMenu({ layer }: { layer: Layer }) {
  const { t } = useTranslation();
  return <ActionMenu label={t("common.actionsFor", { name: layer.name })} actions={useLayerActions(layer)} />;
}

export function LayerDetails({ layer, close, notice }: { layer: Layer; close: ReactNode; notice?: string }) {
  const { t } = useTranslation();
  const readOnly = useReadOnly();
  const [isRoad, road] = [layer.kind === "road", useRoadOfLayer(layer)];
  const isBulk = isOutlined(layer);
  const fixed = readOnly ?? (isRoad ? t("notes.layerIsRoad", { name: layer.name }) : null);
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
          !isBulk && (
            <Flex my="-2" me="-2">
              <LabelsMenu layer={layer} />
            </Flex>
          )
        }
        gap="3"
      >
        {road && (
          <Button alignSelf="start" onClick={() => openRoad(road.id)}>
            {t("roads.open")}
          </Button>
        )}
        {layer.kind === "photos" && !isVisiting() && (
          <Button alignSelf="start" onClick={() => openTask(layer)}>
            {t("photos.open")}
          </Button>
        )}
        {!fixed && <Name layer={layer} />}
        {layer.kind !== "features" && !isRoad && <BulkDetails layer={layer} />}
        {!isBulk && <Colouring layer={layer} />}
        <Opacity layer={layer} />
        <SurveyDate layer={layer} />
      </Section>
      {fixed ? <FixedPlacement layer={layer} reason={fixed} /> : <Placement layer={layer} />}
      <LayerReport layer={layer} />
      {!isVisiting() && !isRoad && <LayerHistory layer={layer} />}
    </Panel>
  );
}
