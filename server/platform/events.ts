import type { Role } from "#core/contract/schemas/accounts.ts";
import type { LiveEvent } from "#core/contract/schemas/files.ts";

interface Channel<Message> {
  publish(message: Message): void;
  /** Returns the way to unsubscribe. */
  subscribe(listener: (message: Message) => void): () => void;
}

/** A null role: the user is no longer in the space. */
export interface AccessChange {
  userId: string;
  spaceId: string;
  role: Role | null;
}

export interface EventBus extends Channel<LiveEvent> {
  /** For whatever was admitted once and is still going on. These messages never leave the server. */
  access: Channel<AccessChange>;
}

function createChannel<Message>(): Channel<Message> {
  const listeners = new Set<(message: Message) => void>();
  return {
    publish(message) {
      for (const listener of listeners) listener(message);
    },
    subscribe(listener) {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
  };
}

export function createLocalEventBus(): EventBus {
  return { ...createChannel<LiveEvent>(), access: createChannel() };
}
