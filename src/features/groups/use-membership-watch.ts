import { useEffect, useRef } from "react";
import { useTranslation } from "react-i18next";
import { closeDialog } from "#src/state/panels.ts";
import { queryClient } from "#src/state/server-data.ts";
import { openSpace, useSpace, useSpaces } from "#src/state/space.ts";
import { showToast, toaster } from "#src/ui/toast.ts";

/** Tells the user when their role in the open group changes, and takes them out of a group that they have lost. */
export function useMembershipWatch(): void {
  const { t } = useTranslation();
  const [spaces, open] = [useSpaces(), useSpace()];
  const seen = useRef({ spaces, open });

  useEffect(() => {
    const before = seen.current;
    seen.current = { spaces, open };
    const lost = before.spaces.filter(({ id }) => !spaces.some((space) => space.id === id));

    if (lost.some(({ id }) => id === before.open.id)) {
      closeDialog();
      openSpace(spaces[0]!.id);
      // It stays, since the user may be away from the screen.
      toaster.create({
        type: "info",
        title: t("groups.accessLost", { name: before.open.name }),
        duration: Infinity,
        action: { label: t("common.close"), onClick: () => {} },
      });
    } else if (open.id === before.open.id && open.role !== before.open.role) {
      // An open dialog's next call could be refused, and a 403 leaves the page.
      if (open.role === "viewer") closeDialog();
      showToast({
        type: "info",
        title: t("groups.roleChanged", { name: open.name, role: t(`groups.role.${open.role}`) }),
      });
    }
    // Otherwise Back would show the lost group's projects from the cache.
    if (lost.length > 0) void queryClient.resetQueries({ predicate: ({ queryKey }) => queryKey[0] !== "listSpaces" });
  }, [spaces, open, t]);
}
