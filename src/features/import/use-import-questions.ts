import { useEffect, useState } from "react";
import { awaitImport } from "#src/state/map-focus.ts";
import { openDialog, usePanels } from "#src/state/panels.ts";
import { useImports } from "#src/state/project.ts";
import { refreshSoon } from "#src/state/server-data.ts";
import { uploads } from "#src/state/uploads.ts";

/** A file uploaded in this tab asks its questions once, unless the user is busy. After that they wait on its row. */
export function useImportQuestions(): void {
  const imports = useImports().data;
  const [unasked] = useState(() => new Set<string>());
  const [commits, setCommits] = useState(0);

  useEffect(
    () =>
      uploads.onCommitted(({ importId }) => {
        refreshSoon("file", "import");
        if (!importId) return;
        awaitImport(importId);
        unasked.add(importId);
        setCommits((count) => count + 1);
      }),
    [unasked],
  );

  useEffect(() => {
    const [subject] = imports?.filter(({ id, status }) => status === "asking" && unasked.delete(id)) ?? [];
    const busy = usePanels.getState().dialog || document.activeElement?.closest("input, [role=dialog]");
    if (subject && !busy) openDialog({ kind: "import", subject });
  }, [imports, unasked, commits]);
}
