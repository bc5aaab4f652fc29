import { SHARE_PAGE } from "#core/contract/endpoint.ts";

/** The token of the share link that this page is, if it is one. */
export function visitedToken(): string | null {
  return new RegExp(`^${SHARE_PAGE}([\\w-]+)`, "i").exec(location.pathname)?.[1] ?? null;
}

export const isVisiting = (): boolean => location.pathname.toLowerCase().startsWith(SHARE_PAGE);

/** What a password was traded for lasts as long as the tab, and so through signing in. */
export const keepShareKey = (key: string): void => sessionStorage.setItem(`share:${visitedToken()}`, key);

export function shareKey(): string | null {
  const token = visitedToken();
  return token && (sessionStorage.getItem(`share:${token}`) ?? token);
}
