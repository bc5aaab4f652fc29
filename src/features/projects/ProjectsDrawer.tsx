import { Box, Button, Text } from "@chakra-ui/react";
import { FlaskConical, FolderOpen, MapPin, Plus, SearchX } from "lucide-react";
import { useEffect, useState } from "react";
import { useTranslation } from "react-i18next";
import { useStore } from "zustand";
import type { Project } from "#core/contract/schemas/files.ts";
import { searchKeyOf } from "#core/contract/search-key.ts";
import type { Bounds } from "#core/survey/features.ts";
import { sessionStore } from "#src/api/storage.ts";
import { formatDate } from "#src/i18n/format.ts";
import { workspaceCamera } from "#src/map/camera.ts";
import { usePlace } from "#src/state/address.ts";
import { useMapFocus } from "#src/state/map-focus.ts";
import { openDialog } from "#src/state/panels.ts";
import { openProject, useProjects } from "#src/state/project.ts";
import { useLacking } from "#src/state/space.ts";
import { ListRow } from "#src/ui/ListRow.tsx";
import { Panel } from "#src/ui/Panel.tsx";
import { ProjectMenu } from "#src/ui/ProjectMenu.tsx";
import { QuietButton } from "#src/ui/QuietButton.tsx";
import { SearchInput } from "#src/ui/SearchInput.tsx";
import { Empty, Loaded } from "#src/ui/states.tsx";
import { useOpenSample } from "./project-actions.ts";

const overlaps = (a: Bounds, b: Bounds) => a[0] <= b[2] && b[0] <= a[2] && a[1] <= b[3] && b[1] <= a[3];

export default function ProjectsDrawer() {
  const { t } = useTranslation();
  const projects = useProjects();
  const lacking = useLacking("editor");
  const sample = useOpenSample();
  useEffect(() => {
    if (projects.data) sessionStore.folders.set(projects.data.map(({ id, name }) => ({ id, name })));
  }, [projects.data]);

  const create = (
    <Button disabled={lacking !== null} title={lacking ?? undefined} onClick={() => openDialog({ kind: "newProject" })}>
      <Plus /> {t("projects.new")}
    </Button>
  );
  const openSample = (
    <QuietButton disabled={lacking !== null} loading={sample.pending} onClick={sample.open}>
      <FlaskConical /> {t("projects.openSample")}
    </QuietButton>
  );
  return (
    <Panel title={t("projects.title")} actions={projects.data?.length ? create : null}>
      <Loaded query={projects}>
        {(items) =>
          items.length > 0 ? (
            <>
              <ProjectList projects={items} />
              {!items.some(({ synthetic }) => synthetic) && (
                <Box px="4" py="3">
                  {openSample}
                </Box>
              )}
            </>
          ) : (
            <Empty icon={FolderOpen} title={t("projects.empty")} text={t("projects.emptyHelp")}>
              {create}
              {openSample}
            </Empty>
          )
        }
      </Loaded>
    </Panel>
  );
}

/** The list follows the map: what is in view comes first. */
function ProjectList({ projects }: { projects: Project[] }) {
  const { t } = useTranslation();
  const [search, setSearch] = useState("");
  const view = useStore(workspaceCamera.state, (state) => state.settled);
  const visible = view && workspaceCamera.boundsOf(workspaceCamera.visibleBox());
  const found = projects.filter(({ name }) => searchKeyOf(name).includes(searchKeyOf(search.trim())));
  const groupOf = ({ footprint }: Project) =>
    !footprint ? "unplaced" : !visible || overlaps(footprint, visible) ? "inView" : "elsewhere";

  return (
    <>
      <Box px="4" pt="3">
        <SearchInput label={t("projects.search")} value={search} onChange={setSearch} />
      </Box>
      {found.length === 0 && (
        <Empty icon={SearchX} title={t("common.nothingFound")} text={t("common.nothingFoundHelp")} />
      )}
      {(["inView", "elsewhere", "unplaced"] as const).map((group) => {
        const members = found.filter((project) => groupOf(project) === group);
        return (
          members.length > 0 && (
            <section key={group} aria-label={t(`projects.group.${group}`)}>
              <Text textStyle="caption" fontWeight="semibold" color="fg.muted" px="4" pt="3" pb="1">
                {t(`projects.group.${group}`)} · {members.length}
              </Text>
              <ul>
                {members.map((project) => (
                  <ProjectRow key={project.id} project={project} />
                ))}
              </ul>
            </section>
          )
        );
      })}
    </>
  );
}

function ProjectRow({ project }: { project: Project }) {
  const { t } = useTranslation();
  const { id, name, synthetic, layerCount, updatedAt } = project;
  return (
    <ListRow
      icon={synthetic ? <FlaskConical size={16} /> : <MapPin size={16} />}
      title={name}
      detail={`${t("projects.layerCount", { count: layerCount })} · ${formatDate(updatedAt)}`}
      current={usePlace("project") === id}
      onOpen={() => openProject(id)}
      onPointerEnter={() => useMapFocus.setState({ hoveredProject: id })}
      onPointerLeave={() => useMapFocus.setState({ hoveredProject: null })}
    >
      <ProjectMenu project={project} />
    </ListRow>
  );
}
