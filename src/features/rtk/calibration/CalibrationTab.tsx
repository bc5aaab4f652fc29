export default function CalibrationTab() {
  return null;
}
