import type { EndpointInput } from "#core/contract/endpoints.ts";
import type { Layer } from "#core/contract/schemas/layers.ts";
import { call } from "#src/api/client.ts";
import { saveAddress } from "#src/api/download.ts";
import { isVisiting } from "#src/api/visit.ts";
import { attempt, useReply } from "./server-data.ts";

/** The link that this page is. In the workspace it stays pending. */
export const useVisit = () => useReply("getVisit", isVisiting() ? {} : null);

export function downloadShared(body: EndpointInput<"getSharedUrl">["body"]): void {
  attempt(call("getSharedUrl", { body }).then(saveAddress));
}

export const downloadPoints = ({ version }: Layer): void => downloadShared({ kind: "points", id: version.id });
