import { Badge, Field, Textarea } from "@chakra-ui/react";
import { useTranslation } from "react-i18next";
import { type Order, ORDER_LIMITS, type OrderStatus } from "#core/contract/schemas/orders.ts";

const COLOURS: Record<OrderStatus, string> = {
  // Not the accent, which in a green brand would pass for paid.
  created: "blue",
  awaitingPayment: "orange",
  paid: "green",
  cancelled: "gray",
  expired: "gray",
  refunded: "purple",
};

export function StatusBadge({ order: { status } }: { order: Order }) {
  const { t } = useTranslation();
  return <Badge colorPalette={COLOURS[status]}>{t(`orders.status.${status}`)}</Badge>;
}

interface LongProps {
  label: string;
  help?: string;
  rows?: number;
  value: string;
  onChange: (value: string) => void;
}

export function LongField({ label, help, rows = 3, value, onChange }: LongProps) {
  return (
    <Field.Root gap="1">
      <Field.Label textStyle="caption" color="fg.muted">
        {label}
      </Field.Label>
      <Textarea
        bg="bg.panel"
        rows={rows}
        maxLength={ORDER_LIMITS.textLength}
        value={value}
        onChange={(event) => onChange(event.target.value)}
      />
      {help && <Field.HelperText textStyle="caption">{help}</Field.HelperText>}
    </Field.Root>
  );
}
