import { useRef } from "react";
import { type Answer, useAnswer } from "./useAnswer";

/**
 * `useAnswer` for what a run shows at the player's step. Each answer is followed by asking for the next step's,
 * so that stepping on draws at once and waits for no worker. `run` stands for all else that `ask` depends on.
 */
export function useAnswerAtStep<T>(run: unknown, step: number, ask: (step: number) => Promise<T>): Answer<T> {
  const keyOf = (at: number): string => JSON.stringify([run, at]);
  const ahead = useRef<{ key: string; value: T }>(undefined);
  const known = ahead.current?.key === keyOf(step) ? ahead.current : undefined;
  const answer = useAnswer(run === undefined ? undefined : keyOf(step), async (_, unwanted) => {
    const value = known ? known.value : await ask(step);
    // If it fails, it is asked again when it is wanted, and the failure is shown then.
    if (!unwanted.aborted)
      ask(step + 1).then(
        (next) => {
          ahead.current = { key: keyOf(step + 1), value: next };
        },
        () => {},
      );
    return value;
  });
  return known ? { value: known.value, pending: false } : answer;
}
