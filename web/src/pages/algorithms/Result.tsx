import { memo, type ReactNode } from "react";
import type { FactStage, Outline } from "../../core/algorithms";
import { copyText } from "../../ui/clipboard";
import { Icon } from "../../ui/Icon";
import { Panel } from "../../ui/Panel";

const STAGES: [FactStage, string][] = [
  ["constants", "Constants"],
  ["entry", "Into the domain: Montgomery product with R²"],
  ["product", "The product"],
  ["exit", "Out of the domain: Montgomery product with 1"],
];

const MOST_DIGITS = 22;

export const Result = memo(function Result({ outline: { facts, verdict } }: { outline: Outline }): ReactNode {
  const stages = STAGES.filter(([stage]) => facts.some((fact) => fact.stage === stage));
  return (
    <Panel title="Result" className="result">
      {stages.map(([stage, heading]) => (
        <div key={stage}>
          {stages.length > 1 && <h3>{heading}</h3>}
          <dl>{facts.map((fact) => fact.stage === stage && <Value key={fact.label} {...fact} />)}</dl>
        </div>
      ))}
      <h3 className={verdict.agrees ? "agrees" : "refusal"}>
        <Icon name={verdict.agrees ? "check" : "close"} /> {verdict.agrees ? "Agrees" : "Disagrees"} with big-integer
        arithmetic
      </h3>
      <dl>
        <Value label={verdict.formula} value={verdict.expected} />
      </dl>
    </Panel>
  );
});

function Value({ label, value }: { label: string; value: string }): ReactNode {
  return (
    <div>
      <dt>{label}</dt>
      <dd>
        <button type="button" title={`Copy ${value}`} onClick={() => copyText(value, "Number copied.")}>
          {value.length > MOST_DIGITS ? `${value.slice(0, 11)}…${value.slice(-9)}` : value}
        </button>
      </dd>
    </div>
  );
}
