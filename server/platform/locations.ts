import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

const thisFile = fileURLToPath(import.meta.url);
const here = dirname(thisFile);

/** Once built, this module is in a chunk of dist/node, beside the job process. */
const built = !thisFile.endsWith(".ts");

export const CLIENT_DIRECTORY = join(here, built ? "../client" : "../../dist/client");

export const SAMPLE_PHOTO_DIRECTORY = join(here, built ? "sample-photos" : "../assets/sample-photos");

export const PAGE_TEMPLATE_DIRECTORY = join(here, built ? "page-templates" : "../assets/page-templates");

export const COMMON_PASSWORDS_FILE = join(here, built ? "" : "../assets", "common-passwords/list.txt");

/** A thread does not inherit the loader that runs the source. */
function sourceThread(path: string): URL {
  const [loader, script] = [import.meta.resolve("tsx/esm/api"), new URL(path, import.meta.url)].map((each) =>
    JSON.stringify(each),
  );
  const start = `(await import(${loader})).register(); await import(${script});`;
  return new URL(`data:text/javascript,${encodeURIComponent(start)}`);
}

export const INDEX_THREAD = built ? join(here, "index-thread.js") : sourceThread("../imports/index-thread.ts");

export const JOB_PROCESS = built
  ? { script: join(here, "job-process.js"), nodeOptions: [] }
  : {
      script: join(here, "../job-process.ts"),
      nodeOptions: ["--import", pathToFileURL(createRequire(thisFile).resolve("tsx")).href],
    };
