import { createRequire } from "node:module";
import { Command, CommanderError } from "commander";
import { Refusal } from "#core/geodesy/refusal.ts";
import { noteOf } from "#core/survey/note.ts";
import { StartupError } from "#server/platform/startup-error.ts";
import { addFileCommands } from "./file-commands.ts";
import { addServerCommands } from "./server-commands.ts";
import { addSystemCommands } from "./system-commands.ts";
import { printNotes, type Terminal } from "./terminal.ts";

// This file lies two folders deep both as source and when built.
const { version } = createRequire(import.meta.url)("../../package.json") as { version: string };

const EXIT = { success: 0, refused: 1, wrongCall: 2 };

const CRS_HELP = `
A CRS is an EPSG code, a PROJ string, WKT, or the path of a .prj, a saved coordinate system or a .jxl job.
A geoid is the path of a GTX or GeoTIFF file, egm96 (built in, not survey grade), or ellipsoid for none.
Exit status: 0 success, 1 refused input, 2 wrong call.`;

/** Each command's code loads only when it runs. */
function programFor(terminal: Terminal): Command {
  const program = new Command("cloud-survey")
    .description("A map-centric workspace for surveyors, and its batch tools.")
    .version(version)
    .addHelpText("afterAll", CRS_HELP)
    .configureOutput({
      writeOut: (text) => terminal.stdout.write(text),
      writeErr: (text) => terminal.stderr.write(text),
    })
    .showHelpAfterError("Add --help for the usage.")
    .exitOverride();

  addServerCommands(program, terminal);
  addFileCommands(program, terminal);
  addSystemCommands(program, terminal);
  return program;
}

/** Resolves to the exit status. */
export async function runCommandLine(args: string[], terminal: Terminal): Promise<number> {
  try {
    await programFor(terminal).parseAsync(args, { from: "user" });
    return EXIT.success;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.success : EXIT.wrongCall;
    if (error instanceof Refusal) printNotes(terminal, [noteOf(error)]);
    else if (error instanceof StartupError || (error instanceof Error && "syscall" in error))
      terminal.stderr.write(`error: ${error.message}\n`);
    else throw error;
    return EXIT.refused;
  }
}
