import { Badge, Box, Button, Stack, Text } from "@chakra-ui/react";
import { Map, Pencil, Trash2 } from "lucide-react";
import { lazy, Suspense, useState } from "react";
import { useTranslation } from "react-i18next";
import { type Basemap, hostsOf } from "#core/contract/schemas/basemaps.ts";
import { call } from "#src/api/client.ts";
import { troubleText } from "#src/map/BasemapCredit.tsx";
import { useAddedBasemaps, useHealthOf } from "#src/state/basemaps.ts";
import { useProjects } from "#src/state/project.ts";
import { attempt } from "#src/state/server-data.ts";
import { Card } from "#src/ui/Card.tsx";
import { ActionMenu } from "#src/ui/ActionMenu.tsx";
import { Modal } from "#src/ui/Modal.tsx";
import { Message } from "#src/ui/notes.tsx";
import { QuietButton } from "#src/ui/QuietButton.tsx";
import { Empty, Loaded, Loading } from "#src/ui/states.tsx";
import { showToast } from "#src/ui/toast.ts";
import { BasemapForm, kindName } from "./BasemapForm.tsx";
import { Row } from "./parts.tsx";
import { useFresh } from "./use-fresh.ts";

const TrialMap = lazy(() => import("#src/map/basemaps/TrialMap.tsx"));

function Trial({ source, onEdit, onClose }: { source: Basemap; onEdit: () => void; onClose: () => void }) {
  const { t } = useTranslation();
  const { trouble, loaded, missing } = useHealthOf(source.id);
  const projects = useProjects();
  const site = projects.data?.find(({ footprint }) => footprint)?.footprint ?? null;
  const footer = (
    <>
      <QuietButton onClick={onEdit}>{t("basemaps.edit")}</QuietButton>
      <Button onClick={onClose}>{t("common.done")}</Button>
    </>
  );
  const progress = loaded ? t("basemaps.works") : missing ? t("basemaps.noTiles") : t("basemaps.trying");
  return (
    <Modal title={source.name} width="640px" onClose={onClose} footer={footer}>
      <Stack gap="2">
        <Box position="relative" h="320px" borderWidth="1px" rounded="md" overflow="hidden" dir="ltr">
          <Suspense fallback={<Loading />}>{!projects.isLoading && <TrialMap source={source} site={site} />}</Suspense>
        </Box>
        <Text textStyle="caption" color="fg.muted">
          {source.attribution}
        </Text>
        <Box role="status">
          <Message tone={trouble ? "warning" : "info"} boxed>
            {trouble ? troubleText(t, trouble) : progress}
          </Message>
        </Box>
      </Stack>
    </Modal>
  );
}

export function Basemaps() {
  const { t } = useTranslation();
  const sources = useAddedBasemaps();
  const reload = useFresh("listBasemaps");
  const [open, setOpen] = useState<{ form?: Basemap } | { trial: Basemap } | null>(null);
  const close = () => setOpen(null);

  function remove({ id, ...body }: Basemap) {
    attempt(call("removeBasemap", { params: { id } }), () => {
      reload();
      const action = { label: t("common.undo"), onClick: () => attempt(call("addBasemap", { body }), reload) };
      showToast({ type: "success", title: t("basemaps.removed", { name: body.name }), action });
    });
  }
  const row = (source: Basemap) => (
    <Row
      key={source.id}
      title={source.name}
      badges={
        <>
          {source.imagery && <Badge>{t("basemaps.satellite")}</Badge>}
          {source.gcj02 && <Badge>GCJ-02</Badge>}
          {source.forVisitors && <Badge>{t("basemaps.inLinks")}</Badge>}
        </>
      }
      details={[kindName(source), new URL(hostsOf(source)[0]!).host]}
    >
      <QuietButton onClick={() => setOpen({ trial: source })}>{t("basemaps.try")}</QuietButton>
      <ActionMenu
        label={t("basemaps.actions", { name: source.name })}
        actions={[
          { label: t("basemaps.edit"), icon: Pencil, run: () => setOpen({ form: source }) },
          { label: t("basemaps.remove"), icon: Trash2, run: () => remove(source) },
        ]}
      />
    </Row>
  );
  return (
    <Card
      title={t("users.sections.basemaps")}
      text={t("basemaps.help")}
      action={<Button onClick={() => setOpen({})}>{t("basemaps.add")}</Button>}
    >
      <Loaded query={sources}>
        {(list) =>
          list.length === 0 ? (
            <Empty icon={Map} title={t("basemaps.empty")} text={t("basemaps.emptyHelp")} />
          ) : (
            <ul>{list.map(row)}</ul>
          )
        }
      </Loaded>
      {open && "trial" in open && (
        <Trial source={open.trial} onEdit={() => setOpen({ form: open.trial })} onClose={close} />
      )}
      {open && !("trial" in open) && (
        <BasemapForm
          source={open.form}
          onClose={close}
          onSaved={(trial) => {
            reload();
            setOpen({ trial });
          }}
        />
      )}
    </Card>
  );
}
