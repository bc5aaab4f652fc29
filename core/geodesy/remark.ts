import type { TextParams } from "./refusal.ts";

/** What a user should know about a conversion. Its text is `notes.<code>`. */
export interface Remark {
  code: string;
  level: "info" | "warning";
  params?: TextParams;
}
