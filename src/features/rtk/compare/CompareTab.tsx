export default function CompareTab() {
  return null;
}
