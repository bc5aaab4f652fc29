import Cookies from "js-cookie";
import { prefixOf, REGION_PARAMETER } from "#core/contract/regions.ts";
import type { ClientEnvironment } from "#core/contract/schemas/accounts.ts";
import type { FeatureQuery } from "#core/survey/query.ts";

export interface Breadcrumb {
  label: string;
  path: string;
}

export interface StoredFolder {
  id: string;
  name: string;
}

export interface Slot<Value> {
  get(): Value;
  /** Null removes it. */
  set(value: Value | null): void;
}

/** A browser may block or fill its storage. Nothing kept here is worth failing for: it then reads as empty. */
function textSlot(storage: () => Storage, key: string): Slot<string | null> {
  return {
    get() {
      try {
        return storage().getItem(key);
      } catch {
        return null;
      }
    },
    set(value) {
      try {
        if (value === null) storage().removeItem(key);
        else storage().setItem(key, value);
      } catch (error) {
        console.warn(`Could not store ${key}.`, error);
      }
    },
  };
}

function sessionJson<Value>(key: string, empty: Value): Slot<Value> {
  const slot = textSlot(() => sessionStorage, key);
  return {
    get() {
      try {
        return JSON.parse(slot.get() ?? "null") ?? empty;
      } catch {
        return empty;
      }
    },
    set: (value) => slot.set(value === null ? null : JSON.stringify(value)),
  };
}

function cookie(name: string): Slot<string | null> {
  return {
    get: () => Cookies.get(name) ?? null,
    set(value) {
      if (value === null) Cookies.remove(name);
      else Cookies.set(name, value, { expires: 365, sameSite: "lax", secure: location.protocol === "https:" });
    },
  };
}

export const sessionStore = {
  breadcrumbs: sessionJson<Breadcrumb[]>("breadcrumbs", []),
  currentBreadcrumb: sessionJson<Breadcrumb | null>("currentBreadcrumb", null),
  folders: sessionJson<StoredFolder[]>("folders", []),
  currentFolder: sessionJson<StoredFolder | null>("currentFolder", null),
  clientEnvironment: sessionJson<ClientEnvironment | null>("clientEnvironment", null),
  /** URL-decoded. */
  redirect: textSlot(() => sessionStorage, "redirect"),
  selection: sessionJson<{ ticket: string; ranges: string } | null>("selection", null),
  tableQueries: sessionJson<Record<string, FeatureQuery>>("tableQueries", {}),
  redirectTimes: sessionJson<number[]>("redirectTimes", []),
  /** When this tab last left for a sign-on provider, and where it meant to end up. */
  providerVisit: sessionJson<{ at: number; redirect: string; connecting: boolean } | null>("providerVisit", null),
};

/** Where this tab last stood, which means nothing to another user or in another region. */
export function forgetPlace(): void {
  const { breadcrumbs, currentBreadcrumb, folders, currentFolder } = sessionStore;
  for (const slot of [breadcrumbs, currentBreadcrumb, folders, currentFolder]) slot.set(null);
}

const lastChosenRegion = textSlot(() => localStorage, "regionPrefix");
const regionOfTab = textSlot(() => sessionStorage, "regionPrefix");
let region: string | undefined;

/** A tab keeps to its region, so that a change in another tab cannot send this one's work elsewhere. */
export function currentRegion(): string {
  if (region === undefined) {
    const linked = new URLSearchParams(location.search).get(REGION_PARAMETER);
    region = prefixOf(linked ?? regionOfTab.get() ?? lastChosenRegion.get() ?? "");
    regionOfTab.set(region);
  }
  return region;
}

/** For this tab, and for those that are opened from now on. */
export function storeRegion(prefix: string): void {
  region = prefixOf(prefix);
  regionOfTab.set(region);
  lastChosenRegion.set(region || null);
}

/** A region may be another installation, so each has a sign-in of its own, and sees no other's token. */
function regional(name: string): Slot<string | null> {
  const slot = () => textSlot(() => localStorage, name + currentRegion());
  return { get: () => slot().get(), set: (value) => slot().set(value) };
}

const USER_ID = "userId";
export const userIdKey = (): string => USER_ID + currentRegion();

export const localStore = {
  token: regional("token"),
  userId: regional(USER_ID),
  /** Set from signing out until the next sign-in. */
  signedOut: regional("signedOut"),
};

const tokenCookie = cookie("token");

export const cookieStore = {
  /** The main region's. */
  token: {
    get: () => (currentRegion() ? null : tokenCookie.get()),
    set(value) {
      if (!currentRegion()) tokenCookie.set(value);
    },
  } satisfies Slot<string | null>,
  language: cookie("language"),
};

export function storedToken(): string | null {
  return cookieStore.token.get() || localStore.token.get() || null;
}
