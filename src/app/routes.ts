import type { ComponentType } from "react";
import { PROVIDER_RETURN_PAGE } from "#core/contract/brands.ts";
import { DRAWER_PATHS } from "#src/state/address.ts";
import { lazyPage } from "./lazy-page.ts";

export type AppRoute = { path: string; noAuth?: true } & ({ page: ComponentType } | { redirect: string });

/** One component for all its paths, so that the map stays alive from one to the next. */
const Workspace = lazyPage(() => import("./workspace/Workspace.tsx"));
const DocumentPage = lazyPage(() => import("#src/features/public-pages/DocumentPage.tsx"));

export const NotFound = lazyPage(() => import("./pages/NotFound.tsx"));

export const APP_ROUTES: AppRoute[] = [
  { path: "/login", redirect: "/" },
  { path: "/", redirect: "/folder" },
  ...DRAWER_PATHS.map((path) => ({ path, page: Workspace })),
  { path: "/sign-in", noAuth: true, page: lazyPage(() => import("#src/features/account/SignInPage.tsx")) },
  {
    path: PROVIDER_RETURN_PAGE,
    noAuth: true,
    page: lazyPage(() => import("#src/features/account/ProviderReturnPage.tsx")),
  },
  { path: "/setup", noAuth: true, page: lazyPage(() => import("#src/features/account/SetupPage.tsx")) },
  { path: "/sign-up", noAuth: true, page: lazyPage(() => import("#src/features/account/SignUpPage.tsx")) },
  {
    path: "/reset-password",
    noAuth: true,
    page: lazyPage(() => import("#src/features/account/ResetPasswordPage.tsx")),
  },
  { path: "/user-center", noAuth: true, page: lazyPage(() => import("#src/features/user-centre/UserCentrePage.tsx")) },
  { path: "/join/:code", page: lazyPage(() => import("#src/features/groups/JoinPage.tsx")) },
  { path: "/s/:token", noAuth: true, page: lazyPage(() => import("./share/SharePage.tsx")) },
  { path: "/403", noAuth: true, page: lazyPage(() => import("./pages/Forbidden.tsx")) },

  { path: "/vip", page: lazyPage(() => import("#src/features/orders/VipPage.tsx")) },
  {
    path: "/submitsensorinfo",
    noAuth: true,
    page: lazyPage(() => import("#src/features/public-pages/SensorPage.tsx")),
  },
  ...[
    "/uav/privacy/:language",
    "/uav/service/:language",
    "/uav/liftban",
    "/ship/privacy/:language",
    "/ship/service/:language",
    "/notice/updatesim",
  ].map((path) => ({ path, noAuth: true as const, page: DocumentPage })),
];

// The browser tests read this table in Node, which has no `env`.
if (import.meta.env?.DEV) {
  const page = lazyPage(() => import("#src/features/dev-machines/DevMachinesPage.tsx"));
  APP_ROUTES.push({ path: "/dev/machines", noAuth: true, page });
}
