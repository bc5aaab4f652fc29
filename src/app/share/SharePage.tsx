import { Button, Flex } from "@chakra-ui/react";
import { useQuery } from "@tanstack/react-query";
import { useEffect } from "react";
import { useTranslation } from "react-i18next";
import { ERRORS } from "#core/contract/errors.ts";
import { failureOf } from "#machines/failure.ts";
import { Boundary } from "#src/app/Boundary.tsx";
import { lazyPage } from "#src/app/lazy-page.ts";
import { Waiting } from "#src/app/Waiting.tsx";
import { SharedFile, SharedFolder } from "#src/features/shares/SharedFiles.tsx";
import { UnlockForm } from "#src/features/shares/UnlockForm.tsx";
import { VisitBar } from "#src/features/shares/VisitBar.tsx";
import { usePageTitle } from "#src/state/brand.ts";
import { queryClient, replyOptions } from "#src/state/server-data.ts";
import { PlainPage } from "#src/ui/PlainPage.tsx";

const SharedMap = lazyPage(() => import("./SharedMap.tsx"));

/** A visitor gets no live events, so the page asks again: a live layer follows, and a revoked link closes. */
const POLL_MS = 15_000;
const FOLLOWED = new Set<unknown>(["getVisit", "getSharedProject", "listSharedLayers", "listSharedEntries"]);

function askAgain(): void {
  void queryClient.invalidateQueries(
    { predicate: ({ queryKey }) => FOLLOWED.has(queryKey[0]) },
    { cancelRefetch: false },
  );
}

export default function SharePage() {
  const { t } = useTranslation();
  const { data: visit, error, refetch } = useQuery(replyOptions("getVisit", {}));
  const code = error && failureOf(error).code;
  const ended = code === ERRORS.shareGone.code || code === ERRORS.shareExpired.code;
  const name = ended ? undefined : visit?.name;

  usePageTitle(name);
  useEffect(() => {
    if (name === undefined) return;
    const timer = setInterval(askAgain, POLL_MS);
    window.addEventListener("focus", askAgain);
    return () => {
      clearInterval(timer);
      window.removeEventListener("focus", askAgain);
    };
  }, [name]);

  if (code === ERRORS.sharePasswordNeeded.code) return <UnlockForm onUnlocked={() => void refetch()} />;
  if (error && (ended || !visit)) {
    return (
      <PlainPage title={t("shares.unavailable")} text={error.message}>
        {!ended && <Button onClick={() => void refetch()}>{t("common.retry")}</Button>}
      </PlainPage>
    );
  }
  if (!visit) return <Waiting />;
  const Content = { file: SharedFile, folder: SharedFolder, project: SharedMap }[visit.kind];
  return (
    <Flex direction="column" h="100dvh" overflow="clip">
      <VisitBar visit={visit} />
      <Boundary>
        <Content visit={visit} />
      </Boundary>
    </Flex>
  );
}
