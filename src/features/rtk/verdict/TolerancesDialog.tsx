import { Grid, Stack } from "@chakra-ui/react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { metresPerUnitOf } from "#core/survey/quality/job.ts";
import { TOLERANCE_PRESETS, type Tolerances } from "#core/survey/quality/tolerances.ts";
import { formReader, typedAs } from "#core/survey/drawing/typed-form.ts";
import { problemText, typingHabits, withUnit } from "#src/features/rtk/typed.ts";
import type { Reviewed } from "#src/features/rtk/WithVerdict.tsx";
import { useReadOnly } from "#src/state/project.ts";
import { useWrite } from "#src/state/server-data.ts";
import { useSay } from "#src/state/verdict.ts";
import { Failure } from "#src/ui/Failure.tsx";
import { SelectField, TextField } from "#src/ui/fields.tsx";
import { FormFooter } from "#src/ui/FormFooter.tsx";
import { Modal } from "#src/ui/Modal.tsx";
import { Message } from "#src/ui/notes.tsx";

type Limit = Exclude<keyof Tolerances, "solution">;
type Preset = keyof typeof TOLERANCE_PRESETS;

const COUNTS: Limit[] = ["satellites", "pdop", "age"];
const LENGTHS: Limit[] = [
  "horizontalRms",
  "verticalRms",
  "repeatHorizontal",
  "repeatVertical",
  "controlHorizontal",
  "controlVertical",
  "spike",
  "baseMove",
];
const LIMITS = [...COUNTS, ...LENGTHS];
const PRESETS = Object.keys(TOLERANCE_PRESETS) as Preset[];

export function TolerancesDialog({ layer, verdict, onClose }: Reviewed & { onClose: () => void }) {
  const { t } = useTranslation();
  const say = useSay();
  const readOnly = useReadOnly();
  const save = useWrite("setTolerances", ["project"], { quiet: true });
  const { space } = verdict.job;
  const factorOf = (limit: Limit) => (LENGTHS.includes(limit) ? metresPerUnitOf(space) : 1);
  const [start, setStart] = useState(verdict.tolerances);
  const [changed, setChanged] = useState<Partial<Record<Limit, string>>>({});

  const shown = LIMITS.map((limit) => [limit, changed[limit] ?? typedAs(start[limit] / factorOf(limit), 3)]);
  const typed = Object.fromEntries(shown) as Record<Limit, string>;
  const form = formReader(typed, space, typingHabits());
  // A limit that was not retyped keeps its metres exactly, though it is shown in feet.
  const tolerances = { ...start };
  for (const limit of LIMITS) if (limit in changed) tolerances[limit] = form.positive(limit) * factorOf(limit);
  const preset = PRESETS.find((name) =>
    (["solution", ...LIMITS] as const).every((limit) => TOLERANCE_PRESETS[name][limit] === tolerances[limit]),
  );

  function submit() {
    if (readOnly || Object.keys(form.problems).length > 0) return;
    save.mutate({ params: { id: layer.projectId }, body: tolerances }, { onSuccess: onClose });
  }
  const footer = (
    <FormFooter onClose={onClose} loading={save.isPending} disabled={readOnly !== null}>
      {t("common.save")}
    </FormFooter>
  );
  return (
    <Modal title={t("rtk.tolerances.title")} width="520px" onClose={onClose} onSubmit={submit} footer={footer}>
      <Stack asChild gap="3" minW="0">
        <fieldset disabled={readOnly !== null}>
          <SelectField<Preset | "own">
            label={t("rtk.tolerances.preset")}
            help={t("rtk.tolerances.help")}
            value={preset ?? "own"}
            options={[...PRESETS, ...(preset ? [] : ["own" as const])].map((name) => [
              name,
              t(`rtk.tolerances.presets.${name}`),
            ])}
            onChange={(name) => {
              setStart(TOLERANCE_PRESETS[name as Preset]);
              setChanged({});
            }}
          />
          <Grid templateColumns="1fr 1fr" gap="3" alignItems="start">
            <SelectField
              label={say("check.solution")}
              value={start.solution}
              options={(["fixed", "float", "differential", "single"] as const).map((each) => [
                each,
                say(`solutionLimit.${each}`),
              ])}
              onChange={(solution) => setStart({ ...start, solution })}
            />
            {LIMITS.map((limit) => {
              const label = t(`rtk.tolerances.limit.${limit}`);
              return (
                <TextField
                  key={limit}
                  label={LENGTHS.includes(limit) ? withUnit(t, space, label) : label}
                  inputMode="decimal"
                  value={typed[limit]}
                  error={problemText(t, form.problems[limit], typed[limit])}
                  onChange={(text) => setChanged({ ...changed, [limit]: text })}
                />
              );
            })}
          </Grid>
          {readOnly && <Message tone="info">{readOnly}</Message>}
          <Failure error={save.error} />
        </fieldset>
      </Stack>
    </Modal>
  );
}
