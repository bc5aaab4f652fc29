import { useSelector } from "@xstate/react";
import { useEffect } from "react";
import { PLAIN_BRAND } from "#core/contract/brands.ts";
import type { Brand } from "#core/contract/schemas/brands.ts";
import { BRAND_CODE } from "#src/api/brand.ts";
import { authActor } from "./auth-actor.ts";

const UNKNOWN: Brand = { ...PLAIN_BRAND, code: BRAND_CODE };

/** The code, name, logo, colour and support phone of this site. No page is drawn before the server has been asked. */
export function useBrand(): Brand {
  return useSelector(authActor, ({ context }) => context.environment?.brand ?? UNKNOWN);
}

/** Names the browser's tab. With no title it leaves the name as it is. */
export function usePageTitle(title: string | undefined): void {
  const { name } = useBrand();
  useEffect(() => {
    if (title !== undefined) document.title = `${title} · ${name}`;
  }, [title, name]);
}
