import "./ranking.css";
import type { ReactNode } from "react";
import { algorithms, type MulRequest } from "../../core/algorithms";
import { useAnswer } from "../../core/useAnswer";
import { Dialog } from "../../ui/Dialog";
import { RefusalNote } from "../../ui/Field";
import { grouped } from "../../ui/format";

interface RankingDialogProps {
  request: MulRequest;
  onPick: (method: string) => void;
  onClose: () => void;
}

/** Every modular method on the modulus in hand, the cheapest first. */
export function RankingDialog({ request, onPick, onClose }: RankingDialogProps): ReactNode {
  const { value: ranking, refusal } = useAnswer(request, (asked) => algorithms.call((core) => core.rank(asked)));
  return (
    <Dialog title="Methods for this modulus" className="ranking" onClose={onClose}>
      {refusal && <RefusalNote refusal={refusal} />}
      {!ranking && !refusal && <p className="muted">Running every method…</p>}
      {ranking && (
        <>
          <p>
            The modulus is {ranking.shape}. These are the word operations of one product, measured at your word size.
            Converting into a domain is not counted.
          </p>
          <table className="data-table">
            <thead>
              <tr>
                <th>Method</th>
                <th>Multiplications</th>
                <th>Additions</th>
                <th>Loads and stores</th>
                <th>In all</th>
              </tr>
            </thead>
            <tbody>
              {ranking.fitting.map(({ id, name, isSpecial, counts, total }) => (
                <tr key={id}>
                  <td>
                    <button type="button" className="small" onClick={() => onPick(id)}>
                      {name}
                    </button>
                    {isSpecial && <span className="special">suits its shape</span>}
                  </td>
                  <td>{grouped(counts.mul)}</td>
                  <td>{grouped(counts.add)}</td>
                  <td>{grouped(counts.load + counts.store)}</td>
                  <td>
                    <strong>{grouped(total)}</strong>
                  </td>
                </tr>
              ))}
            </tbody>
          </table>
          {ranking.unfit.length > 0 && (
            <details>
              <summary>Why {ranking.unfit.length} others do not fit</summary>
              <ul className="hint">
                {ranking.unfit.map(({ id, why }) => (
                  <li key={id}>{why}</li>
                ))}
              </ul>
            </details>
          )}
        </>
      )}
    </Dialog>
  );
}
