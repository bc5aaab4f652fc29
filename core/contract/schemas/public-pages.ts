import { z } from "zod";
import { isIccid, plainIccid, withoutBlanks } from "#core/contract/iccid.ts";
import { LANGUAGES } from "#core/contract/languages.ts";
import { id, timestamp } from "./common.ts";

export const pageLanguage = z.enum(LANGUAGES.map(({ key }) => key));

export const publicPage = z.object({
  /** As the operator wrote it. Whoever shows it must sanitise it. */
  markdown: z.string(),
  /** Of the text, which is not always the one that was asked for. */
  language: pageLanguage,
  /** The text came with the software, and the operator has supplied none. */
  template: z.boolean(),
});
export type PublicPage = z.infer<typeof publicPage>;

export const CONTACT_LENGTH = 120;

const SERIAL = /^[\dA-Z][\dA-Z._/-]{2,39}$/;
const EMAIL = /[^\s@]@[^\s@.]+\.[^\s@.]/;
const PHONE = /\d(?:[ ().\p{Pd}]{0,3}\d){6}/u;

const isContact = (text: string) => (EMAIL.test(text) || PHONE.test(text)) && !/[\p{Cc}\p{Cs}]/u.test(text);
const tidied = (text: string) =>
  text
    .normalize("NFKC")
    .replaceAll(/\p{Cf}/gu, "")
    .replaceAll(/\s+/g, " ")
    .trim();

export const sensorInfo = z.strictObject({
  serial: z.string().overwrite(withoutBlanks).regex(SERIAL),
  iccid: z.string().overwrite(plainIccid).refine(isIccid),
  /** A phone number or an e-mail address, which may have a name beside it. */
  contact: z.string().overwrite(tidied).max(CONTACT_LENGTH, { abort: true }).refine(isContact),
});
export type SensorInfo = z.infer<typeof sensorInfo>;

export const sensorEntry = z.object({
  id,
  serial: z.string(),
  iccid: z.string(),
  contact: z.string(),
  /** Of the form through which it came, where that was told. */
  brand: z.string().nullable(),
  createdAt: timestamp,
  doneAt: timestamp.nullable(),
});
export type SensorEntry = z.infer<typeof sensorEntry>;

export const sensorFilter = z.object({
  search: z.string().max(255).default(""),
  status: z.enum(["open", "done", "all"]).default("all"),
});
export type SensorFilter = z.infer<typeof sensorFilter>;
