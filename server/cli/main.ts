#!/usr/bin/env node
import { runCommandLine } from "./program.ts";

// A reader such as `head` may close the pipe as soon as it has seen enough.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
  process.exit(0);
});
process.exitCode = await runCommandLine(process.argv.slice(2), process);
