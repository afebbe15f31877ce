import type { ReactNode } from "react";
import { hardware, type Radix } from "../../core/hardware";
import { useAnswer } from "../../core/useAnswer";
import { Panel } from "../../ui/Panel";
import type { ShownRun } from "./useCircuit";

export function ResultPanel({ run: { request, summary }, radix }: { run: ShownRun; radix: Radix }): ReactNode {
  const spelt = useAnswer([request, radix], () => hardware.call((core) => core.spellResult(request, radix)));
  const [result, reduced] = spelt.value ?? [];
  const meanings = {
    mul: `${summary.circuit.family === "radix2" ? "X·Y" : "a·b"} / 2^${summary.rBits}`,
    add: "a + b",
    sub: "a − b + 2n",
    program: "Last result",
  };
  return (
    <Panel title="Result" aside="as the circuit leaves it">
      <dl className="circuit-result">
        <dt>{meanings[request.operation]}</dt>
        <dd>{result}</dd>
        {reduced !== result && (
          <>
            <dt>Fully reduced</dt>
            <dd>{reduced}</dd>
          </>
        )}
      </dl>
    </Panel>
  );
}
