import assert from "node:assert/strict";
import type { EndpointReply } from "#core/contract/endpoints.ts";
import type { Client } from "#tests/server/support/client.ts";
import type { Step } from "./workload.ts";

const CHUNK_BYTES = 2 ** 18;

/** One file on its way to the server. */
export class Transfer {
  committed?: EndpointReply<"commitUpload">;
  #upload?: EndpointReply<"initUpload">;
  #acknowledgedBytes = 0;

  constructor(
    private readonly client: Client,
    private readonly folderId: string,
    readonly name: string,
    /** Made again at each use, since a long run sends more than is worth holding. */
    private readonly content: () => Buffer,
  ) {}

  async #offset(): Promise<number> {
    const reply = await this.client.fetch(this.#upload.uploadUrl, {
      method: "HEAD",
      headers: { "Tus-Resumable": "1.0.0" },
    });
    assert.equal(reply.status, 200, `The upload of ${this.name} is gone`);
    return Number(reply.headers.get("Upload-Offset"));
  }

  async finish(step: Step): Promise<void> {
    if (this.committed) return;
    const { client, folderId, name } = this;
    const bytes = this.content();
    const start = this.#upload ? await this.#offset() : 0;
    this.#upload ??= await step("reserve", () =>
      client.call("initUpload", { body: { folderId, name, size: bytes.length } }),
    );
    const { uploadId, uploadUrl } = this.#upload;
    for (let at = start; at < bytes.length; at += CHUNK_BYTES) {
      const chunk = bytes.subarray(at, at + CHUNK_BYTES);
      const reply = await step("chunk", () => client.sendChunk(uploadUrl, at, chunk));
      if (reply.status !== 204) throw new Error(`chunk: ${reply.status} ${await reply.text()}`);
      this.#acknowledgedBytes = at + chunk.length;
    }
    this.committed = await step("commit", () => client.call("commitUpload", { body: { uploadId } }));
  }

  /** Resolves to whether the file is there. */
  async check(): Promise<boolean> {
    const { client, folderId, name } = this;
    const { items } = await client.call("listEntries", { query: { folderId, search: name } });
    const files = items.filter((entry) => entry.name === name);
    if (files.length === 0) {
      assert(!this.committed, `${name} was acknowledged, and is lost`);
      if (this.#upload)
        assert((await this.#offset()) >= this.#acknowledgedBytes, `${name} has lost acknowledged chunks`);
      return false;
    }
    const versions = (await client.call("listFileVersions", { params: { id: files[0].id } })).items;
    assert.deepEqual([files.length, versions.length], [1, 1], `${name} is there twice`);
    assert(this.content().equals(await client.download("file-version", versions[0].id)), `${name} has other bytes`);
    return true;
  }
}
