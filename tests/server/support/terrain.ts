import { stored } from "#tests/core/survey/bulk/support.ts";
import { type Client, until } from "./client.ts";

/** The run, once its job has ended. */
export async function terrainRun(client: Client, body) {
  const { id } = await client.call("startTerrainRun", { body });
  return until(async () => {
    const run = await client.call("getTerrainRun", { params: { id } });
    return !["queued", "running"].includes(run.job.status) && run;
  });
}

/** In EPSG:4547, 20 by 20 at a height of 10, and 6 high. */
export const PYRAMID_XML = `<LandXML><Units><Metric linearUnit="meter"/></Units><Surfaces><Surface name="Pile"><Definition surfType="TIN"><Pnts>
<P id="1">3362400 541200 10</P><P id="2">3362400 541220 10</P><P id="3">3362420 541220 10</P><P id="4">3362420 541200 10</P>
<P id="5">3362410 541210 16</P></Pnts><Faces><F>1 2 5</F><F>2 3 5</F><F>3 4 5</F><F>4 1 5</F></Faces></Definition></Surface></Surfaces></LandXML>`;

export async function surfaceIn(client: Client, projectId: string) {
  await client.importFile(projectId, "pile.xml", PYRAMID_XML);
  return (await client.layers(projectId)).find(({ kind }) => kind === "surface");
}

export async function partUrlsOf(client: Client, { id }: { id: string }) {
  return (await client.call(client.shareKey ? "getSharedLayerContent" : "getLayerContent", { params: { id } }))
    .partUrls;
}

/** As the browser reads it: the manifest whole, and the data by ranges. */
export async function packOf(client: Client, version: { id: string }) {
  const { manifest, data } = await partUrlsOf(client, version);
  async function read([start, length]: number[]) {
    const response = await fetch(client.url + data, { headers: { Range: `bytes=${start}-${start + length - 1}` } });
    if (response.status !== 206) throw new Error(`A range got status ${response.status}`);
    return new Uint8Array(await response.arrayBuffer());
  }
  return { manifest: stored(await client.bytesAt(manifest)), read };
}
