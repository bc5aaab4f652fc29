// npm runs this before it packs the package, which an install from a git URL does too, and after an install in a checkout.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";

const { CLOUD_SURVEY_SKIP_BUILD, npm_command, npm_package_resolved, _PACOTE_NO_PREPARE_ } = process.env;
const isPacking = npm_package_resolved !== undefined || ["pack", "publish"].includes(npm_command);
const canBuild = existsSync("node_modules/vite");

if (isPacking && !canBuild) {
  console.error(
    "Cloud Survey cannot be built without its development packages. In a checkout, run `npm ci` first.\n" +
      "From a git URL, run `npm pack URL` and install the file that it makes.",
  );
  process.exit(1);
}
// From a git URL, npm first installs in its clone and then packs that, which builds.
const isBuiltLater = CLOUD_SURVEY_SKIP_BUILD || _PACOTE_NO_PREPARE_;
// An install that leaves out the development packages keeps the build that is there.
if (isPacking || (canBuild && !isBuiltLater)) {
  process.exit(spawnSync("npm run -s build", { shell: true, stdio: "inherit" }).status ?? 1);
}
