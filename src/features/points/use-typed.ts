import { useEffect, useEffectEvent, useState } from "react";

const PAUSE_MS = 250;

/** A field's text, handed on at each pause in the typing. It follows `value` when that is changed elsewhere. */
export function useTyped(value: string, onPause: (text: string) => void): [string, (text: string) => void] {
  const [typed, setTyped] = useState<string | null>(null);
  const handOn = useEffectEvent((text: string) => {
    onPause(text);
    setTyped(null);
  });
  useEffect(() => {
    if (typed === null) return;
    const timer = setTimeout(() => handOn(typed), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed]);
  return [typed ?? value, setTyped];
}
