import Cookies from "js-cookie";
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
      else Cookies.set(name, value, { expires: 365, sameSite: "lax" });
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
};

export const USER_ID_KEY = "userId";

export const localStore = {
  token: textSlot(() => localStorage, "token"),
  userId: textSlot(() => localStorage, USER_ID_KEY),
  regionPrefix: textSlot(() => localStorage, "regionPrefix"),
};

export const cookieStore = {
  token: cookie("token"),
  language: cookie("language"),
};

export function storedToken(): string | null {
  return cookieStore.token.get() || localStore.token.get() || null;
}
