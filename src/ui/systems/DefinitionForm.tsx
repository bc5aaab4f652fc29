import { Button, Field, FileUpload, Flex, Stack, Textarea } from "@chakra-ui/react";
import { FileUp } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { LIMITS } from "#core/contract/limits.ts";
import { describeShift } from "#core/geodesy/datum-remarks.ts";
import { definitionOf } from "#core/geodesy/definition.ts";
import { hasRefinedPlan } from "#core/geodesy/refinements.ts";
import { type CoordinateSystem, LONGEST_SAVED_SYSTEM } from "#core/geodesy/system.ts";
import { useReply } from "#src/state/server-data.ts";
import { systemTitle } from "#src/ui/coordinates.ts";
import { TextField } from "#src/ui/fields.tsx";
import { Message, Notes } from "#src/ui/notes.tsx";
import { QuietButton } from "#src/ui/QuietButton.tsx";
import { useSettled } from "#src/ui/use-settled.ts";

/** A PROJ string, WKT, a MapInfo line or a file of one, read as it is typed. */
export function DefinitionForm({
  current,
  onPick,
}: {
  current: CoordinateSystem | null;
  onPick: (system: CoordinateSystem) => void;
}) {
  const { t } = useTranslation();
  const typed = current && !current.epsg && !hasRefinedPlan(current) ? current : null;
  const [text, setText] = useState(typed ? definitionOf(typed) : "");
  const definition = useSettled(text.trim(), 300);
  const limit = definition.startsWith("{") ? LONGEST_SAVED_SYSTEM : LIMITS.systemDefinitionLength;
  const tooLong = definition.length > limit;
  const { data, error } = useReply("parseSystem", definition && !tooLong ? { body: { definition } } : null);
  const system = definition === text.trim() ? data : undefined;
  const [ownName, setOwnName] = useState(typed?.name ?? null);
  // A PROJ string has no name, and is too long to stand in for one.
  const name = ownName ?? (system?.name.startsWith("+") ? t("systems.pastedName") : (system?.name ?? ""));
  const shift = system && describeShift(system);
  const fault = tooLong ? t("form.maxLength", { label: t("systems.definition"), count: limit }) : error?.message;

  return (
    <Stack gap="3">
      <Field.Root gap="1">
        <Field.Label textStyle="caption" color="fg.muted">
          {t("systems.definition")}
        </Field.Label>
        <Textarea
          rows={7}
          dir="ltr"
          fontFamily="mono"
          spellCheck={false}
          placeholder="+proj=tmerc +lon_0=114 +x_0=500000 +ellps=GRS80"
          value={text}
          onChange={(event) => setText(event.target.value)}
        />
      </Field.Root>
      {fault && (
        <Message tone="error" boxed>
          {fault}
        </Message>
      )}
      {system && (
        <Message tone="success" boxed>
          {systemTitle(system)} ·{" "}
          {system.kind === "geographic" ? t("units.name.degree") : t(`units.name.${system.unit}`)}
        </Message>
      )}
      {shift && <Notes notes={[shift]} />}
      {system && !system.epsg && (
        <TextField label={t("common.name")} maxLength={LIMITS.nameLength} value={name} onChange={setOwnName} />
      )}
      <Flex justify="space-between" gap="2">
        <FileUpload.Root
          w="auto"
          onFileAccept={({ files: [file] }) =>
            void file
              ?.slice(0, LONGEST_SAVED_SYSTEM + 1)
              .text()
              .then(setText)
          }
        >
          <FileUpload.HiddenInput />
          <FileUpload.Trigger asChild>
            <QuietButton>
              <FileUp /> {t("systems.openPrj")}
            </QuietButton>
          </FileUpload.Trigger>
        </FileUpload.Root>
        {system && (
          <Button onClick={() => onPick(system.epsg ? system : { ...system, name: name.trim() || system.name })}>
            {t("systems.use")}
          </Button>
        )}
      </Flex>
    </Stack>
  );
}
