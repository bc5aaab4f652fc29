import { Box, type BoxProps } from "@chakra-ui/react";
import { type ComponentProps, type CSSProperties, useId } from "react";
import type { Drafting } from "./use-draft.ts";

interface Props extends ComponentProps<"textarea"> {
  drafting: Drafting;
  /** Over the cursor's cell. */
  box: CSSProperties & { top: number; height: number };
  /** The height of the table's visible part. */
  room: number;
}

/** The list alone: `scrollIntoView` would move the table too. */
function scrollListTo(option: HTMLElement | null): void {
  if (option) option.parentElement!.scrollTop = option.offsetTop - option.offsetHeight;
}

const WIDEST_POPUP = 340;

/** Slides a popup back within the table's visible part, which would cut it off. */
function keepInside(popup: HTMLElement | null): void {
  if (!popup) return;
  const grid = popup.closest("[role=grid]")!;
  popup.style.maxWidth = `${Math.min(WIDEST_POPUP, grid.clientWidth)}px`;
  popup.style.translate = "";
  const start = grid.getBoundingClientRect().left + grid.clientLeft;
  const { left, right } = popup.getBoundingClientRect();
  popup.style.translate = `${Math.max(start - left, Math.min(0, start + grid.clientWidth - right))}px`;
}

/**
 * It holds the table's focus even while no cell is being edited, unseen, because an input method must have a field
 * before the first key and cannot move to another.
 */
export function CellEditor({ drafting: { draft, choices, choice, save }, box, room, ...field }: Props) {
  const id = useId();
  const below = room - box.top - box.height;
  const popup: BoxProps = {
    position: "absolute",
    insetStart: "0",
    minW: "full",
    w: "max-content",
    overflowY: "auto",
    bg: "bg.panel",
    borderWidth: "1px",
    rounded: "md",
    shadow: "md",
    style: below >= Math.min(box.top, 150) ? { top: "100%", maxHeight: below } : { bottom: "100%", maxHeight: box.top },
  };
  // A new function each time, so that a new text is measured again.
  const ref = (element: HTMLElement | null) => keepInside(element);
  const listed = choices.length > 0 && !draft?.problem;
  return (
    <div role="row" data-editor style={box}>
      <div role="gridcell">
        <textarea
          {...field}
          rows={1}
          wrap="off"
          spellCheck={false}
          autoComplete="off"
          autoCapitalize="off"
          data-idle={!draft || undefined}
          data-numeric={draft?.column.numeric || undefined}
          aria-invalid={Boolean(draft?.problem)}
          aria-describedby={draft?.problem && id}
          aria-activedescendant={listed && choices.includes(choice!) ? `${id}-${choices.indexOf(choice!)}` : undefined}
          placeholder={draft?.column.type === "date" ? "2024-05-31" : undefined}
          value={draft?.text ?? ""}
        />
        {draft?.problem && (
          <Box ref={ref} id={id} role="alert" {...popup} px="2.5" py="1.5" color="fg.error" textStyle="caption">
            {draft.problem}
          </Box>
        )}
        {listed && (
          <Box
            ref={ref}
            role="listbox"
            aria-label={draft!.column.title}
            {...popup}
            py="1"
            onMouseDown={(event) => event.preventDefault()}
          >
            {choices.map((each, i) => (
              <div
                key={each}
                id={`${id}-${i}`}
                role="option"
                aria-selected={each === choice}
                ref={each === choice ? scrollListTo : undefined}
                onClick={() => save(each)}
              >
                {each}
              </div>
            ))}
          </Box>
        )}
      </div>
    </div>
  );
}
