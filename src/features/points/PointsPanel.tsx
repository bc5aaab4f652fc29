import { TablePanel } from "./TablePanel.tsx";

export default function PointsPanel() {
  return <TablePanel kind="points" />;
}
