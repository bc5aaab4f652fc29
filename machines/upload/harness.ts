import { ERRORS } from "#core/contract/errors.ts";
import type { Harness } from "#machines/harness.ts";
import { uploadCentreMachine } from "./upload-centre-machine.ts";
import { itemOf } from "./upload-item.ts";
import { uploadMachine } from "./upload-machine.ts";
import type { Chunk } from "./upload-setup.ts";
import { FILE_UNREADABLE, newUpload } from "./upload.ts";

const file = (fid: string, name: string, size: number) => ({ fid, name, size, lastModified: 0 });
const remote = { uploadId: "upload-1", uploadUrl: "/v1/file/uploads/upload-1" };
const uploadGone = { ...ERRORS.uploadGone, message: "This upload has expired." };

const ports: Harness["ports"] = {
  initUpload: { output: remote, errors: { quotaExceeded: { ...ERRORS.quotaExceeded, message: "Not enough space." } } },
  fetchOffset: { output: 0, errors: { uploadGone } },
  sendChunk: {
    output: (chunk: Chunk) => chunk.end,
    errors: { uploadGone, fileUnreadable: { code: FILE_UNREADABLE, status: 0, message: "Add the file again." } },
  },
  commitUpload: {
    output: { file: { id: "file-1", name: "topo.csv" }, importId: "import-1" },
    errors: { uploadGone, uploadIncomplete: { ...ERRORS.uploadIncomplete, message: "Not all has arrived." } },
  },
};

export const uploadHarness: Harness = {
  machine: uploadMachine,
  input: newUpload(file("f1", "topo.csv", 5_000_000), "folder-1"),
  events: [{ type: "start" }],
  derive(snapshot) {
    const { phase, isFail, isStop, isComplete, isCancel } = itemOf(snapshot);
    return { phase, isFail, isStop, isComplete, isCancel };
  },
  ports,
};

export const uploadCentreHarness: Harness = {
  machine: uploadCentreMachine,
  events: [
    { type: "add", folderId: "folder-1", files: [file("f1", "topo.csv", 5_000_000), file("f2", "kerb.dat", 900)] },
    { type: "restore", upload: { ...newUpload(file("f3", "site.xlsx", 3_000_000), "folder-1"), remote, paused: true } },
    ...["pause", "continue", "retry", "cancel"].map((type) => ({ type, fid: "f1" })),
  ],
  internalEvents: ["allComplete", "needsAttention"],
  ports,
};
