import { Grid, RadioCard, Text } from "@chakra-ui/react";

interface Props<Value extends string> {
  label: string;
  value: Value;
  options: { value: Value; title: string; detail: string; disabled?: boolean }[];
  columns: number;
  onChange: (value: Value) => void;
}

/** A few options side by side, each with a line that says what it holds or why it cannot be chosen. */
export function Choices<Value extends string>({ label, value, options, columns, onChange }: Props<Value>) {
  return (
    <RadioCard.Root
      size="sm"
      gap="2"
      variant="surface"
      value={value}
      onValueChange={(details) => onChange(details.value as Value)}
    >
      <RadioCard.Label textStyle="caption" color="fg.muted" fontWeight="semibold">
        {label}
      </RadioCard.Label>
      <Grid templateColumns={{ base: "1fr 1fr", md: `repeat(${columns}, 1fr)` }} gap="2">
        {options.map((option) => (
          <RadioCard.Item
            key={option.value}
            value={option.value}
            disabled={option.disabled}
            cursor={option.disabled ? "not-allowed" : "pointer"}
            _checked={{ borderColor: "accent.solid" }}
          >
            <RadioCard.ItemHiddenInput />
            <RadioCard.ItemControl px="2.5" py="1.5" flexDirection="column" gap="0">
              <RadioCard.ItemText flex="none">{option.title}</RadioCard.ItemText>
              <Text textStyle="caption" color="fg.muted" fontWeight="normal">
                {option.detail}
              </Text>
            </RadioCard.ItemControl>
          </RadioCard.Item>
        ))}
      </Grid>
    </RadioCard.Root>
  );
}
