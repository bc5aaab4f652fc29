/**
 * A path as the specification spells it, the calls that we serve for it, and the test of their behaviour: its file in
 * tests/server, without `.test.ts`, and its title.
 */
export type EndpointRow = [specified: string, calls: string[], file: string, title: string];

export const SPECIFIED_ENDPOINTS: EndpointRow[] = [
  ["language-cdn", ["GET /language-cdn/"], "http", "serves its health and the operator's texts"],

  // Client environment and customers
  [
    "client-envs/actions/code",
    ["GET /v1/config/client-envs/actions/code"],
    "http",
    "answers with and without the regional prefix, and puts it in its own addresses",
  ],
  [
    "customers-infos",
    ["GET /v1/user-management/customers-infos", "PATCH /v1/user-management/customers-infos"],
    "users",
    "changes the name, and the e-mail address only with the password",
  ],
  [
    "customer-vip",
    ["GET /v1/sale/customer-vip"],
    "orders",
    "extends a term by a renewal, and takes it back with the refund",
  ],
  [
    "space-infos",
    ["GET /v1/file/space-infos"],
    "uploads",
    "reserves the quota at the start, and frees it on cancelling",
  ],

  // Files
  [
    "file-infos",
    [
      "GET /v1/file/file-infos",
      "GET /v1/file/file-infos/{id}",
      "PATCH /v1/file/file-infos/{id}",
      "DELETE /v1/file/file-infos/{id}",
    ],
    "file-records",
    "lists, gives, renames, remarks on and deletes a file",
  ],
  [
    "file-infos/actions/upload",
    ["POST /v1/file/file-infos/actions/upload"],
    "uploads",
    "resumes after a restart, and commits once however often it is asked",
  ],
  [
    "file-infos/actions/download",
    ["POST /v1/file/file-infos/actions/download"],
    "folders-content",
    "zips files and folders under their own names, with empty folders and without the trash",
  ],
  [
    "file-infos/actions/delete-ids",
    ["POST /v1/file/file-infos/actions/delete-ids"],
    "file-records",
    "deletes files and folders by their ids, and no others",
  ],
  [
    "files/init-upload",
    ["POST /v1/file/files/init-upload"],
    "uploads",
    "reserves the quota at the start, and frees it on cancelling",
  ],
  [
    "files/url",
    ["POST /v1/file/files/url"],
    "uploads",
    "serves ranges as an attachment under the file's own name, until the address expires",
  ],

  // Groups
  [
    "groups",
    ["POST /v1/user-management/groups", "GET /v1/user-management/groups/{id}", "PATCH /v1/user-management/groups/{id}"],
    "group-records",
    "gives each member the group with their own role, under its new name",
  ],
  [
    "groups",
    ["GET /v1/user-management/groups", "DELETE /v1/user-management/groups/{id}"],
    "groups",
    "closes a deleted group to everyone, and restores it whole",
  ],
  [
    "groups/actions/join",
    ["POST /v1/user-management/groups/actions/join"],
    "groups",
    "shows the group and the role before joining, and then shares its projects",
  ],
  [
    "groups/actions/leave",
    ["POST /v1/user-management/groups/actions/leave"],
    "groups",
    "keeps exactly one owner, who leaves only after handing over",
  ],
  [
    "groups/actions/remove-user",
    ["POST /v1/user-management/groups/actions/remove-user"],
    "groups-removal",
    "closes the API, signed addresses and open uploads to a removed member, and frees their reservation",
  ],
  [
    "group-users",
    ["GET /v1/user-management/group-users", "PATCH /v1/user-management/group-users"],
    "groups",
    "lets an admin manage only those below, and raise nobody above admin",
  ],
  [
    "group-users/actions/group-ids",
    ["GET /v1/user-management/group-users/actions/group-ids"],
    "groups",
    "shows the group and the role before joining, and then shares its projects",
  ],
  [
    "group-users export",
    ["GET /v1/user-management/group-users/actions/export"],
    "group-records",
    "exports the members of one group, in the request's language",
  ],
  [
    "group-warnings/{id}",
    ["PUT /v1/user-management/group-warnings/{id}"],
    "crews-warnings",
    "sets, changes and deletes a warning, and refuses a fence that crosses itself",
  ],
  [
    "group-warnings",
    ["POST /v1/user-management/group-warnings"],
    "crews-warnings",
    "records a crossing in a backlog at its own time and place, once however often that is sent",
  ],
  [
    "warning-records",
    ["GET /v1/user-management/warning-records"],
    "crews-warnings",
    "lists, acknowledges, exports and clears records",
  ],

  // Folders
  [
    "file-types",
    ["GET /v1/file/file-types"],
    "folders",
    "gives a space its eleven roots, of which that of the projects takes nothing else",
  ],
  [
    "folder-infos",
    [
      "POST /v1/file/folder-infos",
      "GET /v1/file/folder-infos/{id}",
      "PATCH /v1/file/folder-infos/{id}",
      "DELETE /v1/file/folder-infos/{id}",
    ],
    "file-records",
    "makes, gives, renames and deletes a folder, and the tree follows",
  ],
  [
    "folder-infos/actions/tree",
    ["GET /v1/file/folder-infos/actions/tree"],
    "file-records",
    "makes, gives, renames and deletes a folder, and the tree follows",
  ],
  [
    "file-folder-infos",
    ["GET /v1/file/file-folder-infos"],
    "file-records",
    "deletes files and folders by their ids, and no others",
  ],

  // Shares
  [
    "shares",
    ["POST /v1/file/shares", "DELETE /v1/file/shares/{id}"],
    "shares",
    "ends at revocation, with its addresses and a download under way",
  ],
  [
    "shares",
    ["GET /v1/file/shares"],
    "shares",
    "closes while its subject is in the trash, and goes when that is purged",
  ],
  [
    "shares/actions/fid",
    ["GET /v1/file/shares/actions/fid"],
    "shares",
    "ends at revocation, with its addresses and a download under way",
  ],

  // KML
  [
    "kml-infos",
    ["GET /v1/survey/kml-infos"],
    "project-map",
    "offers the KML files of the space as overlays, and no others",
  ],
  [
    "kml-infos/actions/choose",
    ["POST /v1/survey/kml-infos/actions/choose"],
    "project-map",
    "offers the KML files of the space as overlays, and no others",
  ],

  // Map and export
  [
    "files/point/{id}/list",
    ["GET /v1/survey/files/point/{id}/list"],
    "project-map",
    "lists a file's points, and gives one",
  ],
  [
    "files/actions/mapinfoMultiple",
    ["POST /v1/survey/files/actions/mapinfoMultiple"],
    "project-map",
    "gives the layers and dates of projects and files, within one space",
  ],
  [
    "file/{id}/point/{id}",
    ["GET /v1/survey/file/{id}/point/{featureId}"],
    "project-map",
    "lists a file's points, and gives one",
  ],
  [
    "files/actions/projects-time",
    ["POST /v1/survey/files/actions/projects-time"],
    "project-map",
    "gives the layers and dates of projects and files, within one space",
  ],
  [
    "files/actions/export",
    ["POST /v1/file/files/actions/export"],
    "imports",
    "records an export's versions, and gives it a name that a file can have",
  ],
  [
    "other-export",
    ["POST /v1/survey/other-export"],
    "review",
    "leaves rejected points out of an export unless asked, and lists them to be shot again",
  ],

  // Photo tasks
  ["task/list", ["GET /v1/survey/vrtk/task/list"], "photos", "is listed by the day it was taken"],
  [
    "getImageUrl",
    ["GET /v1/survey/vrtk/getImageUrl"],
    "photos",
    "serves the photos as they came, and thumbnails from its data",
  ],
  ["delete", ["POST /v1/survey/vrtk/delete"], "photos", "goes to the trash"],
  [
    "rebuild",
    ["POST /v1/survey/vrtk/rebuild"],
    "rebuild",
    "gives the task and its cloud new versions, and does not grow surer by being repeated",
  ],
  [
    "image/point/query",
    ["GET /v1/survey/vrtk/image/point/query"],
    "photos",
    "keeps a point once, knows when its poses have changed, and deletes it",
  ],
  ["time", ["GET /v1/survey/vrtk/time"], "photos", "is listed by the day it was taken"],
  [
    "download/{id}",
    ["POST /v1/survey/vrtk/download/{id}"],
    "photos",
    "downloads as a zip that makes the same task again",
  ],
  ["import/dat", ["POST /v1/survey/vrtk/import/dat"], "photos", "are stored without a word, and offered as sources"],

  // Images
  [
    "image/actions/load-model",
    ["POST /v1/survey/image/actions/load-model"],
    "rebuild",
    "gives the task and its cloud new versions, and does not grow surer by being repeated",
  ],
  ["transf-coord", ["POST /v1/survey/transf-coord"], "http", "searches the catalogue and converts coordinates"],
  [
    "image/point",
    ["POST /v1/survey/image/point", "DELETE /v1/survey/image/point"],
    "photos",
    "keeps a point once, knows when its poses have changed, and deletes it",
  ],
  [
    "extract-altitude",
    ["POST /v1/survey/image/extract-altitude"],
    "photos",
    "measures in the project's grid, from two marks or from one and a surface",
  ],

  // Formats
  ["format/format", ["POST /v1/survey/format/format"], "http", "saves a custom format under a name of its own"],
  ["format/formats", ["GET /v1/survey/format/formats"], "http", "saves a custom format under a name of its own"],
  [
    "format/formats/{id}",
    ["DELETE /v1/survey/format/formats/{id}"],
    "http",
    "saves a custom format under a name of its own",
  ],

  // Roads
  [
    "roads",
    ["POST /v1/survey/roads", "GET /v1/survey/roads"],
    "roads",
    "says where a road is used, however it would be lost",
  ],
  [
    "roads/actons/{id}",
    ["GET /v1/survey/roads/actons/{id}", "PUT /v1/survey/roads/actons/{id}"],
    "roads",
    "shows a saved, uploaded or restored version in every project, and refuses one made on an old version",
  ],
  [
    "roads/actons/{id}",
    ["PATCH /v1/survey/roads/actons/{id}"],
    "roads",
    "keeps a road in folder 07, counts its projects, and knows a taken name in any letter case",
  ],
  [
    "roads/actons/{id}",
    ["DELETE /v1/survey/roads/actons/{id}"],
    "roads",
    "says where a road is used, however it would be lost",
  ],
  [
    "download/{id}",
    ["POST /v1/survey/roads/download/{id}"],
    "roads",
    "brings a road and a surface back from a backup, and stakes the one on the other",
  ],
  [
    "road/actions/bind",
    ["POST /v1/survey/road/actions/bind"],
    "roads",
    "keeps a road in folder 07, counts its projects, and knows a taken name in any letter case",
  ],
  [
    "count",
    ["GET /v1/survey/roads/count"],
    "roads",
    "keeps a road in folder 07, counts its projects, and knows a taken name in any letter case",
  ],
  [
    "roads/actions/judge-use-count-name",
    ["GET /v1/survey/roads/actions/judge-use-count-name"],
    "roads",
    "keeps a road in folder 07, counts its projects, and knows a taken name in any letter case",
  ],

  // Orders
  [
    "product-groups/actions/product-code",
    ["GET /v1/sale/product-groups/actions/product-code"],
    "orders",
    "prices an order itself, refuses one that was shown another price, and keeps the price of one that is placed",
  ],
  [
    "orders",
    ["POST /v1/sale/orders"],
    "orders",
    "prices an order itself, refuses one that was shown another price, and keeps the price of one that is placed",
  ],
  [
    "orders/actions/pay",
    ["POST /v1/sale/orders/actions/pay"],
    "orders-stripe",
    "opens one session at its own price and addresses, and is paid by a signed, recent webhook alone",
  ],
  [
    "orders/actions/order-no",
    ["GET /v1/sale/orders/actions/order-no"],
    "orders",
    "prices an order itself, refuses one that was shown another price, and keeps the price of one that is placed",
  ],

  // Engineering
  [
    "engineering-layer/code-v1-type",
    [
      "GET /v1/survey/engineering-layer/code-v1-type",
      "PUT /v1/survey/engineering-layer/code-v1-type",
      "DELETE /v1/survey/engineering-layer/code-v1-type",
    ],
    "engineering",
    "takes a code out of a layer's set, whose points then count as unknown",
  ],
  [
    "engineering-layer/column",
    [
      "GET /v1/survey/engineering-layer/column",
      "POST /v1/survey/engineering-layer/column",
      "DELETE /v1/survey/engineering-layer/column",
    ],
    "engineering",
    "lists a layer's columns in order, and drops one",
  ],
  [
    "engineering-layer/column",
    ["PATCH /v1/survey/engineering-layer/column"],
    "editing",
    "lists, adds, changes and deletes spots, lines and areas by script",
  ],
  [
    "engineering-spots",
    ["GET /v1/survey/engineering-spots", "POST /v1/survey/engineering-spots", "PATCH /v1/survey/engineering-spots"],
    "editing",
    "lists, adds, changes and deletes spots, lines and areas by script",
  ],
  [
    "engineering-lines",
    ["GET /v1/survey/engineering-lines", "POST /v1/survey/engineering-lines", "PATCH /v1/survey/engineering-lines"],
    "engineering",
    "lists and changes lines and areas, each apart from the other kinds",
  ],
  [
    "engineering-areas",
    ["GET /v1/survey/engineering-areas", "POST /v1/survey/engineering-areas", "PATCH /v1/survey/engineering-areas"],
    "engineering",
    "lists and changes lines and areas, each apart from the other kinds",
  ],

  // Simulation, region and dictionary
  [
    "position/save",
    ["POST /v1/sim/position/save"],
    "crews-positions",
    "saves one position or a batch, and keeps them through a restart",
  ],
  [
    "customers/actions/change-current-region",
    ["POST /v1/user-management/customers/actions/change-current-region"],
    "brands",
    "lists the regions, confirms only its own prefix, and names its region in its links",
  ],
  [
    "dict-datas/actions/select",
    ["GET /v1/config/dict-datas/actions/select"],
    "brands",
    "lists the regions, confirms only its own prefix, and names its region in its links",
  ],
];
