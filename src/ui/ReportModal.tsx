import { Box, Button } from "@chakra-ui/react";
import { Download, Printer } from "lucide-react";
import { type ReactNode, useRef } from "react";
import { useTranslation } from "react-i18next";
import { type Language, LANGUAGES } from "#core/contract/languages.ts";
import { saveBlob } from "#src/api/download.ts";
import { Select } from "./fields.tsx";
import { Modal } from "./Modal.tsx";
import { QuietButton } from "./QuietButton.tsx";

interface Props {
  title: string;
  /** One page of HTML. Until it is there, `children` stand in its place. */
  report: { text: string; fileName: string } | undefined;
  language: Language;
  onLanguage: (language: Language) => void;
  onClose: () => void;
  children?: ReactNode;
}

/** The client may read another language than the surveyor. */
export function ReportModal({ title, report, language, onLanguage, onClose, children }: Props) {
  const { t } = useTranslation();
  const frame = useRef<HTMLIFrameElement>(null);
  const footer = (
    <>
      <Box me="auto">
        <Select
          aria-label={t("rtk.report.language")}
          value={language}
          options={LANGUAGES.map(({ key, name }) => [key, name])}
          onChange={onLanguage}
        />
      </Box>
      <QuietButton
        disabled={!report}
        onClick={() => saveBlob(new Blob([report!.text], { type: "text/html" }), report!.fileName)}
      >
        <Download /> {t("rtk.report.save")}
      </QuietButton>
      <Button disabled={!report} onClick={() => frame.current?.contentWindow?.print()}>
        <Printer /> {t("rtk.report.print")}
      </Button>
    </>
  );
  return (
    <Modal title={title} width="840px" onClose={onClose} footer={footer}>
      <Box h="min(70dvh, 900px)" mx="-5" my="-4">
        {report ? (
          <iframe
            ref={frame}
            title={title}
            sandbox="allow-same-origin allow-modals"
            srcDoc={report.text}
            width="100%"
            height="100%"
          />
        ) : (
          children
        )}
      </Box>
    </Modal>
  );
}
