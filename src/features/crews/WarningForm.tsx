import { Box, Button, Flex } from "@chakra-ui/react";
import { useEffect, useMemo, useState } from "react";
import { useTranslation } from "react-i18next";
import { z } from "zod";
import { CREW_LIMITS, DEVICE_KINDS, type DeviceKind } from "#core/contract/crew-limits.ts";
import { name } from "#core/contract/schemas/common.ts";
import type { Warning } from "#core/contract/schemas/crews.ts";
import { type Fence, isSoundFence } from "#core/survey/crews/fence.ts";
import { type Condition, LEAST_SOLUTIONS, WARNING_KINDS, type WarningKind } from "#core/survey/crews/watch.ts";
import { useTracing } from "#src/state/scene.ts";
import { useWrite } from "#src/state/server-data.ts";
import { useSpace } from "#src/state/space.ts";
import { Failure } from "#src/ui/Failure.tsx";
import { CheckField, SelectField, TextField } from "#src/ui/fields.tsx";
import { Form } from "#src/ui/Form.tsx";
import { Message } from "#src/ui/notes.tsx";
import { Group } from "#src/ui/Panel.tsx";
import { QuietButton } from "#src/ui/QuietButton.tsx";
import { useForm } from "#src/ui/use-form.ts";
import { FenceField } from "./FenceField.tsx";
import { fenceText, readFence, typedNumber } from "./typed.ts";
import { useCrewChoices } from "./use-crew.ts";

const NUMBERS = {
  metres: z.number().min(-1000).max(50_000),
  margin: z.number().min(0).max(1000),
  seconds: z.number().min(0).max(3600),
  minutes: z.number().min(0.2).max(10_080),
};
type Figure = keyof typeof NUMBERS;
const FIGURES: Record<WarningKind, Figure[]> = {
  enter: ["margin"],
  leave: ["margin"],
  height: ["metres", "margin"],
  fix: ["seconds"],
  silence: ["minutes"],
};

function conditionOf(
  kind: WarningKind,
  fence: Fence | null,
  least: (typeof LEAST_SOLUTIONS)[number],
  { metres, margin, seconds, minutes }: Record<Figure, number>,
): Condition {
  if (kind === "height") return { kind, fence, metres, margin };
  if (kind === "fix") return { kind, fence, least, seconds };
  return kind === "silence" ? { kind, fence, seconds: Math.round(minutes * 60) } : { kind, fence: fence!, margin };
}

function figuresOf(condition?: Condition): Record<Figure, string> {
  return {
    metres: condition?.kind === "height" ? String(condition.metres) : "",
    margin: String(condition && "margin" in condition ? condition.margin : CREW_LIMITS.usualMargin),
    seconds: String(condition?.kind === "fix" ? condition.seconds : 5),
    minutes: String(condition?.kind === "silence" ? Math.max(0.2, Number((condition.seconds / 60).toFixed(2))) : 10),
  };
}

/** In the drawer and not a dialog, since its fence is drawn on the map. */
export function WarningForm({ warning, onClose }: { warning?: Warning; onClose: () => void }) {
  const { t } = useTranslation();
  const [{ id: spaceId }, isTracing, before] = [useSpace(), useTracing(), warning?.condition];
  const [create, update] = [
    useWrite("createWarning", ["warning"], { quiet: true }),
    useWrite("updateWarning", ["warning"], { quiet: true }),
  ];
  const [kind, setKind] = useState<WarningKind>(before?.kind ?? "leave");
  const [least, setLeast] = useState(before?.kind === "fix" ? before.least : "fixed");
  const [deviceKinds, setDeviceKinds] = useState<DeviceKind[]>(warning?.deviceKinds ?? [...DEVICE_KINDS]);
  const [text, setText] = useState(fenceText(before?.fence ?? []));
  const form = useForm(
    z.object({ name, ...Object.fromEntries(FIGURES[kind].map((figure) => [figure, typedNumber(NUMBERS[figure])])) }),
    { name: warning?.name ?? "", ...figuresOf(before) },
    {
      name: t("common.name"),
      metres: t("crews.field.metres"),
      margin: t("crews.field.margin"),
      seconds: t("crews.field.seconds"),
      minutes: t("crews.field.minutes"),
    },
  );

  const { fence, badLine } = useMemo(() => readFence(text), [text]);
  useEffect(() => {
    useCrewChoices.setState({ draft: { id: warning?.id, fence: isTracing ? [] : fence } });
    return () => useCrewChoices.setState({ draft: null });
  }, [warning?.id, fence, isTracing]);

  const isOptional = kind !== "enter" && kind !== "leave";
  function fenceError(): string | undefined {
    if (badLine) return t("crews.fence.badLine", { line: badLine });
    if (fence.length === 0 && isOptional) return undefined;
    if (fence.length < 3 || fence.length > CREW_LIMITS.fenceCorners)
      return t("crews.fence.corners", { most: CREW_LIMITS.fenceCorners });
    return isSoundFence(fence) ? undefined : t("errors.CS00901004");
  }
  function submit() {
    const values = form.submit() as (Record<Figure, number> & { name: string }) | null;
    if (!values || fenceError() || deviceKinds.length === 0) return;
    const condition = conditionOf(kind, fence.length > 0 ? fence : null, least, values);
    const body = { name: values.name, condition, deviceKinds, enabled: warning?.enabled ?? true };
    if (warning) update.mutate({ params: { id: warning.id }, body }, { onSuccess: onClose });
    else create.mutate({ body: { ...body, spaceId } }, { onSuccess: onClose });
  }
  const write = warning ? update : create;

  return (
    <Box p="4">
      <Form onSubmit={submit}>
        <TextField {...form.field("name")} autoComplete="off" />
        <SelectField
          label={t("crews.field.kind")}
          value={kind}
          options={WARNING_KINDS.map((each) => [each, t(`crews.when.${each}`)] as const)}
          onChange={setKind}
        />
        {kind === "fix" && (
          <SelectField
            label={t("crews.field.least")}
            value={least}
            options={LEAST_SOLUTIONS.map((each) => [each, t(`crews.least.${each}`)] as const)}
            onChange={setLeast}
          />
        )}
        <FenceField
          isOptional={isOptional}
          text={text}
          error={form.attempted ? fenceError() : undefined}
          onChange={setText}
        />
        {FIGURES[kind].map((figure) => (
          <TextField
            key={figure}
            {...form.field(figure)}
            help={t(`crews.fieldHelp.${figure === "margin" && kind === "height" ? "heightMargin" : figure}`)}
          />
        ))}
        <Group title={t("crews.field.devices")}>
          <Flex gap="2" columnGap="4" wrap="wrap">
            {DEVICE_KINDS.map((each) => (
              <CheckField
                key={each}
                label={t(`crews.kind.${each}`)}
                checked={deviceKinds.includes(each)}
                onChange={(isOn) =>
                  setDeviceKinds(DEVICE_KINDS.filter((own) => (own === each ? isOn : deviceKinds.includes(own))))
                }
              />
            ))}
          </Flex>
          {deviceKinds.length === 0 && <Message tone="error">{t("crews.field.needsDevices")}</Message>}
        </Group>
        <Failure error={write.error} />
        <Flex gap="2">
          <Button type="submit" loading={write.isPending}>
            {t("common.save")}
          </Button>
          <QuietButton onClick={onClose}>{t("common.cancel")}</QuietButton>
        </Flex>
      </Form>
    </Box>
  );
}
