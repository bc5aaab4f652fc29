import { Button, Flex, Stack, Text } from "@chakra-ui/react";
import { useMutation } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import type { Layer } from "#core/contract/schemas/layers.ts";
import { useSheet } from "#src/map/use-sheet.ts";
import { createLayer } from "#src/state/editing.ts";
import { useLayers, useProject } from "#src/state/project.ts";
import { SelectField } from "#src/ui/fields.tsx";
import { NewLayerButton } from "#src/ui/NewLayerButton.tsx";
import { Message } from "#src/ui/notes.tsx";
import { unlock, useDraft } from "./draft.ts";
import { isEngineering } from "./use-bench.ts";

/** In the system of the sheet on show, which on Earth is the project's. */
function useNewLayer() {
  const { t } = useTranslation();
  const project = useProject().data;
  const layers = useLayers().data ?? [];
  const { ruler } = useSheet();
  return useMutation({
    async mutationFn() {
      let name = t("draw.layerName");
      for (let n = 2; layers.some((layer) => layer.name === name); n++) name = `${t("draw.layerName")} ${n}`;
      const system = layers.length === 0 ? (project!.system ?? ruler.system) : ruler.system;
      const { id } = await createLayer({ projectId: project!.id, name, system });
      useDraft.setState({ targetId: id });
    },
  });
}

/** `fixed` while an outline is in the layer's numbers. */
export function TargetLayer({ layer, fixed }: { layer: Layer | undefined; fixed: boolean }) {
  const { t } = useTranslation();
  const layers = useSheet().layers.filter(({ kind }) => kind === "features");
  const making = useNewLayer();
  const titleOf = (each: Layer) => (isEngineering(each) ? each.name : t("draw.importedName", { name: each.name }));
  function choose(targetId: string) {
    unlock(targetId);
    useDraft.setState({ targetId });
  }

  return (
    <Stack gap="2">
      {!layer && (
        <>
          <Text>{t("draw.noLayer")}</Text>
          <Button alignSelf="start" loading={making.isPending} onClick={() => making.mutate()}>
            {t("draw.newLayer")}
          </Button>
        </>
      )}
      {layers.length > 0 && (
        <Flex as="fieldset" align="end" gap="1" minW="0" {...{ disabled: fixed }}>
          <SelectField
            label={t("draw.layer")}
            value={layer?.id ?? ""}
            options={[
              ...(layer ? [] : [["", t("draw.chooseOne")] as const]),
              ...layers.map((each) => [each.id, titleOf(each)] as const),
            ]}
            onChange={choose}
          />
          <NewLayerButton />
        </Flex>
      )}
      {layer && !isEngineering(layer) && <Message tone="warning">{t("draw.drawingOnImported")}</Message>}
    </Stack>
  );
}
