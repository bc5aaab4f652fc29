import { LayersPlus } from "lucide-react";
import { useTranslation } from "react-i18next";
import { openDialog } from "#src/state/panels.ts";
import { useReadOnly } from "#src/state/project.ts";
import { ToolButton } from "./ToolButton.tsx";

export function NewLayerButton() {
  const { t } = useTranslation();
  return (
    <ToolButton
      icon={LayersPlus}
      label={t("columns.newLayer")}
      disabledReason={useReadOnly()}
      onClick={() => openDialog({ kind: "newLayer" })}
    />
  );
}
