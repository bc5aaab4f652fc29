import { availableParallelism } from "node:os";
import { resolve } from "node:path";
import { z } from "zod";
import { brandsFile } from "./brands-file.ts";
import { brandsConfig } from "./config-brands.ts";
import { jsonFile, languageTexts, regionPrefix, signOnAddress } from "./config-values.ts";
import { SALE_VARIABLES, saleConfig } from "./config-sale.ts";
import { SHARED_VARIABLES, sharedConfig } from "./config-shared.ts";
import { LOG_LEVELS } from "./log.ts";
import { StartupError } from "./startup-error.ts";

const MIB = 2 ** 20;
const CLOCK_TIME = String.raw`(?:[01]\d|2[0-3]):[0-5]\d`;

const whole = (min: number, max: number) => z.coerce.number().int().min(min).max(max);
const webAddress = z.url({ protocol: /^https?$/, error: "expected an http or https address" });

const tileAddress = webAddress.regex(
  /^https?:\/\/[\w.:-]+\/(?=.*\{z\})(?=.*\{x\})(?=.*\{y\})/,
  "expected one host, then {z}, {x} and {y}",
);

const timeZone = z.string().refine((name) => {
  try {
    return Boolean(new Intl.DateTimeFormat("en", { timeZone: name }));
  } catch {
    return false;
  }
}, "expected a time zone such as Asia/Shanghai");

const variables = z
  .object({
    PORT: whole(0, 65_535).default(8080),
    HOST: z.string().default("127.0.0.1"),
    DATA_DIR: z.string().default("data"),
    PUBLIC_URL: webAddress.regex(/^https?:\/\/[^/?#]+\/?$/, "expected an address without a path").optional(),
    TRUSTED_PROXIES: whole(0, 8).default(0),
    SMTP_URL: z.url({ protocol: /^smtps?$/, hostname: /./, error: "expected an smtp or smtps address" }).optional(),
    SMTP_FROM: z.email({ error: "expected an e-mail address" }).optional(),
    REGION_PREFIX: regionPrefix.default(""),
    LOCATION_CENTER_CODE: z.string().default("GLOBAL"),
    CLIENT_ID: z.string().default("cloud-survey"),
    SSO_URL: signOnAddress.default("/sign-in"),
    BRANDS_FILE: brandsFile.optional(),
    STREET_MAP: z.enum(["on", "off"]).default("on"),
    STREET_MAP_TILES: tileAddress.default("https://tile.openstreetmap.org/{z}/{x}/{y}.png"),
    STREET_MAP_ATTRIBUTION: z.string().default("© OpenStreetMap contributors"),
    STREET_MAP_MAX_ZOOM: whole(0, 24).default(19),
    LANGUAGE_TEXTS_FILE: jsonFile.pipe(languageTexts).default({}),
    DEFAULT_QUOTA_MB: whole(0, 2 ** 32).optional(),
    UPLOAD_WINDOW: z
      .string()
      .regex(new RegExp(`^(${CLOCK_TIME})-(?!\\1)${CLOCK_TIME}$`), "expected two different times, such as 08:00-20:00")
      .optional(),
    UPLOAD_WINDOW_TIME_ZONE: timeZone.optional(),
    SUPPORT_PHONE: z.string().default(""),
    JOB_CONCURRENCY: whole(0, 64).default(2),
    JOB_MEMORY_MB: whole(64, 2 ** 20).default(2048),
    JOB_TIMEOUT_SECONDS: z.coerce.number().positive().max(604_800).default(1800),
    LOG_LEVEL: z.enum(LOG_LEVELS).optional(),
    PAGES_DIR: z.string().optional(),
    ...SALE_VARIABLES,
    ...SHARED_VARIABLES,
    PATH: z.string().default(""),
    COLMAP_PATH: z.string().optional(),
    COLMAP_THREADS: whole(1, 256).default(Math.min(availableParallelism(), 4)),
    REBUILD_TIMEOUT_SECONDS: z.coerce.number().positive().max(604_800).default(43_200),
  })
  .refine((set) => !set.UPLOAD_WINDOW || set.SUPPORT_PHONE, {
    path: ["SUPPORT_PHONE"],
    error: "required with UPLOAD_WINDOW, because the refusal gives it",
  })
  .refine((set) => !set.SMTP_URL || set.SMTP_FROM, { path: ["SMTP_FROM"], error: "required with SMTP_URL" })
  .refine((set) => !set.SMTP_URL || set.PUBLIC_URL, {
    path: ["PUBLIC_URL"],
    error: "required with SMTP_URL, because links in e-mail lead to it",
  });

export type Environment = Record<string, string | undefined>;

export interface Flags {
  port?: number;
  host?: string;
  data?: string;
}

/** Flags win over the environment, and an empty variable counts as unset. */
export function readConfig(environment: Environment, flags: Flags = {}) {
  const given = [
    ...Object.entries(environment),
    ...Object.entries({ PORT: flags.port, HOST: flags.host, DATA_DIR: flags.data }),
  ];
  const parsed = variables.safeParse(Object.fromEntries(given.filter(([, value]) => (value ?? "") !== "")));
  if (!parsed.success) {
    const faults = parsed.error.issues.map(({ path, message }) => `  ${path.join(".")}: ${message}`);
    throw new StartupError(["The configuration is not valid:", ...faults].join("\n"));
  }

  const set = parsed.data;
  return {
    port: set.PORT,
    host: set.HOST,
    dataDirectory: resolve(set.DATA_DIR),
    publicUrl: set.PUBLIC_URL ? new URL(set.PUBLIC_URL).origin : null,
    trustedProxies: set.TRUSTED_PROXIES,
    smtp: set.SMTP_URL && set.SMTP_FROM ? { url: set.SMTP_URL, from: set.SMTP_FROM } : null,
    regionPrefix: set.REGION_PREFIX,
    ...brandsConfig(set),
    client: {
      streetMap:
        set.STREET_MAP === "on"
          ? { tiles: set.STREET_MAP_TILES, attribution: set.STREET_MAP_ATTRIBUTION, maxZoom: set.STREET_MAP_MAX_ZOOM }
          : null,
    },
    pagesDirectory: set.PAGES_DIR ? resolve(set.PAGES_DIR) : null,
    sale: saleConfig(set),
    shared: sharedConfig(set),
    defaultQuotaBytes: set.DEFAULT_QUOTA_MB === undefined ? null : set.DEFAULT_QUOTA_MB * MIB,
    uploadWindow: set.UPLOAD_WINDOW
      ? {
          from: set.UPLOAD_WINDOW.slice(0, 5),
          to: set.UPLOAD_WINDOW.slice(6),
          timeZone: set.UPLOAD_WINDOW_TIME_ZONE,
          phone: set.SUPPORT_PHONE,
        }
      : null,
    jobs: {
      concurrency: set.JOB_CONCURRENCY,
      memoryMebibytes: set.JOB_MEMORY_MB,
      timeoutSeconds: set.JOB_TIMEOUT_SECONDS,
    },
    rebuild: {
      program: set.COLMAP_PATH ? resolve(set.COLMAP_PATH) : null,
      searchPath: set.PATH,
      threads: set.COLMAP_THREADS,
      timeoutSeconds: set.REBUILD_TIMEOUT_SECONDS,
    },
  };
}

export type Config = ReturnType<typeof readConfig>;
