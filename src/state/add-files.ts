import { placeOf } from "./address.ts";
import { openDialog } from "./panels.ts";
import { uploads } from "./uploads.ts";

/** Uploads into the open project, or offers to create one. */
export function addFiles(files: File[]): void {
  if (files.length === 0) return;
  const projectId = placeOf("project");
  if (projectId) uploads.add(files, projectId);
  else openDialog({ kind: "newProject", files });
}

export function chooseFiles(): void {
  const input = Object.assign(document.createElement("input"), { type: "file", multiple: true });
  input.addEventListener("change", () => addFiles([...(input.files ?? [])]));
  input.click();
}
