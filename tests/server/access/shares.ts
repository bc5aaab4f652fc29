import { Client } from "#tests/server/support/client.ts";
import { createFolder, tokenOf, visitorOf } from "#tests/server/support/shares.ts";
import { type Area, of, type Outcomes } from "./rules.ts";
import { CALLERS } from "./world.ts";

/** Without the link, not even the owner's token opens it. */
const linkOnly = Object.fromEntries(
  CALLERS.map((caller) => [caller, caller === "visitor" ? "ok" : "shareGone"]),
) as Outcomes;

export const shares: Area = async ({ owner, visitor, spaceId, project, layer }) => {
  const folder = await createFolder(owner, "Plans");
  const body = { kind: "folder", subjectId: folder.id, rights: "download" } as const;
  const open = await owner.call("createShare", { body });
  const locked = await owner.call("createShare", { body: { ...body, password: "plumb bob" } });
  return {
    createShare: ["editor", { body }],
    listShares: ["editor", { query: { spaceId } }],
    listSharesOf: ["editor", { query: { fid: project.id } }],
    revokeShare: ["editor", async () => of(await owner.call("createShare", { body }))],
    unlockShare: ["everyone", { body: { token: tokenOf(locked), password: "plumb bob" } }],
    getVisit: [linkOnly],
    getSharedProject: [linkOnly],
    listSharedLayers: [linkOnly],
    getSharedLayerContent: [linkOnly, of(layer.version)],
    listSharedEntries: [
      linkOnly,
      (client) => ({ ...of(folder), as: client === visitor ? visitorOf(open, owner) : client }),
    ],
    findSharedPhoto: [linkOnly, { params: { id: layer.version.id }, query: { cell: "pole.jpg" } }],
    getSharedUrl: [linkOnly, { body: { kind: "points", id: layer.version.id } }],
    // The stranger is given the link here, which with an account is all that it takes.
    saveSharedCopy: [
      { ...linkOnly, anonymous: "notSignedIn", visitor: "notSignedIn", stranger: "ok" },
      (client, caller) => ({
        as:
          caller === "stranger"
            ? Object.assign(new Client(client.url), client, { shareKey: visitor.shareKey })
            : client,
      }),
    ],
  };
};
