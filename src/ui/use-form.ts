import { useState } from "react";
import { useTranslation } from "react-i18next";
import type { z } from "zod";
import { formErrors } from "#src/i18n/form-messages.ts";

/** Text fields checked by a schema. Messages appear at the first attempt to submit, and then follow the typing. */
export function useForm<Values extends Record<string, string>, Schema extends z.ZodType>(
  rules: Schema | ((values: Values) => Schema),
  initial: Values,
  labels: Record<keyof Values, string>,
) {
  const { t } = useTranslation();
  const [values, setValues] = useState(initial);
  const [attempted, setAttempted] = useState(false);
  const schema = typeof rules === "function" ? rules(values) : rules;
  const errors = attempted ? formErrors(t, schema, values, labels) : {};

  return {
    values,
    attempted,
    field: <Name extends keyof Values & string>(name: Name) => ({
      name,
      label: labels[name],
      value: values[name],
      error: errors[name],
      onChange: (value: string) => setValues((before) => ({ ...before, [name]: value })),
    }),
    /** Null, with the messages on show, when a field is wrong. */
    submit(): z.output<Schema> | null {
      setAttempted(true);
      return schema.safeParse(values).data ?? null;
    },
  };
}
