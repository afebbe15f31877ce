import type { ReactNode } from "react";
import type { Outline } from "../../core/algorithms";
import { Panel } from "../../ui/Panel";

interface ListingProps {
  outline: Outline;
  current?: number;
  lit?: number;
  onHover?: (line: number | undefined) => void;
}

export function Listing({ outline: { listing, words, wordBits }, current, lit, onHover }: ListingProps): ReactNode {
  return (
    <Panel title="Algorithm" className="listing" aside={`n = ${words}, W = 2^${wordBits}`}>
      <ol onPointerLeave={() => onHover?.(undefined)}>
        {listing.map((text, line) => (
          <li
            // biome-ignore lint/suspicious/noArrayIndexKey: a line's number is its identity
            key={line}
            aria-current={line === current ? "step" : undefined}
            className={line === lit ? "lit" : undefined}
            onPointerEnter={() => onHover?.(line)}
          >
            {text}
          </li>
        ))}
      </ol>
      {listing.some((text) => text.includes("emit")) && <p className="hint">emit X: X ← t mod W, then t ← t / W</p>}
    </Panel>
  );
}
