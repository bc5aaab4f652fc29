import { Box, Button } from "@chakra-ui/react";
import { useQuery } from "@tanstack/react-query";
import { Download, Printer } from "lucide-react";
import { useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import { type Language, LANGUAGES } from "#core/contract/languages.ts";
import type { Layer } from "#core/contract/schemas/layers.ts";
import { saveBlob } from "#src/api/download.ts";
import { replyOptions } from "#src/state/server-data.ts";
import { useSay } from "#src/state/verdict.ts";
import { Select } from "#src/ui/fields.tsx";
import { Modal } from "#src/ui/Modal.tsx";
import { QuietButton } from "#src/ui/QuietButton.tsx";
import { Loaded } from "#src/ui/states.tsx";

/** The client may read another language than the surveyor. */
export function ReportDialog({ layer, onClose }: { layer: Layer; onClose: () => void }) {
  const { t, i18n } = useTranslation();
  const title = useSay()("report.title");
  const [language, setLanguage] = useState(i18n.language as Language);
  const frame = useRef<HTMLIFrameElement>(null);
  const body = { versionId: layer.version.id, report: "quality", language } as const;
  // Never kept: the tolerances and the control may have changed by the next time.
  const report = useQuery({ ...replyOptions("exportReport", { body }), gcTime: 0 });
  const { data } = report;

  const footer = (
    <>
      <Box me="auto">
        <Select
          aria-label={t("rtk.report.language")}
          value={language}
          options={LANGUAGES.map(({ key, name }) => [key, name])}
          onChange={setLanguage}
        />
      </Box>
      <QuietButton
        disabled={!data}
        onClick={() => saveBlob(new Blob([data!.text], { type: data!.mediaType }), data!.fileName)}
      >
        <Download /> {t("rtk.report.save")}
      </QuietButton>
      <Button disabled={!data} onClick={() => frame.current?.contentWindow?.print()}>
        <Printer /> {t("rtk.report.print")}
      </Button>
    </>
  );
  return (
    <Modal title={title} width="840px" onClose={onClose} footer={footer}>
      <Box h="min(70dvh, 900px)" mx="-5" my="-4">
        <Loaded query={report}>
          {({ text }) => (
            <iframe
              ref={frame}
              title={title}
              sandbox="allow-same-origin allow-modals"
              srcDoc={text}
              width="100%"
              height="100%"
            />
          )}
        </Loaded>
      </Box>
    </Modal>
  );
}
