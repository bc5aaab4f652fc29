import { TablePanel } from "./TablePanel.tsx";

export default function AttributesPanel() {
  return <TablePanel kind="attributes" />;
}
