import { Button } from "@chakra-ui/react";
import { useQuery } from "@tanstack/react-query";
import { useEffect } from "react";
import { useTranslation } from "react-i18next";
import { Link } from "wouter";
import { ApiError } from "#src/api/api-error.ts";
import { call } from "#src/api/client.ts";
import { sessionStore } from "#src/api/storage.ts";
import { Message } from "#src/ui/notes.tsx";
import { PlainPage } from "#src/ui/PlainPage.tsx";
import { Loading } from "#src/ui/states.tsx";
import { PASSWORD_PARAMETER } from "./use-provider.ts";

/** Where the provider sends the browser back. The server judges its answer, which can be used once. */
export default function ProviderReturnPage() {
  const { t } = useTranslation();
  // A query with no signal, so that a remount neither sends it again nor cuts it off.
  const { data, error } = useQuery({
    queryKey: ["providerReturn"],
    queryFn: () => call("finishProviderSignOn", { body: { query: location.search } }, { quiet: true }),
  });
  useEffect(() => {
    if (data) location.replace(data.location);
  }, [data]);

  if (!error) {
    return (
      <PlainPage title={t("account.provider.returning")}>
        <Loading />
      </PlainPage>
    );
  }
  const { redirect = "/", connecting = false } = sessionStore.providerVisit.get() ?? {};
  // Worded here, so that it follows the language switcher below it.
  const { code, params } = error instanceof ApiError ? error : { code: "", params: {} };
  return (
    <PlainPage title={t(connecting ? "account.provider.notConnected" : "account.provider.failed")}>
      <Message tone="error" boxed>
        {t(`errors.${code}`, { replace: params, defaultValue: error.message })}
      </Message>
      <Button asChild size="sm" minH={{ base: "44px", sm: "0" }}>
        <Link
          replace
          href={connecting ? redirect : `/sign-in?${PASSWORD_PARAMETER}&${new URLSearchParams({ redirect })}`}
        >
          {t(connecting ? "users.title" : "account.backToSignIn")}
        </Link>
      </Button>
    </PlainPage>
  );
}
