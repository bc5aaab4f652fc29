import { Boundary } from "#src/app/Boundary.tsx";
import { lazyPage } from "#src/app/lazy-page.ts";
// Not loaded on demand, since it is wanted most when there is no connection.
import { OutboxDialog } from "#src/features/history/OutboxDialog.tsx";
import { SearchDialog } from "#src/features/search/SearchDialog.tsx";
import { usePanels } from "#src/state/panels.ts";
import { useActiveLayer, useProject } from "#src/state/project.ts";
import { FarDialog } from "#src/ui/cells/FarDialog.tsx";
import { useCommands } from "./CommandsProvider.tsx";
import { HelpSheet } from "./HelpSheet.tsx";

const ProjectDialog = lazyPage(() => import("#src/features/projects/ProjectDialog.tsx"));
const ImportDialog = lazyPage(() => import("#src/features/import/ImportDialog.tsx"));
const ExportDialog = lazyPage(() => import("#src/features/export/ExportDialog.tsx"));
const ExportsDialog = lazyPage(() => import("#src/features/export/ExportsDialog.tsx"));
const RepeatDialog = lazyPage(() => import("#src/features/export/RepeatDialog.tsx"));
const MergeDialog = lazyPage(() => import("#src/features/merge/MergeDialog.tsx"));
const NewLayerDialog = lazyPage(() => import("#src/features/columns/NewLayerDialog.tsx"));
const ColumnsDialog = lazyPage(() => import("#src/features/columns/ColumnsDialog.tsx"));
const SaveTemplateDialog = lazyPage(() => import("#src/features/columns/SaveTemplateDialog.tsx"));
const ActivityDialog = lazyPage(() => import("#src/features/files/ActivityDialog.tsx"));
const ShareDialog = lazyPage(() => import("#src/features/shares/ShareDialog.tsx"));
const SharesDialog = lazyPage(() => import("#src/features/shares/SharesDialog.tsx"));
const BackupDialog = lazyPage(() => import("#src/features/archives/BackupDialog.tsx"));
const RestoreDialog = lazyPage(() => import("#src/features/archives/RestoreDialog.tsx"));
const CodesDialog = lazyPage(() => import("#src/features/codes/CodesDialog.tsx"));
const CodeSetDialog = lazyPage(() => import("#src/features/codes/CodeSetDialog.tsx"));

function Palette() {
  const { search: _, ...commands } = useCommands();
  return <SearchDialog commands={Object.values(commands)} />;
}

const Help = () => <HelpSheet commands={Object.values(useCommands())} />;

function OpenDialog() {
  const dialog = usePanels((panels) => panels.dialog);
  const project = useProject().data;
  const layer = useActiveLayer();
  switch (dialog?.kind) {
    case "newProject":
      return <ProjectDialog incoming={dialog.incoming} />;
    case "projectSettings":
      return project && <ProjectDialog key={project.id} project={project} />;
    case "import":
      return <ImportDialog key={dialog.subject.id} {...dialog} />;
    case "export":
      return project && layer && <ExportDialog key={layer.id} project={project} layer={layer} />;
    case "exports":
      return <ExportsDialog projectId={dialog.projectId} />;
    case "repeatExport":
      return <RepeatDialog key={dialog.id} id={dialog.id} />;
    case "merge":
      return <MergeDialog key={dialog.sourceId} {...dialog} />;
    case "newLayer":
      return <NewLayerDialog project={project} template={dialog.template} />;
    case "columns":
      return layer && <ColumnsDialog key={layer.id} layer={layer} />;
    case "saveTemplate":
      return layer && <SaveTemplateDialog key={layer.id} layer={layer} />;
    case "activity":
      return <ActivityDialog projectId={dialog.projectId} />;
    case "share":
      return <ShareDialog subject={dialog.subject} />;
    case "shares":
      return <SharesDialog />;
    case "backup":
      return <BackupDialog project={dialog.project} />;
    case "restoreBackup":
      return <RestoreDialog file={dialog.file} />;
    case "outbox":
      return <OutboxDialog />;
    case "far":
      return <FarDialog {...dialog} />;
    case "codes":
      return layer && <CodesDialog key={layer.id} layer={layer} {...dialog} />;
    case "codeSet":
      return <CodeSetDialog {...dialog} />;
    case "search":
      return <Palette />;
    case "help":
      return <Help />;
    case undefined:
      return null;
  }
}

export function Dialogs() {
  return (
    <Boundary key={usePanels((panels) => panels.dialog?.kind)}>
      <OpenDialog />
    </Boundary>
  );
}
