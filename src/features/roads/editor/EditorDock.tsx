import { useRoad } from "#src/features/roads/use-road.ts";
import { useOpenRoadId } from "#src/state/roads.ts";
import { Editor } from "./Editor.tsx";

function OfRoad({ id }: { id: string }) {
  const { open } = useRoad(id);
  return open && <Editor open={open} />;
}

export default function EditorDock() {
  const id = useOpenRoadId();
  return id && <OfRoad key={id} id={id} />;
}
