import { Stack } from "@chakra-ui/react";
import { Link2, Plus } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { closeDialog } from "#src/state/panels.ts";
import { useList } from "#src/state/server-data.ts";
import { useLacking } from "#src/state/space.ts";
import { Modal } from "#src/ui/Modal.tsx";
import { QuietButton } from "#src/ui/QuietButton.tsx";
import { Empty, Loaded } from "#src/ui/states.tsx";
import { ShareForm, type Subject } from "./ShareForm.tsx";
import { ShareList } from "./ShareList.tsx";

function Links({ subject }: { subject: Subject }) {
  const { t } = useTranslation();
  const isProject = subject.kind === "project";
  const layers = useList("listLayers", isProject ? { query: { projectId: subject.id } } : null);
  const links = useList("listSharesOf", { query: { fid: subject.id } });
  const [madeId, setMadeId] = useState<string>();
  const form = <ShareForm subject={subject} layers={layers.data} onMade={({ id }) => setMadeId(id)} />;
  return (
    <Stack gap="3">
      {madeId ? (
        <QuietButton alignSelf="start" onClick={() => setMadeId(undefined)}>
          <Plus /> {t("shares.another")}
        </QuietButton>
      ) : isProject ? (
        <Loaded query={layers}>{() => form}</Loaded>
      ) : (
        form
      )}
      <Loaded query={links}>{(shares) => shares.length > 0 && <ShareList shares={shares} freshId={madeId} />}</Loaded>
    </Stack>
  );
}

export default function ShareDialog({ subject }: { subject: Subject }) {
  const { t } = useTranslation();
  const lacking = useLacking("editor");
  return (
    <Modal title={t("shares.title", { name: subject.name })} width="560px" onClose={closeDialog}>
      {lacking ? <Empty icon={Link2} title={t("shares.editorsOnly")} /> : <Links key={subject.id} subject={subject} />}
    </Modal>
  );
}
