import { CircleAlert, CircleCheck, CircleDashed, UserCheck } from "lucide-react";

/** The most pressing first. */
export const STATUS_LOOKS = {
  failed: { icon: CircleAlert, colour: "fg.error", bg: "bg.error" },
  accepted: { icon: UserCheck, colour: "fg.success", bg: "bg.success" },
  passed: { icon: CircleCheck, colour: "fg.success", bg: "bg.success" },
  notChecked: { icon: CircleDashed, colour: "fg.muted", bg: "bg.muted" },
};
