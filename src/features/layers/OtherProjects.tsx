import { Box } from "@chakra-ui/react";
import { MapPin, Plus, X } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import type { Project } from "#core/contract/schemas/files.ts";
import type { Layer } from "#core/contract/schemas/layers.ts";
import { unionOf } from "#core/survey/feature-table.ts";
import { isOnEarth } from "#src/state/map-focus.ts";
import {
  MOST_OTHERS,
  showOtherProjects,
  switchOtherLayer,
  useOtherProjectIds,
  useOtherProjects,
} from "#src/state/other-projects.ts";
import { useProjects } from "#src/state/project.ts";
import { useFeatureCount } from "#src/ui/feature-count.ts";
import { Swatch, VisibilityButton } from "#src/ui/LayerTree.tsx";
import { ListRow } from "#src/ui/ListRow.tsx";
import { Message } from "#src/ui/notes.tsx";
import { Loaded } from "#src/ui/states.tsx";
import { ToolButton } from "#src/ui/ToolButton.tsx";
import { Branch, ChoiceDialog, Choices, useEarth } from "./branch.tsx";

function OtherLayer({ layer }: { layer: Layer }) {
  const { t } = useTranslation();
  const { zoom } = useEarth();
  const count = useFeatureCount(layer);
  return (
    <ListRow
      ps="4"
      icon={<Swatch style={layer.style} />}
      title={layer.name}
      detail={isOnEarth(layer.version) ? count : t("projectMap.projects.offEarth")}
      onOpen={() => zoom(layer.version.footprint)}
    >
      <VisibilityButton layer={layer} onClick={() => switchOtherLayer(layer)} />
    </ListRow>
  );
}

export function OtherProjects({ project }: { project: Project }) {
  const { t } = useTranslation();
  const ids = useOtherProjectIds();
  const { projects, error } = useOtherProjects();
  const all = useProjects();
  const { unseen, zoom } = useEarth();
  const [choosing, setChoosing] = useState(false);
  const choose = (id: string, chosen: boolean) =>
    showOtherProjects(chosen ? [...ids, id].slice(-MOST_OTHERS) : ids.filter((each) => each !== id));
  const add = <ToolButton icon={Plus} label={t("projectMap.projects.add")} onClick={() => setChoosing(true)} />;
  return (
    <Branch title={t("projectMap.projects.title")} action={add}>
      {error && (
        <Box as="li" px="4">
          <Message tone="error">{error.message}</Message>
        </Box>
      )}
      {projects.toReversed().flatMap(({ id, name, layers }) => [
        <ListRow
          key={id}
          icon={<MapPin size={16} />}
          title={name}
          detail={unseen}
          onOpen={() => zoom(unionOf(layers.map(({ version }) => version.footprint)))}
        >
          <ToolButton icon={X} label={t("projectMap.remove", { name })} onClick={() => choose(id, false)} />
        </ListRow>,
        ...layers.toReversed().map((layer) => <OtherLayer key={layer.id} layer={layer} />),
      ])}
      {choosing && (
        <ChoiceDialog title={t("projectMap.projects.add")} onClose={() => setChoosing(false)}>
          <Loaded query={all}>
            {(items) => (
              <Choices
                choices={items
                  .filter(({ id }) => id !== project.id)
                  .map(({ id, name }) => ({ id, label: name, chosen: ids.includes(id) }))}
                empty={t("projectMap.projects.none")}
                onChange={choose}
              />
            )}
          </Loaded>
        </ChoiceDialog>
      )}
    </Branch>
  );
}
