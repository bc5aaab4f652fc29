export default function ControlTab() {
  return null;
}
