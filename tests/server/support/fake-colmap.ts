import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { until } from "./client.ts";
import { temporaryFolder } from "./server-process.ts";

/** It takes the flags of a newer COLMAP than Debian's, and its mapper does what the file `mode` says. */
const SCRIPT = `#!${process.execPath}
const fs = require("node:fs");
const [command, ...flags] = process.argv.slice(2);
const mode = fs.readFileSync(__dirname + "/mode", "utf8");
if (flags[0] === "-h") console.log("  --image_path arg\\n  --FeatureExtraction.use_gpu arg (=1)\\n  --ImageReader.camera_params arg");
else {
  const call = { command, flags, photos: fs.readdirSync("photos"), display: process.env.QT_QPA_PLATFORM };
  fs.appendFileSync(__dirname + "/calls", JSON.stringify(call) + "\\n");
  if (command === "mapper" && mode === "crash") {
    console.error("Check failed: no space");
    process.exitCode = 134;
  } else if (command === "mapper" && mode === "killed") process.kill(process.pid, "SIGKILL");
  else if (command === "mapper" && mode !== "nothing") {
    fs.writeFileSync(__dirname + "/pid.part", String(process.pid));
    fs.renameSync(__dirname + "/pid.part", __dirname + "/pid");
    const waiting = setInterval(() => {
      if (fs.readFileSync(__dirname + "/mode", "utf8") !== "model") return;
      clearInterval(waiting);
      fs.cpSync(__dirname + "/model", "models/0", { recursive: true });
    }, 20);
  }
}
`;

export function fakeColmap() {
  const folder = temporaryFolder();
  const at = (name: string) => join(folder, name);
  mkdirSync(at("model"));
  writeFileSync(at("colmap"), SCRIPT, { mode: 0o755 });
  const fake = {
    folder,
    program: at("colmap"),
    /** A mapper that is waiting goes on once this is `model`. */
    act(mode: "nothing" | "crash" | "killed" | "wait" | "model") {
      for (const name of ["pid", "calls"]) rmSync(at(name), { force: true });
      writeFileSync(at("mode"), mode);
    },
    setModel(files: Record<string, string>) {
      for (const [name, text] of Object.entries(files)) writeFileSync(at(`model/${name}`), text);
    },
    mapperPid: () => until(() => existsSync(at("pid")) && Number(readFileSync(at("pid"), "utf8"))),
    calls: () =>
      readFileSync(at("calls"), "utf8")
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line)),
    remove: () => rmSync(folder, { recursive: true }),
  };
  fake.act("nothing");
  return fake;
}
