import type { z } from "zod";
import { accountEndpoints } from "./endpoints/accounts.ts";
import { archiveEndpoints } from "./endpoints/archives.ts";
import { basemapEndpoints } from "./endpoints/basemaps.ts";
import { engineeringEndpoints } from "./endpoints/engineering.ts";
import { fileEndpoints } from "./endpoints/files.ts";
import { folderEndpoints } from "./endpoints/folders.ts";
import { groupEndpoints } from "./endpoints/groups.ts";
import { importEndpoints } from "./endpoints/imports.ts";
import { layerEndpoints } from "./endpoints/layers.ts";
import { photoTaskEndpoints } from "./endpoints/photo-tasks.ts";
import { photoEndpoints } from "./endpoints/photos.ts";
import { projectMapEndpoints } from "./endpoints/project-map.ts";
import { projectEndpoints } from "./endpoints/projects.ts";
import { reviewEndpoints } from "./endpoints/review.ts";
import { roadEndpoints } from "./endpoints/roads.ts";
import { shareEndpoints } from "./endpoints/shares.ts";
import { systemEndpoints } from "./endpoints/systems.ts";
import { terrainEndpoints } from "./endpoints/terrain.ts";
import { userEndpoints } from "./endpoints/users.ts";
import { brandEndpoints } from "./endpoints/brands.ts";
import { crewEndpoints } from "./endpoints/crews.ts";
import { orderEndpoints } from "./endpoints/orders.ts";
import { publicPageEndpoints } from "./endpoints/public-pages.ts";

/** The server's routes, `/openapi.json` and the client's typed calls all come from this table. */
export const ENDPOINTS = {
  ...accountEndpoints,
  ...projectEndpoints,
  ...fileEndpoints,
  ...folderEndpoints,
  ...importEndpoints,
  ...layerEndpoints,
  ...engineeringEndpoints,
  ...systemEndpoints,
  ...archiveEndpoints,
  ...shareEndpoints,
  ...groupEndpoints,
  ...userEndpoints,
  ...basemapEndpoints,
  ...projectMapEndpoints,
  ...photoEndpoints,
  ...reviewEndpoints,
  ...roadEndpoints,
  ...terrainEndpoints,
  ...photoTaskEndpoints,
  ...publicPageEndpoints,
  ...orderEndpoints,
  ...crewEndpoints,
  ...brandEndpoints,
};

type Endpoints = typeof ENDPOINTS;
export type EndpointKey = keyof Endpoints;
type Part = "params" | "query" | "body";

/** What a caller passes: only the parts that the endpoint has. */
export type EndpointInput<Key extends EndpointKey> = {
  [Name in keyof Endpoints[Key] & Part]: z.input<Endpoints[Key][Name]>;
};

/** The same after validation, with defaults filled in. */
export type ValidInput<Key extends EndpointKey> = {
  [Name in keyof Endpoints[Key] & Part]: z.output<Endpoints[Key][Name]>;
};

export type EndpointReply<Key extends EndpointKey> = z.output<Endpoints[Key]["reply"]>;
