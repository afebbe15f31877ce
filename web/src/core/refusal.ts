import type { Refusal } from "../../generated/algorithms/algorithms";

export type { Refusal };

export function isRefusal(thrown: unknown): thrown is Refusal {
  return typeof thrown === "object" && thrown !== null && "remedies" in thrown && "message" in thrown;
}

/** Anything thrown, in the form that the page can show. */
export function toRefusal(thrown: unknown): Refusal {
  if (isRefusal(thrown)) return thrown;
  return { field: undefined, message: thrown instanceof Error ? thrown.message : String(thrown), remedies: [] };
}
