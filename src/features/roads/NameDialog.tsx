import { Stack } from "@chakra-ui/react";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import type { Language } from "#core/contract/languages.ts";
import type { RoadInfo } from "#core/contract/schemas/roads.ts";
import type { CoordinateSystem } from "#core/geodesy/system.ts";
import { LETTERINGS, newRoad, type Plan, type Road } from "#core/survey/road/road.ts";
import { call } from "#src/api/client.ts";
import { useProject } from "#src/state/project.ts";
import { useRoadEditors } from "#src/state/road-editors.ts";
import { openRoad } from "#src/state/roads.ts";
import { refresh, useReply } from "#src/state/server-data.ts";
import { useSpace } from "#src/state/space.ts";
import { Failure } from "#src/ui/Failure.tsx";
import { SelectField, TextField } from "#src/ui/fields.tsx";
import { FormFooter } from "#src/ui/FormFooter.tsx";
import { Modal } from "#src/ui/Modal.tsx";
import { useSettled } from "#src/ui/use-settled.ts";
import { useView } from "./view.ts";

interface Props {
  purpose: "new" | "rename" | "copy";
  of?: RoadInfo;
  onClose: () => void;
}

function emptyRoad(method: Plan["method"], given: CoordinateSystem | null | undefined, language: Language): Road {
  const system = given && given.kind !== "geographic" ? given : null;
  const unit = system?.unit ?? "metre";
  return newRoad({
    system,
    unit,
    lettering: unit === "metre" ? LETTERINGS[language] : LETTERINGS.feet,
    plan: { method, rows: [] },
  });
}

/** With what is still on its way to the server. */
async function roadNow({ id }: RoadInfo): Promise<Road> {
  const edited = useRoadEditors.getState()[id];
  if (edited && edited.state !== "saved") return edited.editor.getSnapshot().context.road;
  return (await call("getRoad", { params: { id }, query: {} }, { quiet: true })).road;
}

export function NameDialog({ purpose, of, onClose }: Props) {
  const { t, i18n } = useTranslation();
  const [spaceId, project] = [useSpace().id, useProject().data];
  const [name, setName] = useState(purpose === "copy" ? `${of!.name} (2)` : (of?.name ?? ""));
  const [method, setMethod] = useState<Plan["method"]>("intersections");
  const judged = useSettled(name.trim(), 150);
  const query = { spaceId, name: judged, ...(purpose === "rename" && { roadId: of!.id }) };
  const isTaken = useReply("judgeRoad", judged ? { query } : null).data?.nameTaken && judged === name.trim();

  const save = useMutation({
    async mutationFn() {
      if (purpose === "rename") return call("renameRoad", { params: { id: of!.id }, body: { name } }, { quiet: true });
      const road = of ? await roadNow(of) : emptyRoad(method, project?.system, i18n.language as Language);
      return call("createRoad", { body: { spaceId, name, road, projectId: project?.id } }, { quiet: true });
    },
    async onSuccess({ id }) {
      await refresh("file", "layer");
      onClose();
      if (purpose === "new") useView.setState({ tab: "design", sheet: "plan", wanted: { table: method, row: 0 } });
      if (purpose !== "rename") openRoad(id);
    },
  });
  const isReady = name.trim() !== "" && !isTaken;
  const footer = (
    <FormFooter onClose={onClose} loading={save.isPending} disabled={!isReady}>
      {purpose === "rename" ? t("common.save") : t("roads.create")}
    </FormFooter>
  );
  return (
    <Modal
      title={t(`roads.${purpose}`).replace("…", "")}
      onClose={onClose}
      onSubmit={() => isReady && !save.isPending && save.mutate()}
      footer={footer}
    >
      <Stack gap="3">
        <TextField
          label={t("common.name")}
          value={name}
          maxLength={240}
          error={isTaken ? t("roads.nameTaken") : undefined}
          autoComplete="off"
          data-autofocus
          onChange={setName}
        />
        {purpose === "new" && (
          <SelectField
            label={t("roads.method.label")}
            value={method}
            options={[
              ["intersections", t("roads.method.intersections")],
              ["elements", t("roads.method.elements")],
            ]}
            onChange={setMethod}
          />
        )}
        <Failure error={save.error} />
      </Stack>
    </Modal>
  );
}
