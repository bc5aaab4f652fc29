import { useTranslation } from "react-i18next";
import { reaches } from "#core/contract/roles.ts";
import type { Space } from "#core/contract/schemas/accounts.ts";
import { useAuth } from "#src/state/auth.ts";
import { useList } from "#src/state/server-data.ts";
import { useSpace } from "#src/state/space.ts";
import { Message } from "#src/ui/notes.tsx";
import { Panel, Section } from "#src/ui/Panel.tsx";
import { Loaded } from "#src/ui/states.tsx";
import { GroupSettings } from "./GroupSettings.tsx";
import { Invitations } from "./Invitations.tsx";
import { Members } from "./Members.tsx";
import { MyGroups } from "./MyGroups.tsx";
import { NoRoom } from "./NoRoom.tsx";

export default function GroupDrawer() {
  const space = useSpace();
  return space.kind === "group" ? <OpenGroup key={space.id} group={space} /> : <MyGroups />;
}

function OpenGroup({ group }: { group: Space }) {
  const { t } = useTranslation();
  const { user } = useAuth();
  const members = useList("listMembers", { query: { groupId: group.id } });
  const listedRole = members.data?.find(({ userId }) => userId === user?.id)?.role;
  // Either list may be the first to show a lowered role.
  const mayInvite = reaches(group.role, "admin") && reaches(listedRole, "admin");
  return (
    <Panel title={group.name}>
      <Loaded query={members}>
        {(items) => (
          <>
            <Members group={group} members={items} />
            {mayInvite && <NoRoom groupId={group.id} memberCount={items.length} />}
            {mayInvite ? (
              <Invitations groupId={group.id} roleCheckedAt={members.dataUpdatedAt} />
            ) : (
              <Section title={t("groups.invitations")}>
                <Message tone="info">{t("groups.adminsInvite")}</Message>
              </Section>
            )}
            <GroupSettings group={group} />
          </>
        )}
      </Loaded>
    </Panel>
  );
}
