import { Button } from "@chakra-ui/react";
import { FolderOpen, FolderX } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { Project } from "#core/contract/schemas/files.ts";
import { ApiError } from "#src/api/api-error.ts";
import { go, usePlace } from "#src/state/address.ts";
import { useProject } from "#src/state/project.ts";
import { Empty, Loaded } from "./states.tsx";

/** For a drawer that is about the open project. */
export function NeedsProject({ children }: { children: (project: Project) => ReactNode }) {
  const { t } = useTranslation();
  const project = useProject();
  const named = usePlace("project") !== null;
  const gone = project.error instanceof ApiError && [400, 404].includes(project.error.status);
  if (named && !gone) return <Loaded query={project}>{children}</Loaded>;
  return (
    <Empty
      icon={gone ? FolderX : FolderOpen}
      title={gone ? t("projects.gone") : t("projects.noneOpen")}
      text={t("projects.noneOpenHelp")}
    >
      <Button onClick={() => go({ drawer: "/folder", project: null })}>{t("projects.showAll")}</Button>
    </Empty>
  );
}
