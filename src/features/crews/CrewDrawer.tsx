export default function CrewDrawer() {
  return null;
}
