import { readFileSync } from "node:fs";
import { sampleRoad } from "#core/survey/sample-road.ts";
import { squareAround, walk } from "#tests/core/survey/crews/support.ts";
import { Client } from "./client.ts";
import { addDevice } from "./crews.ts";
import { editing, spot } from "./editing.ts";
import { flightIn } from "./photos.ts";
import { addPlan, orderByTransfer, SETTINGS } from "./shop.ts";
import { POINTS } from "./site.ts";
import { PYRAMID_XML } from "./terrain.ts";

export const COLLEAGUE = { name: "Colleague", email: "colleague@example.test", password: "another horse 2" };

const fixture = (path: string) => readFileSync(`tests/fixtures/${path}`);

const ROOF = `v 528400.001 3375600.002 20.003
v 528410.004 3375600.005 20.006
v 528410.007 3375608.008 23.009
f 1 2 3
`;

async function addLayers(client: Client, projectId: string): Promise<void> {
  const files = {
    "points.csv": POINTS,
    "pile.xml": PYRAMID_XML,
    "scan.las": fixture("terrain/plane-1.4.las"),
    "dem.tif": fixture("terrain/heights.tif"),
    "roof.obj": ROOF,
  };
  for (const [name, content] of Object.entries(files)) {
    const read = await client.importFile(projectId, name, content);
    // The two made-up sites lie 18 km apart, which may be asked about.
    const { status } = read.status === "asking" ? await client.runImport(read.id, { settings: {} }) : read;
    if (status !== "done") throw new Error(`The import of ${name} is ${status}`);
  }
  await client.call("createRoad", { body: { spaceId: client.spaceId, projectId, ...sampleRoad("en-US") } });
  await flightIn(client, projectId);

  const points = (await client.layers(projectId)).find(({ name }) => name === "points");
  const edited = await client.call("editLayer", editing(points, spot(4, "New"), { id: 3, feature: null }));
  const shift = { kind: "shift", north: 0.5, east: -0.25, height: 1, featureIds: null, ranges: [[1, 2]] };
  await client.call("setSteps", {
    params: edited,
    body: { baseVersionId: edited.version.id, steps: [shift as never] },
  });
}

/**
 * Fills a new installation with something of every kind, for a fixture that later releases must open. Add to it as
 * the product grows. Resolves to what was not known beforehand.
 */
export async function fillOffice(owner: Client) {
  await owner.call("setSignInOptions", { body: { signUp: true } });
  const colleague = new Client(owner.url);
  await colleague.call("signUp", { body: { ...COLLEAGUE, redirect: "/" } });
  await colleague.signIn(COLLEAGUE);

  await owner.call("setSaleSettings", { body: SETTINGS });
  const { id: spaceId } = await owner.call("createGroup", { body: { name: "Office" } });
  owner.spaceId = spaceId;
  const orderNo = await orderByTransfer(owner, await addPlan(owner, { quotaBytes: 5_000_000_000 }));
  await owner.call("confirmTransfer", { body: { orderNo } });
  const { code } = await owner.call("createInvitation", { body: { groupId: spaceId, role: "editor" } });
  await colleague.call("joinGroup", { body: { code } });

  const project = await owner.createProject("Quarry", 4547);
  await addLayers(owner, project.id);
  const layers = { ids: (await owner.layers(project.id)).map(({ id }) => id), frozen: false };
  const share = await owner.call("createShare", {
    body: { kind: "project", subjectId: project.id, rights: "view", layers },
  });

  await owner.call("createWarning", {
    body: { spaceId, name: "Site", condition: { kind: "leave", fence: squareAround() } },
  });
  const rover = await addDevice(owner);
  const trackStart = Date.now() - 60_000;
  await rover.report(walk([80, 90, 110, 120], trackStart));
  return { shareUrl: new URL(share.url, owner.url).pathname, deviceToken: rover.token, orderNo, trackStart };
}
