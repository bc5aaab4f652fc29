import { Flex, Stack, Text } from "@chakra-ui/react";
import { useMutation } from "@tanstack/react-query";
import { useSelector } from "@xstate/react";
import { ChevronDown, Layers, Lock, MousePointerClick, Plus } from "lucide-react";
import { useMemo, useState } from "react";
import { useTranslation } from "react-i18next";
import { LIMITS } from "#core/contract/limits.ts";
import type { Layer } from "#core/contract/schemas/layers.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import { BLANK_ROW, type ControlRows, readControlRows, withPoints } from "#core/survey/control-rows.ts";
import { controlPointsOf } from "#core/survey/control.ts";
import { call } from "#src/api/client.ts";
import { typingHabits } from "#src/features/rtk/typed.ts";
import { useSystemContext } from "#src/map/use-system-context.ts";
import { useHasSelection } from "#src/state/address.ts";
import { loadTable } from "#src/state/layer-data.ts";
import { useActiveLayer, useLayers } from "#src/state/project.ts";
import { currentSelection } from "#src/state/selection.ts";
import { refresh } from "#src/state/server-data.ts";
import { ActionItem, PopupMenu } from "#src/ui/ActionMenu.tsx";
import { Failure } from "#src/ui/Failure.tsx";
import { FormFooter } from "#src/ui/FormFooter.tsx";
import { Modal } from "#src/ui/Modal.tsx";
import { QuietButton } from "#src/ui/QuietButton.tsx";
import { SystemField } from "#src/ui/systems/SystemField.tsx";
import { controlRevision, type UnlockedControl } from "./control-revision.ts";
import { ControlGrid } from "./ControlGrid.tsx";

const PAGE = 50;

async function withLayer(list: ControlRows, { name, version }: Layer, selectedOnly: boolean): Promise<ControlRows> {
  const [table, system] = [await loadTable(version), version.placement?.system ?? null];
  if (!system && version.coordinates === "geographic") throw new Refusal("controlLayerNotPlaced", { layer: name });
  const rows = selectedOnly ? currentSelection(table).rows : undefined;
  if ((rows?.length ?? table.count) > LIMITS.controlPoints)
    throw new Refusal("controlTooMany", { limit: LIMITS.controlPoints });
  const points = controlPointsOf(table, rows);
  if (points.length === 0) throw new Refusal("controlNoneNamed", { layer: name });
  return withPoints(list, { system, points });
}

export function ControlDialog({ draft }: { draft: UnlockedControl }) {
  const { t } = useTranslation();
  const context = useSystemContext();
  const [layers = [], active, hasSelection] = [useLayers().data, useActiveLayer(), useHasSelection()];
  const saving = useSelector(controlRevision, (snapshot) => snapshot.matches("saving"));
  const error = useSelector(controlRevision, (snapshot) => snapshot.context.error);
  const [attempted, setAttempted] = useState(false);
  const [shown, setShown] = useState(PAGE);
  const { system, rows } = draft;
  const { points, problems } = useMemo(() => readControlRows(draft, typingHabits()), [draft]);
  const change = (parts: Partial<ControlRows>) =>
    controlRevision.send({ type: "change", draft: { ...draft, ...parts } });
  const close = () => controlRevision.send({ type: "cancel" });
  const take = useMutation({
    mutationFn: ([layer, selectedOnly]: [Layer, boolean]) => withLayer(draft, layer, selectedOnly),
    onSuccess: (list) => change(list),
  });

  function submit() {
    setAttempted(true);
    const wrong = problems.findIndex((each) => Object.keys(each).length > 0);
    if (wrong >= 0) return setShown(Math.max(shown, wrong + 1));
    const body = { control: { system, points }, unlock: draft.revision };
    const save = () =>
      call("setControl", { params: { id: draft.projectId }, body }, { quiet: true }).finally(() => refresh("project"));
    controlRevision.send({ type: "save", save });
  }

  const footer = (
    <FormFooter onClose={close} loading={saving}>
      <Lock /> {t("rtk.control.save")}
    </FormFooter>
  );
  const fromLayer = (
    <QuietButton loading={take.isPending} disabled={layers.length === 0}>
      {t("rtk.control.fromLayer")} <ChevronDown />
    </QuietButton>
  );
  return (
    <Modal title={t("rtk.control.title")} width="620px" onClose={close} onSubmit={submit} footer={footer}>
      <Stack gap="3">
        <SystemField
          {...context}
          value={system}
          noneLabel={t("rtk.control.siteGrid")}
          onChange={(chosen) => change({ system: chosen })}
        />
        <Text textStyle="caption" color="fg.muted">
          {t("rtk.control.typeHelp")}
        </Text>
        <ControlGrid draft={draft} shown={shown} problems={attempted ? problems : undefined} onChange={change} />
        <Flex gap="2" wrap="wrap">
          {rows.length > shown && (
            <QuietButton onClick={() => setShown(shown + 4 * PAGE)}>{t("common.showMore")}</QuietButton>
          )}
          <QuietButton
            onClick={() => {
              change({ rows: [...rows, BLANK_ROW] });
              setShown(Math.max(shown, rows.length + 1));
            }}
          >
            <Plus /> {t("rtk.control.addRow")}
          </QuietButton>
          <PopupMenu trigger={fromLayer}>
            {active && hasSelection && (
              <ActionItem
                label={t("rtk.control.selected")}
                icon={MousePointerClick}
                run={() => take.mutate([active, true])}
              />
            )}
            {layers.map((layer) => (
              <ActionItem key={layer.id} label={layer.name} icon={Layers} run={() => take.mutate([layer, false])} />
            ))}
          </PopupMenu>
        </Flex>
        <Failure error={take.error ?? error} />
      </Stack>
    </Modal>
  );
}
