import { Button } from "@chakra-ui/react";
import { useTranslation } from "react-i18next";
import { Link, useSearchParams } from "wouter";
import { useReply, useWrite } from "#src/state/server-data.ts";
import { PlainPage } from "#src/ui/PlainPage.tsx";
import { NewUserForm } from "./NewUserForm.tsx";

/** Where the link printed at the first start leads. */
export default function SetupPage() {
  const { t } = useTranslation();
  const [query] = useSearchParams();
  const setup = useReply("getSetupState", {});
  const create = useWrite("createAdministrator", [], { quiet: true });

  if (setup.data?.pending === false) {
    return (
      <PlainPage title={t("account.setupDone")} text={t("account.setupDoneHelp")}>
        <Button asChild size="sm">
          <Link href="/">{t("pages.toWorkspace")}</Link>
        </Button>
      </PlainPage>
    );
  }
  return (
    <PlainPage title={t("account.setup")} text={t("account.setupHelp")}>
      <NewUserForm
        action={t("account.createAdministrator")}
        write={create}
        onSubmit={(user) =>
          create.mutate(
            { body: { ...user, setupToken: query.get("token") ?? "", redirect: "/" } },
            { onSuccess: (reply) => location.replace(reply.location) },
          )
        }
      />
    </PlainPage>
  );
}
