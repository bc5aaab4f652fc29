export default function StepsTab() {
  return null;
}
