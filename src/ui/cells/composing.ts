import type { KeyboardEvent } from "react";

/** Safari ends a composition before the Enter that confirms it, which then has only this code to be known by. */
const IME_KEY_CODE = 229;

export const isComposing = ({ nativeEvent, keyCode }: KeyboardEvent): boolean =>
  nativeEvent.isComposing || keyCode === IME_KEY_CODE;
