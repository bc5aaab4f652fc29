import crypto from "node:crypto";
import { syncBuiltinESMExports } from "node:module";
import { callbackify, promisify } from "node:util";

// Hashing a password takes a tenth of a second on purpose, and tests sign in with the same few again and again.
const derive = promisify<string, string, number, object, Buffer>(crypto.scrypt);
const keys = new Map<string, Promise<Buffer>>();

async function remembered(password: string, salt: string, length: number, options: object) {
  const asked = JSON.stringify([password, salt, length, options]);
  if (!keys.has(asked)) keys.set(asked, derive(password, salt, length, options));
  return keys.get(asked);
}

Object.assign(crypto, { scrypt: callbackify(remembered) });
syncBuiltinESMExports();
