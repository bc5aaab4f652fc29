import { useRoad } from "#src/features/roads/use-road.ts";
import { useOpenRoadId } from "#src/state/roads.ts";
import { Loaded, Loading } from "#src/ui/states.tsx";
import { Editor } from "./Editor.tsx";

function OfRoad({ id }: { id: string }) {
  const { open, query } = useRoad(id);
  return open ? <Editor open={open} /> : <Loaded query={query}>{() => <Loading />}</Loaded>;
}

export default function EditorDock() {
  const id = useOpenRoadId();
  return id && <OfRoad key={id} id={id} />;
}
