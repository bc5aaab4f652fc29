import { useTranslation } from "react-i18next";
import { navigate } from "wouter/use-browser-location";
import { create } from "zustand";
import { createJSONStorage, persist } from "zustand/middleware";
import { type Role, ROLES, type Space } from "#core/contract/schemas/accounts.ts";
import { go } from "./address.ts";
import { useAuth } from "./auth.ts";
import { useList } from "./server-data.ts";

/** Each tab has its own. A link to a project or a folder brings its space along. */
export const useChosenSpace = create<{ id: string | null }>()(
  persist(() => ({ id: null as string | null }), { name: "space", storage: createJSONStorage(() => sessionStorage) }),
);

/** The personal one first. Empty for a visitor who is not signed in. */
export function useSpaces(): Space[] {
  const { status, spaces: atSignIn } = useAuth();
  return useList("listSpaces", status === "signedIn" ? { query: {} } : null).data ?? atSignIn;
}

/** Only for use behind the guard, where a user always has a personal space. */
export function useSpace(): Space {
  const id = useChosenSpace((chosen) => chosen.id);
  const spaces = useSpaces();
  return spaces.find((space) => space.id === id) ?? spaces[0]!;
}

export function openSpace(id: string): void {
  useChosenSpace.setState({ id });
  go({ drawer: "/folder", project: null, folder: null });
}

/** Its way back leads to the project and the view that are open now. */
export function openMembership(spaceId?: string): void {
  if (spaceId) useChosenSpace.setState({ id: spaceId });
  navigate("/vip", { state: { from: location.pathname + location.search + location.hash } });
}

/** Why the user may not do what takes this role here, or null if they may. A disabled command shows it. */
export function useLacking(least: Role): string | null {
  const { t } = useTranslation();
  const role = (useSpace() as Space | undefined)?.role ?? "viewer";
  return ROLES.indexOf(role) >= ROLES.indexOf(least) ? null : t(`common.needsRole.${least}`);
}
