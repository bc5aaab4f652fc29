import type { z } from "zod";
import { accountEndpoints } from "./endpoints/accounts.ts";
import { fileEndpoints } from "./endpoints/files.ts";
import { importEndpoints } from "./endpoints/imports.ts";
import { layerEndpoints } from "./endpoints/layers.ts";
import { projectEndpoints } from "./endpoints/projects.ts";
import { systemEndpoints } from "./endpoints/systems.ts";

/** The server's routes, `/openapi.json` and the client's typed calls all come from this table. */
export const ENDPOINTS = {
  ...accountEndpoints,
  ...projectEndpoints,
  ...fileEndpoints,
  ...importEndpoints,
  ...layerEndpoints,
  ...systemEndpoints,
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
