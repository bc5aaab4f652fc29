import type { Http } from "./route.ts";

/** Empty if there is none. The client sends it with no scheme. */
export const tokenOf = (http: Http) => (http.req.header("Authorization") ?? "").replace(/^Bearer\s+/i, "");
