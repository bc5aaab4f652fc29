import { Breadcrumb } from "@chakra-ui/react";
import { Fragment, useEffect, useMemo } from "react";
import { useTranslation } from "react-i18next";
import { Link } from "wouter";
import { sessionStore } from "#src/api/storage.ts";
import { useDrawerPath } from "#src/state/address.ts";
import { usePageTitle } from "#src/state/brand.ts";
import { addressOfFolder, folderTitle, useFolder } from "#src/state/folder.ts";
import { useScreen } from "#src/state/preferences.ts";
import { useProject } from "#src/state/project.ts";
import { DRAWERS } from "./drawers.ts";

export function Breadcrumbs() {
  const { t } = useTranslation();
  const project = useProject().data;
  const drawer = useDrawerPath();
  const phone = useScreen() === "phone";

  const folder = useFolder().data;

  const trail = useMemo(() => {
    const title = t(`workspace.drawer.${DRAWERS[drawer].name}`);
    const projects = { label: t("workspace.drawer.projects"), path: "/folder" };
    const listed =
      drawer === "/file" && folder && folder.id !== project?.id
        ? [{ label: folderTitle(t, folder), path: addressOfFolder(folder) }]
        : [];
    if (!project)
      return drawer === "/map" || drawer.startsWith("/datalist")
        ? [projects]
        : [{ label: title, path: drawer }, ...listed];
    const deeper =
      drawer === "/folder" || drawer === "/map" || phone
        ? []
        : [{ label: title, path: `${drawer}?project=${project.id}` }, ...listed];
    return [projects, { label: project.name, path: `/map?project=${project.id}` }, ...deeper];
  }, [t, project, folder, drawer, phone]);

  useEffect(() => {
    sessionStore.breadcrumbs.set(trail);
    sessionStore.currentBreadcrumb.set(trail.at(-1)!);
  }, [trail]);
  usePageTitle((trail[1] ?? trail[0]!).label);

  return (
    <Breadcrumb.Root aria-label={t("workspace.breadcrumbs")} flex="1" minW="0" colorPalette="gray">
      <Breadcrumb.List flexWrap="nowrap" whiteSpace="nowrap">
        {trail.map(({ label, path }, i) => (
          <Fragment key={path}>
            {i > 0 && <Breadcrumb.Separator />}
            <Breadcrumb.Item minW="0" flexShrink={i % 2}>
              {i === trail.length - 1 ? (
                <Breadcrumb.CurrentLink truncate fontWeight="medium">
                  {label}
                </Breadcrumb.CurrentLink>
              ) : (
                <Breadcrumb.Link asChild truncate>
                  <Link href={path}>{label}</Link>
                </Breadcrumb.Link>
              )}
            </Breadcrumb.Item>
          </Fragment>
        ))}
      </Breadcrumb.List>
    </Breadcrumb.Root>
  );
}
