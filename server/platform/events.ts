import type { Role } from "#core/contract/schemas/accounts.ts";
import type { LiveEvent } from "#core/contract/schemas/files.ts";

interface Channel<Message> {
  publish(message: Message): void;
  /** Returns the way to unsubscribe. `isOwn`: it was published by this process. */
  subscribe(listener: (message: Message, isOwn: boolean) => void): () => void;
}

/** A null role: the user is no longer in the space. */
interface AccessChange {
  userId: string;
  spaceId: string;
  role: Role | null;
}

export interface EventBus extends Channel<LiveEvent> {
  /** For whatever was admitted once and is still going on. These messages never leave the server. */
  access: Channel<AccessChange>;
  /** The jobs that are waiting have changed. */
  jobs: Channel<{ cancelledId?: string }>;
  /** Messages from other machines may have been lost. */
  gap: Channel<null>;
}

export type Letter = [channel: string, message: unknown];

/** `send` takes each message to the other machines, whose `receive` passes it on. */
export function createEventBus(send?: (letter: Letter) => void) {
  const listeners = new Map<string, Set<(message: never, isOwn: boolean) => void>>();
  function deliver([name, message]: Letter, isOwn: boolean): void {
    for (const listener of listeners.get(name) ?? []) listener(message as never, isOwn);
  }
  function channel<Message>(name: string): Channel<Message> {
    const own = listeners.set(name, new Set()).get(name)!;
    return {
      publish(message) {
        deliver([name, message], true);
        send?.([name, message]);
      },
      subscribe(listener) {
        own.add(listener);
        return () => void own.delete(listener);
      },
    };
  }
  const events: EventBus = {
    ...channel("live"),
    access: channel("access"),
    jobs: channel("jobs"),
    gap: channel("gap"),
  };
  return { events, receive: (letter: Letter) => deliver(letter, false) };
}
