import type { AnyStateNode, AnyTransitionDefinition } from "xstate";

export const INITIAL = "(initial)";
/** Stands for the parent itself, whose transitions are taken from any of its children. */
export const ANY = "(any)";

/** Between two children of one state, named by their keys. */
export interface Arrow {
  from: string;
  to: string;
  labels: string[];
}

function transitionsOf(state: AnyStateNode): AnyTransitionDefinition[] {
  return [...[...state.transitions.values()].flat(), ...(state.always ?? [])];
}

function labelOf({ eventType, guard }: AnyTransitionDefinition): string {
  const event = eventType
    .replace(/^xstate\.after\.([^.]+).*/, "after $1")
    .replace(/^xstate\.(done|error|snapshot)\..*/, "$1");
  const guardName = typeof guard === "string" ? guard : typeof guard === "object" ? guard.type : guard && "…";
  return [event, guardName && `[${guardName}]`].filter(Boolean).join(" ") || "always";
}

/** What a state does without being left: its ports, and the events that it handles in place. */
export function detailsOf(state: AnyStateNode): string[] {
  const ports = state.invoke.map(({ src }) => `▸ ${typeof src === "string" ? src : "…"}`);
  const handled = transitionsOf(state)
    .filter(({ target, actions }) => (target ? target.includes(state) : actions.length > 0))
    .map(labelOf);
  return [...ports, ...(handled.length > 0 ? [`↻ ${[...new Set(handled)].join(", ")}`] : [])];
}

function descendantsOf(state: AnyStateNode): AnyStateNode[] {
  return [state, ...Object.values(state.states).flatMap(descendantsOf)];
}

/**
 * The arrows drawn inside a state. Dagre cannot join nested boxes, so a transition between states at different depths
 * runs between their ancestors here, and its label names the real ends.
 */
export function arrowsIn(parent: AnyStateNode): Arrow[] {
  const arrows = new Map<string, Arrow>();
  function add(from: string, to: string, label: string): void {
    const labels = new Set([...(arrows.get(`${from} ${to}`)?.labels ?? []), label]);
    arrows.set(`${from} ${to}`, { from, to, labels: [...labels].filter(Boolean) });
  }

  if (parent.type === "compound") for (const first of parent.initial.target) add(INITIAL, first.key, "");
  const inside = descendantsOf(parent);
  for (const transition of inside.flatMap(transitionsOf)) {
    for (const target of transition.target?.filter((state) => inside.includes(state)) ?? []) {
      const [from = ANY, ...innerSource] = transition.source.path.slice(parent.path.length);
      const [to = ANY, ...innerTarget] = target.path.slice(parent.path.length);
      if (from === to) continue;
      const source = innerSource.length > 0 ? `${innerSource.join(".")}:` : "";
      const end = innerTarget.length > 0 ? `→ ${innerTarget.join(".")}` : "";
      add(from, to, [source, labelOf(transition), end].filter(Boolean).join(" "));
    }
  }
  return [...arrows.values()];
}
