import { Button } from "@chakra-ui/react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { LIMITS } from "#core/contract/limits.ts";
import { keepShareKey, visitedToken } from "#src/api/visit.ts";
import { useWrite } from "#src/state/server-data.ts";
import { TextField } from "#src/ui/fields.tsx";
import { Form } from "#src/ui/Form.tsx";
import { PlainPage } from "#src/ui/PlainPage.tsx";

export function UnlockForm({ onUnlocked }: { onUnlocked: () => void }) {
  const { t } = useTranslation();
  const [password, setPassword] = useState("");
  const unlock = useWrite("unlockShare", [], { quiet: true });
  function onSuccess({ key }: { key: string }) {
    keepShareKey(key);
    onUnlocked();
  }
  return (
    <PlainPage title={t("shares.locked")} text={t("shares.lockedHelp")}>
      <Form onSubmit={() => unlock.mutate({ body: { token: visitedToken() ?? "", password } }, { onSuccess })}>
        <TextField
          label={t("shares.password")}
          type="password"
          autoComplete="off"
          maxLength={LIMITS.passwordMaxLength}
          value={password}
          error={unlock.error?.message}
          onChange={setPassword}
        />
        <Button type="submit" loading={unlock.isPending}>
          {t("shares.open")}
        </Button>
      </Form>
    </PlainPage>
  );
}
