export default function VipPage() {
  return null;
}
