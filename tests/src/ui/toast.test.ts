import { expect, it } from "vitest";
import { showToast, toaster } from "#src/ui/toast.ts";

it("shows a message for 3 seconds, and the same message once", () => {
  showToast({ type: "error", title: "Request failed" });
  showToast({ type: "error", title: "Request failed" });
  expect(toaster.getVisibleToasts()).toMatchObject([{ title: "Request failed", duration: 3000 }]);
});
