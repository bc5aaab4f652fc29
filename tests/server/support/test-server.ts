import { existsSync, rmSync } from "node:fs";
import { createAuth } from "#server/accounts/auth.ts";
import { hashPassword, insertUser } from "#server/accounts/users.ts";
import { type RunningServer, type ServerOptions, startServer } from "#server/main.ts";
import { readConfig } from "#server/platform/config.ts";
import { databaseFileIn } from "#server/platform/data-folder.ts";
import { restore } from "#server/platform/keeping/restore.ts";
import "./remember-hashes.ts";
import { Client } from "./client.ts";
import { temporaryFolder } from "./server-process.ts";
import { IS_SHARED, newPlace } from "./shared-place.ts";

let usersHash: Promise<string> | undefined;

/** A server in this process, on a temporary folder, with its administrator signed in as `admin`. */
export class TestServer {
  readonly data = temporaryFolder();
  readonly admin = new Client("");
  running: RunningServer;
  /** The settings that say where its data is, beside the folder. */
  place: Record<string, string>;

  static async start(options: ServerOptions = {}): Promise<TestServer> {
    const server = new TestServer();
    await server.restart(options);
    await server.admin.createAdministrator(server.running.setupUrl);
    return server;
  }

  async restart(options: ServerOptions = {}): Promise<void> {
    await this.running?.close();
    if (!this.place) {
      this.place = await newPlace();
      // Data that an earlier release wrote is moved first, as its operator would.
      if (IS_SHARED && existsSync(databaseFileIn(this.data)))
        await restore(readConfig(this.place, { data: this.data }), this.data);
    }
    const environment = { ...this.place, ...options.environment };
    this.running = await startServer({ port: 0, data: this.data, ...options, environment });
    this.admin.url = this.running.url;
  }

  async addUser(name: string): Promise<Client> {
    const { platform, url } = this.running;
    const account = { name, email: `${name}@example.test`, password: "another horse 2" };
    const hash = await (usersHash ??= hashPassword(createAuth(platform), account.password));
    await platform.transact((tx) => insertUser(tx, { ...account, administrator: false }, hash));
    return new Client(url).signIn(account);
  }

  async remove(): Promise<void> {
    await this.running.close();
    rmSync(this.data, { recursive: true });
  }
}
