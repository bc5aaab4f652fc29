import { createHash, randomBytes } from "node:crypto";

export const newSecret = (): string => randomBytes(24).toString("base64url");

/** A random secret cannot be guessed from its hash, so the hash need not be slow. */
export const hashOf = (secret: string): string => createHash("sha256").update(secret).digest("base64url");
