import { Box, Button, Flex, Stack, Text } from "@chakra-ui/react";
import { useMutation } from "@tanstack/react-query";
import { useMemo, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Layer } from "#core/contract/schemas/layers.ts";
import type { CodeSet } from "#core/survey/codes/code-set.ts";
import { joinCodes } from "#core/survey/codes/linework.ts";
import type { FeatureTable } from "#core/survey/features.ts";
import { applySetup } from "#src/state/editing.ts";
import { useFeatureTable } from "#src/state/layer-data.ts";
import { closeDialog, type OpenDialog } from "#src/state/panels.ts";
import { useLayers } from "#src/state/project.ts";
import { attempt } from "#src/state/server-data.ts";
import { Select } from "#src/ui/fields.tsx";
import { Modal } from "#src/ui/Modal.tsx";
import { QuietButton } from "#src/ui/QuietButton.tsx";
import { Loaded } from "#src/ui/states.tsx";
import { useSettled } from "#src/ui/use-settled.ts";
import { applyCodes, canTakeLinesOf } from "./apply-codes.ts";
import { Outcome } from "./Outcome.tsx";
import { Preview } from "./Preview.tsx";
import { SetEditor } from "./SetEditor.tsx";
import { useCodeSet } from "./use-code-set.ts";
import { useKeeping } from "./use-keeping.ts";

function lineworkOf({ name, version }: Layer, table: FeatureTable, set: CodeSet) {
  const space = { system: version.placement?.system ?? null, geographic: version.coordinates === "geographic" };
  return joinCodes({ name, table, space }, set);
}

/** Gives a layer's points their symbols, and joins them into lines and areas. */
export default function CodesDialog({ layer, ...dialog }: Extract<OpenDialog, { kind: "codes" }> & { layer: Layer }) {
  const { t } = useTranslation();
  const layers = useLayers().data ?? [];
  const own = layer.version.setup.codeSet;
  const editing = useCodeSet(
    dialog.draft ?? own ?? layers.findLast(({ version }) => version.setup.codeSet)?.version.setup.codeSet ?? null,
  );
  const { canSave, save, close } = useKeeping(editing, dialog);
  const table = useFeatureTable(layer.version);
  const settled = useSettled(editing.set);
  const linework = useMemo(() => table.data && lineworkOf(layer, table.data, settled), [layer, table.data, settled]);

  const newName = t("codes.layerName", { name: layer.name.slice(0, 200) });
  const others = layers.filter((other) => canTakeLinesOf(layer, other));
  const [targetId, setTargetId] = useState(others.find(({ name }) => name === newName)?.id ?? "new");
  const target = others.find(({ id }) => id === targetId) ?? (targetId === "none" ? null : newName);
  const apply = useMutation({
    mutationFn: () => applyCodes(layer, editing.set, lineworkOf(layer, table.data!, editing.set), target),
    onSuccess: (taken) => taken && closeDialog(),
  });

  const footer = (
    <>
      <QuietButton disabled={!canSave} onClick={save}>
        {t("codes.saveForLater")}
      </QuietButton>
      {own && (
        <QuietButton onClick={() => attempt(applySetup(layer, { codeSet: null }), closeDialog)}>
          {t("codes.takeOff")}
        </QuietButton>
      )}
      <Box ms="auto" w="300px" maxW="full">
        <Select
          aria-label={t("codes.target")}
          value={targetId}
          options={[
            ["new", t("codes.toNewLayer")],
            ...others.map(({ id, name }) => [id, t("codes.toLayer", { name })] as const),
            ["none", t("codes.noLines")],
          ]}
          onChange={setTargetId}
        />
      </Box>
      <Button loading={apply.isPending} disabled={!linework || Boolean(editing.fault)} onClick={() => apply.mutate()}>
        {t("codes.apply")}
      </Button>
    </>
  );
  return (
    <Modal title={t("codes.title", { name: layer.name })} width="1200px" onClose={close} footer={footer}>
      <Flex gap="5" direction={{ base: "column", lg: "row" }}>
        <SetEditor {...editing} />
        <Stack w={{ lg: "320px" }} flexShrink="0" gap="3" maxH={{ lg: "min(548px, 48dvh + 152px)" }}>
          <Loaded query={table}>
            {() => (
              <>
                <Preview features={linework!.features} coordinates={layer.version.coordinates} />
                <Box overflowY="auto" pe="1">
                  {typeof target === "object" && target && (
                    <Text color="fg.muted" mb="2">
                      {t("codes.replaces", { name: target.name })}
                    </Text>
                  )}
                  <Outcome linework={linework!} set={editing.set} change={editing.change} />
                </Box>
              </>
            )}
          </Loaded>
        </Stack>
      </Flex>
    </Modal>
  );
}
