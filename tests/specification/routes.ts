/**
 * A route, what it is (a page that is `open` or `guarded`, or the path to which it redirects), and the test of its
 * behaviour: its file in tests/e2e, without `.spec.ts`, and its title.
 */
export type RouteRow = [path: string, kind: "open" | "guarded" | `/${string}`, file: string, title: string];

const GUARD = "the guard sends a visitor to sign on, and pages without a map load no map code";
const DOCUMENTS = "terms and notices open on a phone in the address's language, and an operator's text is sanitised";

export const SPECIFIED_ROUTES: RouteRow[] = [
  ["/login", "/", "pages", GUARD],
  ["/", "/folder", "pages", GUARD],
  ["/uav/privacy/:language", "open", "pages", DOCUMENTS],
  ["/uav/service/:language", "open", "pages", DOCUMENTS],
  ["/uav/liftban", "open", "pages", DOCUMENTS],
  ["/ship/privacy/:language", "open", "pages", DOCUMENTS],
  ["/ship/service/:language", "open", "pages", DOCUMENTS],
  ["/user-center", "open", "users", "a newcomer signs up on a phone, and an administrator looks after the account"],
  [
    "/submitsensorinfo",
    "open",
    "pages",
    "a visitor asks for a SIM update, and an administrator finds, exports, completes and deletes it",
  ],
  ["/notice/updatesim", "open", "pages", DOCUMENTS],
  ["/folder", "guarded", "groups", "two members work in one group"],
  [
    "/file",
    "guarded",
    "folders",
    "a folder goes up whole, is rearranged, previewed and zipped, and comes back from the trash",
  ],
  ["/datalist", "guarded", "table", "points are edited like a spreadsheet, and exported with the digits typed"],
  [
    "/datalist-gis",
    "guarded",
    "table",
    "a layer with typed columns takes pasted points and a photo, and becomes a template",
  ],
  ["/rtk", "guarded", "review", "points are decided on against typed control and tolerances, and go into the reports"],
  [
    "/rtkimg",
    "guarded",
    "photos",
    "a target clicked in one photo is found in others, gives its coordinates, and is saved, reopened and recomputed",
  ],
  [
    "/rtkmodel",
    "guarded",
    "scene",
    "an orthophoto, a cloud and a textured model are drawn, picked to the millimetre, and outlive their graphics",
  ],
  [
    "/road",
    "guarded",
    "roads",
    "a pasted table gives its main points and a stake-out list, and survives a slip, a drag and a reload",
  ],
  [
    "/map",
    "guarded",
    "project-map",
    "lines, areas and texts lie where PROJ puts them, and can be picked, switched and dated",
  ],
  ["/vip", "guarded", "orders", "an order is paid and the quota rises"],
  ["/403", "open", "pages", GUARD],
];

/** The route `*`: an address that no other route takes, and its test. */
export const NO_SUCH_PAGE = ["/no/such/page", "pages", GUARD] as const;
