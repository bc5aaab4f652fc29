import { rmSync } from "node:fs";
import { createAuth } from "#server/accounts/auth.ts";
import { createUser } from "#server/accounts/users.ts";
import { type RunningServer, type ServerOptions, startServer } from "#server/main.ts";
import { Client } from "./client.ts";
import { temporaryFolder } from "./server-process.ts";

/** A server in this process, on a temporary folder, with its administrator signed in as `admin`. */
export class TestServer {
  readonly data = temporaryFolder();
  readonly admin = new Client("");
  running: RunningServer;

  static async start(options: ServerOptions = {}): Promise<TestServer> {
    const server = new TestServer();
    await server.restart(options);
    await server.admin.createAdministrator(server.running.setupUrl);
    return server;
  }

  async restart(options: ServerOptions = {}): Promise<void> {
    await this.running?.close();
    this.running = await startServer({ port: 0, data: this.data, environment: {}, ...options });
    this.admin.url = this.running.url;
  }

  async addUser(name: string): Promise<Client> {
    const { platform, url } = this.running;
    const account = { name, email: `${name}@example.test`, password: "another horse 2" };
    await createUser(createAuth(platform), platform.transact, { ...account, administrator: false });
    return new Client(url).signIn(account);
  }

  async remove(): Promise<void> {
    await this.running.close();
    rmSync(this.data, { recursive: true });
  }
}
