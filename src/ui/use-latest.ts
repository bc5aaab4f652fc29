import { useCallback, useLayoutEffect, useRef } from "react";

/** One function for the component's life, which calls the newest handler. A memoised child can take it. */
export function useLatest<Args extends unknown[]>(handler: ((...args: Args) => void) | undefined) {
  const latest = useRef(handler);
  useLayoutEffect(() => {
    latest.current = handler;
  });
  return useCallback((...args: Args) => latest.current?.(...args), []);
}
