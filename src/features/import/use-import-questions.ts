import { useEffect, useState } from "react";
import { awaitImport } from "#src/state/map-focus.ts";
import { closeDialog, openDialog, usePanels } from "#src/state/panels.ts";
import { useImports } from "#src/state/project.ts";
import { refreshSoon } from "#src/state/server-data.ts";
import { uploads } from "#src/state/uploads.ts";

/** A file uploaded in this tab asks its questions once, unless the user is busy. After that they wait on its row. */
export function useImportQuestions(): void {
  const imports = useImports().data;
  const [unasked] = useState(() => new Map<string, string>());
  const [commits, setCommits] = useState(0);

  useEffect(
    () =>
      uploads.onCommitted(({ importId, file }) => {
        refreshSoon("file", "import");
        if (!importId) return;
        awaitImport(importId);
        // A part that has only now arrived may answer what its shapefile was asking.
        const { dialog } = usePanels.getState();
        if (dialog?.kind === "import" && dialog.subject.id === importId) closeDialog();
        unasked.set(importId, file.versionId);
        setCommits((count) => count + 1);
      }),
    [unasked],
  );

  useEffect(() => {
    const current = imports?.filter(({ id, files }) => files.some(({ versionId }) => versionId === unasked.get(id)));
    const [subject] = current?.filter(({ id, status }) => status === "asking" && unasked.delete(id)) ?? [];
    const busy = usePanels.getState().dialog || document.activeElement?.closest("input, [role=dialog]");
    if (subject && !busy) openDialog({ kind: "import", subject });
  }, [imports, unasked, commits]);
}
