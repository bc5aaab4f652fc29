export default function VerdictTab() {
  return null;
}
