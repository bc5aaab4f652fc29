import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync, rmSync, statfsSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const DISK_BYTES = 128 * 2 ** 20;

/** A way to run out of room that leaves the machine's own disks alone. */
export interface SmallDisk {
  description: string;
  /** Whether a server that starts later finds it full too. */
  outlastsServer: boolean;
  fill(roomBytes: number, serverPid: number): void;
  makeRoom(serverPid: number): void;
  remove(): void;
}

/** Null where mounting is not allowed. */
export function mountTmpfs(folder: string): SmallDisk | null {
  if (spawnSync("mount", ["-t", "tmpfs", "-o", `size=${DISK_BYTES}`, "tmpfs", folder]).status !== 0) return null;
  const filler = join(folder, "filler");
  return {
    description: `a tmpfs of ${DISK_BYTES / 2 ** 20} MiB`,
    outlastsServer: true,
    fill(roomBytes) {
      const { bavail, bsize } = statfsSync(folder);
      writeFileSync(filler, Buffer.alloc(Math.max(0, Math.min(DISK_BYTES, bavail * bsize) - roomBytes)));
    },
    makeRoom: () => rmSync(filler),
    // Lazily, since a killed server's job process takes a moment to follow it.
    remove: () => void execFileSync("umount", ["--lazy", folder]),
  };
}

/** No file can be written beyond the room that is left. It needs Linux's `prlimit`. */
export function limitFileSize(): SmallDisk {
  function limit(serverPid: number, bytes: number | "unlimited"): void {
    execFileSync("prlimit", [`--pid=${serverPid}`, `--fsize=${bytes}:`]);
    // Its job processes, of which one may have ended since.
    for (const pid of readFileSync(`/proc/${serverPid}/task/${serverPid}/children`, "utf8").match(/\d+/g) ?? [])
      spawnSync("prlimit", [`--pid=${pid}`, `--fsize=${bytes}:`]);
  }
  return {
    description: "a file size limit on the server's process",
    outlastsServer: false,
    fill: (roomBytes, serverPid) => limit(serverPid, roomBytes),
    makeRoom: (serverPid) => limit(serverPid, "unlimited"),
    remove() {},
  };
}
