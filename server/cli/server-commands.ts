import type { Command } from "commander";
import { parsePort } from "./options.ts";
import type { Terminal } from "./terminal.ts";

const DATA = ["--data <folder>", "the server's data folder"] as const;

/** The commands that open a database. */
export function addServerCommands(program: Command, terminal: Terminal): void {
  program
    .command("serve")
    .description("serve the app and its API on one port")
    .option("--port <number>", "the port to listen on", parsePort)
    .option("--host <address>", "the address to listen on (default: loopback)")
    .option("--data <folder>", "where the database and the files are kept")
    .action(async (options) => (await import("./serve.ts")).serve(options, terminal.stdout));

  program
    .command("reset-password")
    .description("print a one-time link that sets an account's password")
    .argument("<email>")
    .option(...DATA)
    .action(async (email, options) => (await import("./reset-password.ts")).resetPassword(email, options, terminal));

  program
    .command("worker")
    .description("run jobs for the servers that share DATABASE_URL")
    .option("--data <folder>", "a folder of its own, for its cache")
    .action(async (options) => (await import("./serve.ts")).work(options, terminal.stdout));

  program
    .command("backup")
    .description("copy everything to a folder, while the server runs; again, copy only what is new")
    .argument("<folder>")
    .option(...DATA)
    .action(async (folder, options) => (await import("./keeping.ts")).backupCommand(folder, options, terminal));

  program
    .command("restore")
    .description("fill a new installation from a backup")
    .argument("<folder>")
    .option("--data <folder>", "the new data folder")
    .action(async (folder, options) => (await import("./keeping.ts")).restoreCommand(folder, options, terminal));

  program
    .command("verify")
    .description("find missing, altered and orphaned blobs")
    .argument("[backup]", "a backup to check, in place of the installation")
    .option(...DATA)
    .option("--json", "print JSON")
    .action(async (backup, options) => (await import("./keeping.ts")).verifyCommand(backup, options, terminal));

  program
    .command("move")
    .description("copy a stopped embedded installation to DATABASE_URL and S3")
    .option(...DATA)
    .action(async (options) => (await import("./keeping.ts")).moveCommand(options, terminal));
}
