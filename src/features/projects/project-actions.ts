import { useTranslation } from "react-i18next";
import type { Project } from "#core/contract/schemas/files.ts";
import { go, placeOf } from "#src/state/address.ts";
import { openProject } from "#src/state/project.ts";
import { attempt, useWrite } from "#src/state/server-data.ts";
import { useSpace } from "#src/state/space.ts";
import { showToast } from "#src/ui/toast.ts";

export function useOpenSample() {
  const spaceId = useSpace().id;
  const sample = useWrite("openSampleProject", ["project", "layer"]);
  return {
    pending: sample.isPending,
    open: () => attempt(sample.mutateAsync({ body: { spaceId } }), ({ id }) => openProject(id)),
  };
}

export function useDeleteProject() {
  const { t } = useTranslation();
  const remove = useWrite("deleteProject", ["project"]);
  const restore = useWrite("restoreProject", ["project"]);
  return ({ id, name }: Project) => {
    if (placeOf("project") === id) go({ drawer: "/folder", project: null });
    const undo = { label: t("common.undo"), onClick: () => restore.mutate({ params: { id } }) };
    attempt(remove.mutateAsync({ params: { id } }), () =>
      showToast({ type: "info", title: t("common.deleted", { name }), action: undo }),
    );
  };
}
