import { Box, Button, DataList, Stack } from "@chakra-ui/react";
import { useMachine } from "@xstate/react";
import { useRef } from "react";
import { useTranslation } from "react-i18next";
import { fromPromise } from "xstate";
import { groupedIccid, plainIccid } from "#core/contract/iccid.ts";
import { CONTACT_LENGTH, type SensorInfo } from "#core/contract/schemas/public-pages.ts";
import { faultyFields, type SensorField, sensorFormMachine } from "#machines/sensor-form/sensor-form-machine.ts";
import { call } from "#src/api/client.ts";
import { useBrand } from "#src/state/brand.ts";
import { TextField } from "#src/ui/fields.tsx";
import { Form } from "#src/ui/Form.tsx";
import { Message } from "#src/ui/notes.tsx";
import { QuietButton } from "#src/ui/QuietButton.tsx";

const machineFor = (brand: string) =>
  sensorFormMachine.provide({
    actors: {
      send: fromPromise<null, SensorInfo>(({ input }) =>
        call("submitSensorInfo", { body: { ...input, brand } }, { quiet: true }),
      ),
    },
  });

const AS_PRINTED = { autoComplete: "off", autoCapitalize: "characters", autoCorrect: "off", spellCheck: false };

function Receipt({ sent, onAnother }: { sent: SensorInfo; onAnother: () => void }) {
  const { t } = useTranslation();
  return (
    <Stack role="status" gap="4">
      <Message tone="success" boxed>
        {t("publicPages.form.sent")}
      </Message>
      <DataList.Root gap="2">
        {Object.entries({ ...sent, iccid: groupedIccid(sent.iccid) }).map(([field, value]) => (
          <DataList.Item key={field} gap="0">
            <DataList.ItemLabel>{t(`publicPages.form.${field}.label`)}</DataList.ItemLabel>
            <DataList.ItemValue fontSize="15px" overflowWrap="anywhere">
              {value}
            </DataList.ItemValue>
          </DataList.Item>
        ))}
      </DataList.Root>
      <QuietButton size="sm" autoFocus onClick={onAnother}>
        {t("publicPages.form.another")}
      </QuietButton>
    </Stack>
  );
}

export function SensorForm() {
  const { t } = useTranslation();
  const [state, send] = useMachine(machineFor(useBrand().code));
  const frame = useRef<HTMLDivElement>(null);
  const { values, attempted, error } = state.context;
  if (state.matches("sent")) return <Receipt sent={values} onAnother={() => send({ type: "another" })} />;

  const faulty = faultyFields(values);
  function faultOf(name: SensorField) {
    if (!attempted || !faulty.includes(name)) return undefined;
    if (!values[name].trim()) return t(`publicPages.form.${name}.missing`);
    return t(`publicPages.form.${name}.invalid`, { length: plainIccid(values[name]).length });
  }
  const field = (name: SensorField) => ({
    name,
    label: t(`publicPages.form.${name}.label`),
    help: t(`publicPages.form.${name}.help`),
    error: faultOf(name),
    value: values[name],
    onChange: (value: string) => send({ type: "change", field: name, value }),
    size: "sm" as const,
    // Safari on a phone zooms in on anything smaller.
    fontSize: { base: "16px", sm: "14px" },
  });
  function submit() {
    send({ type: "submit" });
    if (faulty[0]) frame.current?.querySelector<HTMLElement>(`[name=${faulty[0]}]`)?.focus();
  }
  return (
    <Box ref={frame}>
      <Form onSubmit={submit}>
        <TextField {...field("serial")} {...AS_PRINTED} dir="ltr" />
        <TextField {...field("iccid")} {...AS_PRINTED} dir="ltr" />
        <TextField {...field("contact")} maxLength={CONTACT_LENGTH} />
        {state.matches("doubting") && (
          <div role="alert">
            <Message tone="warning" boxed>
              {t("publicPages.form.doubt")}
            </Message>
          </div>
        )}
        {error !== null && (
          <Message tone="error" boxed>
            {error}
          </Message>
        )}
        <Button type="submit" size="sm" loading={state.matches("sending")}>
          {t(state.matches("doubting") ? "publicPages.form.sendAnyway" : "publicPages.form.send")}
        </Button>
      </Form>
    </Box>
  );
}
