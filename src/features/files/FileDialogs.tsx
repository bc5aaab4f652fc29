import { useEffect } from "react";
import { ApplySystemDialog } from "./ApplySystemDialog.tsx";
import { closeFileDialog, useFileDialog } from "./file-dialogs.ts";
import { FileDetails } from "./FileDetails.tsx";
import { NameDialog } from "./NameDialog.tsx";
import { TransferDialog } from "./TransferDialog.tsx";

export function FileDialogs() {
  const { dialog } = useFileDialog();
  useEffect(() => closeFileDialog, []);
  switch (dialog?.kind) {
    case "details":
      return <FileDetails entry={dialog.entry} />;
    case "edit":
      return <NameDialog entry={dialog.entry} />;
    case "newFolder":
      return <NameDialog parentId={dialog.parentId} />;
    case "transfer":
      return <TransferDialog how={dialog.how} entries={dialog.entries} />;
    case "applySystem":
      return <ApplySystemDialog entry={dialog.entry} />;
    case undefined:
      return null;
  }
}
