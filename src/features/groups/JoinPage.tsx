import { Button, Text } from "@chakra-ui/react";
import { useTranslation } from "react-i18next";
import { Link, useParams } from "wouter";
import { useAuth } from "#src/state/auth.ts";
import { useReply, useWrite } from "#src/state/server-data.ts";
import { openSpace, useSpaces } from "#src/state/space.ts";
import { Failure } from "#src/ui/Failure.tsx";
import { Facts } from "#src/ui/Panel.tsx";
import { PlainPage } from "#src/ui/PlainPage.tsx";
import { QuietButton } from "#src/ui/QuietButton.tsx";
import { Loading } from "#src/ui/states.tsx";

export default function JoinPage() {
  const { t } = useTranslation();
  const { user } = useAuth();
  const body = { code: useParams<{ code: string }>().code };
  const preview = useReply("previewInvitation", { body });
  const join = useWrite("joinGroup", ["group"], { quiet: true });
  // Joining refreshes this list, so that the workspace opens in the group and not first in the personal space.
  useSpaces();
  const offer = preview.error ? undefined : preview.data;
  const error = join.error ?? preview.error;

  return (
    <PlainPage
      title={t("groups.invitation")}
      text={offer && t(offer.joined ? "groups.alreadyJoined" : "groups.invited", { name: offer.groupName })}
    >
      {preview.isPending && <Loading />}
      {offer && (
        <>
          <Facts
            rows={[
              [t("groups.invitedBy"), offer.invitedBy],
              [t("groups.yourAccount"), user?.email],
              [t("groups.yourRole"), t(`groups.role.${offer.role}`)],
            ]}
          />
          <Text color="fg.muted">{t(`groups.roleHelp.${offer.role}`)}</Text>
        </>
      )}
      <Failure error={error} />
      {offer && (
        <Button
          size="sm"
          loading={join.isPending}
          onClick={() => join.mutate({ body }, { onSuccess: ({ id }) => openSpace(id) })}
        >
          {offer.joined ? t("groups.open") : t("groups.join")}
        </Button>
      )}
      <QuietButton size="sm" asChild>
        <Link href="/folder">{t("groups.toWorkspace")}</Link>
      </QuietButton>
    </PlainPage>
  );
}
