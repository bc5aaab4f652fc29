import { Button, Field, Flex, Stack, Textarea } from "@chakra-ui/react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { editableJson, parseJson } from "./json.ts";

interface Sample {
  name: string;
  value: unknown;
  /** Shown faintly: it would do nothing now. */
  idle?: boolean;
}

interface JsonFormProps {
  label: string;
  samples: Sample[];
  action: string;
  colorPalette?: string;
  /** Says why a value that parses cannot be used. */
  faultOf?: (value: unknown) => string | undefined;
  onSubmit: (value: unknown) => void;
}

/** Pick a sample, edit its JSON, and submit it. */
export function JsonForm({ label, samples, action, colorPalette = "blue", faultOf, onSubmit }: JsonFormProps) {
  const { t } = useTranslation();
  const [picked, setPicked] = useState(0);
  const [edits, setEdits] = useState<Record<number, string>>({});
  const text = edits[picked] ?? editableJson(samples[picked]?.value);
  const parsed = parseJson(text);
  const fault = "error" in parsed ? t("devMachines.notJson", { reason: parsed.error }) : faultOf?.(parsed.value);

  return (
    <Stack gap="2">
      {samples.length > 1 && (
        <Flex wrap="wrap" gap="1">
          {samples.map(({ name, idle }, index) => (
            <Button
              key={index}
              size="2xs"
              fontFamily="mono"
              colorPalette={index === picked ? colorPalette : "gray"}
              variant={index === picked ? "surface" : "outline"}
              borderStyle={idle ? "dashed" : undefined}
              color={idle ? "fg.muted" : undefined}
              aria-pressed={index === picked}
              onClick={() => setPicked(index)}
            >
              {name}
            </Button>
          ))}
        </Flex>
      )}
      <Field.Root invalid={fault !== undefined}>
        <Textarea
          aria-label={label}
          size="xs"
          fontFamily="mono"
          dir="ltr"
          spellCheck={false}
          rows={Math.min(text.split("\n").length, 9)}
          value={text}
          onChange={(event) => setEdits({ ...edits, [picked]: event.target.value })}
        />
        <Field.ErrorText>{fault}</Field.ErrorText>
      </Field.Root>
      <Button
        size="xs"
        alignSelf="start"
        colorPalette={colorPalette}
        disabled={fault !== undefined}
        onClick={() => "value" in parsed && onSubmit(parsed.value)}
      >
        {action}
      </Button>
    </Stack>
  );
}
