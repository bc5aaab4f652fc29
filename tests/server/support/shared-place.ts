import { randomUUID } from "node:crypto";
import { inject } from "vitest";

const services: Record<string, string> | undefined = inject("services");

/** Whether this run is on PostgreSQL and S3. */
export const IS_SHARED = services !== undefined;

/** Runs a statement outside any installation's database, and counts its rows. */
export async function administer(statement: string): Promise<number> {
  const client = new (await import("pg")).Client(services.DATABASE_URL);
  await client.connect();
  return (await client.query(statement).finally(() => client.end())).rowCount;
}

/** The settings for an empty database and a place in the bucket. For an embedded installation, none. */
export async function newPlace(): Promise<Record<string, string>> {
  if (!services) return {};
  const name = `test_${randomUUID().replaceAll("-", "")}`;
  await administer(`create database ${name}`);
  return { ...services, DATABASE_URL: services.DATABASE_URL.replace(/postgres$/, name), S3_PREFIX: `${name}/` };
}
