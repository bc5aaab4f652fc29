import type { LiveEvent } from "#core/contract/schemas/files.ts";

export interface EventBus {
  publish(event: LiveEvent): void;
  /** Returns the way to unsubscribe. */
  subscribe(listener: (event: LiveEvent) => void): () => void;
}

export function createLocalEventBus(): EventBus {
  const listeners = new Set<(event: LiveEvent) => void>();
  return {
    publish(event) {
      for (const listener of listeners) listener(event);
    },
    subscribe(listener) {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
  };
}
