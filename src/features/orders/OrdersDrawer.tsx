export default function OrdersDrawer() {
  return null;
}
