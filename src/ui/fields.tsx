import { Checkbox, Field, Input, type InputProps, NativeSelect } from "@chakra-ui/react";
import type { ReactNode } from "react";

interface Labelled {
  label: string;
  error?: string;
  help?: string;
}

function Frame({ label, error, help, children }: Labelled & { children: ReactNode }) {
  return (
    <Field.Root invalid={Boolean(error)} gap="1" minW="0">
      <Field.Label textStyle="caption" color="fg.muted">
        {label}
      </Field.Label>
      {children}
      {error ? (
        <Field.ErrorText textStyle="caption">{error}</Field.ErrorText>
      ) : (
        help && <Field.HelperText textStyle="caption">{help}</Field.HelperText>
      )}
    </Field.Root>
  );
}

type TextProps = Labelled & Omit<InputProps, "onChange"> & { value: string; onChange: (value: string) => void };

export function TextField({ label, error, help, onChange, ...input }: TextProps) {
  return (
    <Frame label={label} error={error} help={help}>
      <Input bg="bg.panel" {...input} onChange={(event) => onChange(event.target.value)} />
    </Frame>
  );
}

interface SelectProps<Value extends string> {
  value: Value;
  options: readonly (readonly [value: Value, label: string])[];
  onChange: (value: Value) => void;
  "aria-label"?: string;
}

export function Select<Value extends string>({ value, options, onChange, ...rest }: SelectProps<Value>) {
  return (
    <NativeSelect.Root>
      <NativeSelect.Field
        {...rest}
        bg="bg.panel"
        textOverflow="ellipsis"
        value={value}
        onChange={(event) => onChange(event.target.value as Value)}
      >
        {options.map(([option, text]) => (
          <option key={option} value={option}>
            {text}
          </option>
        ))}
      </NativeSelect.Field>
      <NativeSelect.Indicator />
    </NativeSelect.Root>
  );
}

export function SelectField<Value extends string>({ label, help, ...select }: Labelled & SelectProps<Value>) {
  return (
    <Frame label={label} help={help}>
      <Select {...select} />
    </Frame>
  );
}

export function CheckField({
  label,
  checked,
  onChange,
}: {
  label: string;
  checked: boolean;
  onChange: (checked: boolean) => void;
}) {
  return (
    <Checkbox.Root size="sm" checked={checked} onCheckedChange={(change) => onChange(change.checked === true)}>
      <Checkbox.HiddenInput />
      <Checkbox.Control />
      <Checkbox.Label fontWeight="normal">{label}</Checkbox.Label>
    </Checkbox.Root>
  );
}
