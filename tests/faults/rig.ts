import { Client } from "#tests/server/support/client.ts";
import { fakeStripe } from "#tests/server/support/fake-stripe.ts";
import { spawnServer } from "#tests/server/support/server-process.ts";
import { addPlan, SETTINGS } from "#tests/server/support/shop.ts";
import { audit } from "./audit.ts";
import { startEdits } from "./edits.ts";
import { startImports } from "./imports.ts";
import { startPayments } from "./payments.ts";
import { seeded } from "./seeded.ts";
import { startUploads } from "./uploads.ts";
import { type Office, unwatched, type Workload } from "./workload.ts";

const WORKLOADS = {
  upload: startUploads,
  import: startImports,
  edit: startEdits,
  transfer: startPayments("transfer"),
  stripe: startPayments("stripe"),
};

export type Workloads = Map<string, Workload>;

/** The built server on one data folder, through all its lives, with an office that works on it. */
export class Rig implements Office {
  readonly client = new Client("");
  plan: Office["plan"];
  stripe: Office["stripe"];
  hasBeenFull = false;
  server?: Awaited<ReturnType<typeof spawnServer>>;
  readonly #hashed = new Set<string>();
  readonly #everything: Workload[] = [];

  constructor(readonly data: string) {}

  async setUp(): Promise<void> {
    this.stripe = await fakeStripe();
    await this.start();
    await this.client.createAdministrator(this.server.setupUrl);
    await this.client.call("setSaleSettings", { body: { ...SETTINGS, free: { quotaBytes: null, memberLimit: 2 } } });
    this.plan = await addPlan(this.client, { quotaBytes: null });
  }

  async start(): Promise<void> {
    const environment = { ...this.stripe.environment, PUBLIC_URL: "https://survey.example.test" };
    this.server = await spawnServer({ data: this.data, environment });
    this.client.url = this.server.url;
  }

  async kill(): Promise<void> {
    await this.server?.stop("SIGKILL");
  }

  async startWorkloads(seed: string): Promise<Workloads> {
    const workloads: Workloads = new Map();
    for (const [name, start] of Object.entries(WORKLOADS))
      workloads.set(name, await start(this, seeded(`${seed} ${name}`)));
    this.#everything.push(...workloads.values());
    return workloads;
  }

  async check(workloads: Workloads): Promise<void> {
    await audit(this.data, this.#hashed);
    await Promise.all([...workloads.values()].map((workload) => workload.check()));
  }

  /** Checks what a fault has left, finishes what it cut off, and checks that nothing was thereby done twice. */
  async recover(workloads: Workloads): Promise<void> {
    await this.check(workloads);
    await Promise.all([...workloads.values()].map((workload) => workload.advance(unwatched)));
    await this.check(workloads);
  }

  /** A later fault must not have harmed earlier work. */
  async checkEverything(): Promise<void> {
    await audit(this.data);
    for (const workload of this.#everything) await workload.check();
  }

  async close(): Promise<void> {
    await this.kill();
    this.stripe?.close();
  }
}
