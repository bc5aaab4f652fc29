import { createCipheriv, createDecipheriv, hkdfSync, randomBytes } from "node:crypto";
import { STREAM_PATHS } from "#core/contract/endpoint.ts";
import { ApiError } from "./api-error.ts";
import { MINUTE } from "./time.ts";

const LIFETIME = 15 * MINUTE;
const NONCE_BYTES = 12;
const TAG_BYTES = 16;

export type ContentKind =
  | "file-version"
  | "preview"
  | "zip"
  | "export"
  | "layer-base"
  | "spatial-index"
  | "layer-part"
  | "road-export"
  | "surface-export"
  | "task-photo"
  | "task-zip"
  | "shared";

/** Who asked for what. It grants nothing by itself: their access is checked again on each request. */
export interface ContentClaim {
  kind: ContentKind;
  id: string;
  userId: string;
}

/** The claim is encrypted as well as authenticated, so an address in a log gives no ids away. */
export function createSignedAddresses(secret: string, regionPrefix: string) {
  const key = Buffer.from(hkdfSync("sha256", secret, "", "signed addresses", 32));

  function unseal(token: string): [ContentKind, string, string, number] {
    const bytes = Buffer.from(token, "base64url");
    try {
      const cipher = createDecipheriv("aes-256-gcm", key, bytes.subarray(0, NONCE_BYTES), { authTagLength: TAG_BYTES });
      cipher.setAuthTag(bytes.subarray(-TAG_BYTES));
      const text = Buffer.concat([cipher.update(bytes.subarray(NONCE_BYTES, -TAG_BYTES)), cipher.final()]);
      return JSON.parse(text.toString());
    } catch {
      throw new ApiError("notFound");
    }
  }

  return {
    sign({ kind, id, userId }: ContentClaim): { url: string; expiresAt: string } {
      const expiry = Date.now() + LIFETIME;
      const nonce = randomBytes(NONCE_BYTES);
      const cipher = createCipheriv("aes-256-gcm", key, nonce);
      const text = cipher.update(JSON.stringify([kind, id, userId, expiry]));
      const token = Buffer.concat([nonce, text, cipher.final(), cipher.getAuthTag()]).toString("base64url");
      return {
        url: `${regionPrefix}${STREAM_PATHS.signedContent}/${token}`,
        expiresAt: new Date(expiry).toISOString(),
      };
    },

    verify(token: string): ContentClaim {
      const [kind, id, userId, expiry] = unseal(token);
      if (Date.now() > expiry) throw new ApiError("addressExpired");
      return { kind, id, userId };
    },
  };
}

export type SignedAddresses = ReturnType<typeof createSignedAddresses>;
