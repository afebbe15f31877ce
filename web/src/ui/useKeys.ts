import { type RefObject, useEffect, useEffectEvent } from "react";

const TYPES_OR_CHOOSES =
  "input:not([type=checkbox], .scrubber *), textarea, select, [contenteditable], dialog, [data-own-keys]";
const PRESSED_BY_SPACE = "button, summary, [type=checkbox]";

/** Shortcuts by `event.key`, for the whole page or `within` one element. They yield to controls that use the key. */
export function useKeys(
  actions: Record<string, (() => void) | undefined>,
  within?: RefObject<HTMLElement | null>,
): void {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const action = actions[event.key];
    // The path starts inside a shadow root, where `target` would stop at its host.
    const [target] = event.composedPath();
    if (!action || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    if (!(target instanceof Element) || (within && !within.current?.contains(target))) return;
    if (target.closest(TYPES_OR_CHOOSES) || (event.key === " " && target.closest(PRESSED_BY_SPACE))) return;
    event.preventDefault();
    action();
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => onKey(event);
    addEventListener("keydown", listener);
    return () => removeEventListener("keydown", listener);
  }, []);
}
