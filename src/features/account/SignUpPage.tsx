import { useTranslation } from "react-i18next";
import { useSearchParams } from "wouter";
import { useReply, useWrite } from "#src/state/server-data.ts";
import { LegalLinks } from "#src/ui/LegalLinks.tsx";
import { PlainPage } from "#src/ui/PlainPage.tsx";
import { RegionSelect } from "#src/ui/RegionSelect.tsx";
import { Loaded } from "#src/ui/states.tsx";
import { AccountLink } from "./AccountLink.tsx";
import { NewUserForm } from "./NewUserForm.tsx";

export default function SignUpPage() {
  const { t } = useTranslation();
  const [query] = useSearchParams();
  const options = useReply("getSignInOptions", {});
  const signUp = useWrite("signUp", [], { quiet: true });
  const form = (
    <NewUserForm
      action={t("account.signUp")}
      write={signUp}
      onSubmit={(user) =>
        signUp.mutate(
          { body: { ...user, redirect: query.get("redirect") || "/" } },
          { onSuccess: (reply) => location.replace(reply.location) },
        )
      }
    />
  );
  return (
    <PlainPage title={t("account.signUp")}>
      <RegionSelect />
      <Loaded query={options}>{(open) => (open.signUp ? form : <p>{t("errors.CP00302002")}</p>)}</Loaded>
      <AccountLink to="/sign-in">{t("account.backToSignIn")}</AccountLink>
      <LegalLinks />
    </PlainPage>
  );
}
