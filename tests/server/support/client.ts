import { setTimeout as delay } from "node:timers/promises";
import { type Endpoint, pathOf } from "#core/contract/endpoint.ts";
import { ENDPOINTS, type EndpointInput, type EndpointKey, type EndpointReply } from "#core/contract/endpoints.ts";
import { SUCCESS_CODE } from "#core/contract/envelope.ts";
import { LIMITS } from "#core/contract/limits.ts";

export const ADMINISTRATOR = { name: "Administrator", email: "admin@example.test", password: "correct horse 1" };

/** Calls until it gives something. */
export async function until<T>(probe: () => Promise<T> | T): Promise<NonNullable<Exclude<T, false>>> {
  // Ever more seldom, since asking takes the processor from the work that is awaited.
  for (let pause = 15; ; pause = Math.min(pause * 1.4, 150)) {
    const result = await probe();
    if (result) return result as never;
    await delay(pause);
  }
}

/** One user's way to a server, as a script would take it. It needs no test runner. */
export class Client {
  token = "";
  userId = "";
  spaceId = "";
  cookie = "";
  shareKey = "";
  language = "en-US";

  constructor(public url: string) {}

  fetch(path: string, { headers, ...init }: Omit<RequestInit, "headers"> & { headers?: Record<string, string> } = {}) {
    const own = {
      Authorization: this.token,
      Cookie: this.cookie,
      "Content-Language": this.language,
      "Share-Key": this.shareKey,
    };
    return fetch(this.url + path, { ...init, headers: { ...own, ...headers } });
  }

  /** The status and the envelope, whatever they are. */
  async attempt(key: EndpointKey, { params = {}, query = {}, body }: { params?; query?; body? } = {}) {
    const endpoint: Endpoint = ENDPOINTS[key];
    const path = pathOf(endpoint).replaceAll(/\{(\w+)\}/g, (_, name) => params[name]);
    const response = await this.fetch(`${path}?${new URLSearchParams(query)}`, {
      method: endpoint.method,
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(body),
    });
    this.cookie = response.headers.get("Set-Cookie")?.split(";")[0] ?? this.cookie;
    return { status: response.status, ...(await response.json()) };
  }

  /** The envelope's data. It throws on an error, and on a reply that is not as the contract has it. */
  async call<Key extends EndpointKey>(key: Key, input?: EndpointInput<Key>): Promise<EndpointReply<Key>> {
    const { status, code, msg, data } = await this.attempt(key, input);
    if (code !== SUCCESS_CODE) throw new Error(`${key}: ${status} ${code} ${msg}`);
    ENDPOINTS[key].reply.parse(data);
    return data;
  }

  async createAdministrator(setupUrl: string, account = ADMINISTRATOR): Promise<this> {
    const setupToken = new URL(setupUrl).searchParams.get("token");
    return this.arrive(await this.call("createAdministrator", { body: { ...account, setupToken, redirect: "/" } }));
  }

  async signIn({ email, password } = ADMINISTRATOR): Promise<this> {
    return this.arrive(await this.call("signIn", { body: { email, password, redirect: "/" } }));
  }

  private async arrive({ location }: { location: string }): Promise<this> {
    const code = new URL(location, this.url).searchParams.get("sso_code");
    Object.assign(this, await this.call("exchangeCode", { body: { code } }));
    this.spaceId = (await this.call("listSpaces")).items[0].id;
    return this;
  }

  system(epsg: number) {
    return this.call("parseSystem", { body: { definition: `EPSG:${epsg}` } });
  }

  async createProject(name: string, epsg?: number) {
    const system = epsg ? await this.system(epsg) : null;
    return this.call("createProject", { body: { spaceId: this.spaceId, name, system } });
  }

  sendChunk(uploadUrl: string, offset: number, bytes: Uint8Array) {
    const tus = { "Tus-Resumable": "1.0.0", "Upload-Offset": String(offset) };
    const headers = { ...tus, "Content-Type": "application/offset+octet-stream" };
    return this.fetch(uploadUrl, { method: "PATCH", headers, body: bytes as Uint8Array<ArrayBuffer> });
  }

  /** Sends a whole file and stops short of the commit. */
  async send(folderId: string, name: string, content: string | Uint8Array) {
    const bytes = typeof content === "string" ? Buffer.from(content) : content;
    const upload = await this.call("initUpload", { body: { folderId, name, size: bytes.length } });
    for (let at = 0; at < bytes.length; at += LIMITS.uploadChunkBytes) {
      const { status } = await this.sendChunk(upload.uploadUrl, at, bytes.subarray(at, at + LIMITS.uploadChunkBytes));
      if (status !== 204) throw new Error(`The chunk at ${at} got status ${status}`);
    }
    return upload;
  }

  async upload(folderId: string, name: string, content: string | Uint8Array) {
    const { uploadId } = await this.send(folderId, name, content);
    return this.call("commitUpload", { body: { uploadId } });
  }

  /** The import, once it is no longer reading. */
  settled(id: string) {
    return until(async () => {
      const state = await this.call("getImport", { params: { id } });
      return state.status !== "reading" && state;
    });
  }

  async importFile(projectId: string, name: string, content: string | Uint8Array) {
    return this.settled((await this.upload(projectId, name, content)).importId);
  }

  async runImport(id: string, body: EndpointInput<"runImport">["body"]) {
    return this.settled((await this.call("runImport", { params: { id }, body })).id);
  }

  async layers(projectId: string) {
    return (await this.call("listLayers", { query: { projectId } })).items;
  }

  /** The export, once its job has ended. */
  async export(body: EndpointInput<"createExport">["body"]) {
    const { id } = await this.call("createExport", { body });
    return until(async () => {
      const state = await this.call("getExport", { params: { id } });
      return !["queued", "running"].includes(state.job.status) && state;
    });
  }

  /** With no token, as a browser follows a link. */
  async bytesAt(signedUrl: string): Promise<Uint8Array<ArrayBuffer>> {
    const response = await fetch(this.url + signedUrl);
    if (!response.ok) throw new Error(`${response.status} ${await response.text()}`);
    return new Uint8Array(await response.arrayBuffer());
  }

  async download(kind: "file-version" | "export", id: string): Promise<Buffer> {
    return Buffer.from(await this.bytesAt((await this.call("getDownloadUrl", { body: { kind, id } })).url));
  }
}
