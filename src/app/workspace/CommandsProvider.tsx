import { createContext, type ReactNode, use } from "react";
import { type Commands, useCommandRegistry } from "./commands.ts";
import { useShortcuts } from "./shortcuts.ts";

const CommandsContext = createContext<Commands | null>(null);

/** The commands change with every edit and pick. Only what shows them is drawn again then, not the whole workspace. */
export function CommandsProvider({ children }: { children: ReactNode }) {
  const commands = useCommandRegistry();
  useShortcuts(commands);
  return <CommandsContext value={commands}>{children}</CommandsContext>;
}

export const useCommands = (): Commands => use(CommandsContext)!;
