import type { Route } from "#core/contract/endpoint.ts";
import { type EndpointKey, ENDPOINTS } from "#core/contract/endpoints.ts";

/** A build replaces this module with its value (scripts/inline-routes.ts), which leaves zod and the schemas out. */
export const ROUTES: Record<EndpointKey, Route> = ENDPOINTS;
