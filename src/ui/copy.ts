import { i18n } from "#src/i18n/i18n.ts";
import { showToast } from "./toast.ts";

/** By the copy event, because `navigator.clipboard` does not exist on an office server without HTTPS. */
export function copyText(text: string): void {
  const fill = (event: ClipboardEvent) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", fill, { capture: true });
  const copied = document.execCommand("copy");
  document.removeEventListener("copy", fill, { capture: true });
  showToast(
    copied
      ? { type: "success", title: i18n.t("common.copied") }
      : { type: "error", title: i18n.t("common.copyFailed") },
  );
}
