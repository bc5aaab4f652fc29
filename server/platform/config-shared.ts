import { z } from "zod";
import { StartupError } from "./startup-error.ts";

export const SHARED_VARIABLES = {
  DATABASE_URL: z
    .string()
    .regex(/^postgres(?:ql)?:\/\/\S+$/, "expected a postgres:// address")
    .optional(),
  S3_BUCKET: z.string().optional(),
  S3_ENDPOINT: z.url({ protocol: /^https?$/, error: "expected an http or https address" }).optional(),
  S3_REGION: z.string().default("us-east-1"),
  S3_ACCESS_KEY_ID: z.string().optional(),
  S3_SECRET_ACCESS_KEY: z.string().optional(),
  S3_PREFIX: z
    .string()
    .regex(/^(?:[\w.-]+\/)+$/, "expected folders that end in a slash, such as survey/")
    .optional(),
  S3_ADDRESSING: z.enum(["path", "host"]).default("path"),
};

export interface BucketConfig {
  name: string;
  /** Left out: Amazon's. */
  endpoint?: string;
  region: string;
  accessKeyId: string;
  secretAccessKey: string;
  prefix: string;
  isInPath: boolean;
}

/** What several machines have in common. */
export interface SharedConfig {
  databaseUrl: string;
  bucket: BucketConfig;
}

const NEEDED = ["DATABASE_URL", "S3_BUCKET", "S3_ACCESS_KEY_ID", "S3_SECRET_ACCESS_KEY"] as const;

/** Null for an embedded installation. */
export function sharedConfig(
  set: z.output<z.ZodObject<typeof SHARED_VARIABLES>> & { JOB_CONCURRENCY: number },
): SharedConfig | null {
  const missing = NEEDED.filter((name) => !set[name]);
  if (missing.length === NEEDED.length) {
    if (set.JOB_CONCURRENCY > 0) return null;
    throw new StartupError(
      "The configuration is not valid:\n  JOB_CONCURRENCY: 0 needs DATABASE_URL and workers, or no job would run",
    );
  }
  if (missing.length > 0)
    throw new StartupError(
      `The configuration is not valid:\n  ${missing.join(", ")}: required, since PostgreSQL and S3 are set together`,
    );
  return {
    databaseUrl: set.DATABASE_URL!,
    bucket: {
      name: set.S3_BUCKET!,
      endpoint: set.S3_ENDPOINT,
      region: set.S3_REGION,
      accessKeyId: set.S3_ACCESS_KEY_ID!,
      secretAccessKey: set.S3_SECRET_ACCESS_KEY!,
      prefix: set.S3_PREFIX ?? "",
      isInPath: set.S3_ADDRESSING === "path",
    },
  };
}
