import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import type { Language } from "#core/contract/languages.ts";
import type { Layer } from "#core/contract/schemas/layers.ts";
import { replyOptions } from "#src/state/server-data.ts";
import { useSay } from "#src/state/verdict.ts";
import { ReportModal } from "#src/ui/ReportModal.tsx";
import { Loaded } from "#src/ui/states.tsx";

export function ReportDialog({ layer, onClose }: { layer: Layer; onClose: () => void }) {
  const title = useSay()("report.title");
  const [language, setLanguage] = useState(useTranslation().i18n.language as Language);
  const body = { versionId: layer.version.id, report: "quality", language } as const;
  // Never kept: the tolerances and the control may have changed by the next time.
  const report = useQuery({ ...replyOptions("exportReport", { body }), gcTime: 0 });
  return (
    <ReportModal title={title} report={report.data} language={language} onLanguage={setLanguage} onClose={onClose}>
      <Loaded query={report}>{() => null}</Loaded>
    </ReportModal>
  );
}
