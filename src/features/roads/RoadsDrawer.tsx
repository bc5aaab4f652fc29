import { useOpenRoadId } from "#src/state/roads.ts";
import { RoadList } from "./RoadList.tsx";
import { RoadPanel } from "./RoadPanel.tsx";

export default function RoadsDrawer() {
  const id = useOpenRoadId();
  return id ? <RoadPanel key={id} id={id} /> : <RoadList />;
}
