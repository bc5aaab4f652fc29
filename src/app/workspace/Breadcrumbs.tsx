import { Breadcrumb } from "@chakra-ui/react";
import { Fragment, useEffect, useMemo } from "react";
import { useTranslation } from "react-i18next";
import { Link } from "wouter";
import { sessionStore } from "#src/api/storage.ts";
import { useDrawerPath } from "#src/state/address.ts";
import { useScreen } from "#src/state/preferences.ts";
import { useProject } from "#src/state/project.ts";
import { DRAWERS } from "./drawers.ts";

export function Breadcrumbs() {
  const { t } = useTranslation();
  const project = useProject().data;
  const drawer = useDrawerPath();
  const phone = useScreen() === "phone";

  const trail = useMemo(() => {
    const crumbs = [{ label: t("workspace.drawer.projects"), path: "/folder" }];
    if (!project) return crumbs;
    crumbs.push({ label: project.name, path: `/map?project=${project.id}` });
    const deeper = drawer !== "/folder" && drawer !== "/map" && !phone;
    if (deeper)
      crumbs.push({ label: t(`workspace.drawer.${DRAWERS[drawer].name}`), path: `${drawer}?project=${project.id}` });
    return crumbs;
  }, [t, project, drawer, phone]);

  useEffect(() => {
    sessionStore.breadcrumbs.set(trail);
    sessionStore.currentBreadcrumb.set(trail.at(-1)!);
    document.title = `${(trail[1] ?? trail[0]!).label} · Cloud Survey`;
  }, [trail]);

  return (
    <Breadcrumb.Root aria-label={t("workspace.breadcrumbs")} flex="1" minW="0" colorPalette="gray">
      <Breadcrumb.List flexWrap="nowrap" whiteSpace="nowrap">
        {trail.map(({ label, path }, i) => (
          <Fragment key={path}>
            {i > 0 && <Breadcrumb.Separator />}
            <Breadcrumb.Item minW="0" flexShrink={i === 1 ? 1 : 0}>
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
