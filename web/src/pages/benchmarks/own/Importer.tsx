import { type ReactNode, useState } from "react";
import { toRefusal } from "../../../core/refusal";
import { Field } from "../../../ui/Field";
import { grouped, precise } from "../../../ui/format";
import { decode } from "./decode";
import type { DecimalMark } from "./numbers";
import { Ambiguity, MOST_BYTES, readResults } from "./reader";
import { addOwnRows } from "./store";

const MOST_NOTES = 5;

type Outcome = { added: string; notes: string[] } | { failure: string } | { question: Ambiguity; text: string };

export function Importer(): ReactNode {
  const [pasted, setPasted] = useState("");
  const [outcome, setOutcome] = useState<Outcome>();

  const read = (text: string, decimal?: DecimalMark): void => {
    try {
      const { rows, notes } = readResults(text, decimal);
      const fresh = addOwnRows(rows);
      const known = fresh < rows.length ? ` ${grouped(rows.length - fresh)} were there already.` : "";
      setOutcome({ added: `Added ${grouped(fresh)} row${fresh === 1 ? "" : "s"}.${known}`, notes });
      if (text === pasted) setPasted("");
    } catch (thrown) {
      setOutcome(thrown instanceof Ambiguity ? { question: thrown, text } : { failure: toRefusal(thrown).message });
    }
  };
  const open = async (file: File | undefined): Promise<void> => {
    if (!file) return;
    try {
      if (file.size > MOST_BYTES) throw new Error(`${file.name} is over 16 MiB, which is the limit for a file.`);
      read(decode(new Uint8Array(await file.arrayBuffer())));
    } catch (thrown) {
      setOutcome({ failure: toRefusal(thrown).message });
    }
  };

  return (
    <>
      <Field
        label="Open a CSV file"
        hint={
          <>
            Start from the{" "}
            <a href="examples/results-template.csv" download>
              template
            </a>
            . Only a method and one result are required.
          </>
        }
      >
        {(attributes) => (
          <input
            {...attributes}
            type="file"
            accept=".csv,.tsv,.txt,.md,text/csv"
            onChange={({ target }) => {
              void open(target.files?.[0]);
              // So that the same file can be chosen again after it has been mended.
              target.value = "";
            }}
          />
        )}
      </Field>
      <Field label="Or paste cells, with their headings">
        {(attributes) => (
          <textarea
            {...attributes}
            className="number"
            rows={6}
            wrap="off"
            value={pasted}
            onChange={(event) => setPasted(event.target.value)}
          />
        )}
      </Field>
      <button type="button" disabled={!pasted.trim()} onClick={() => read(pasted)}>
        Add the pasted rows
      </button>
      {outcome && "failure" in outcome && (
        <p className="hint refusal" role="alert">
          {outcome.failure} Nothing was added.
        </p>
      )}
      {outcome && "question" in outcome && (
        <div className="card">
          <p role="alert">{outcome.question.message} Which is it? The answer holds for the whole table.</p>
          <div className="row">
            {([".", ","] as const).map((mark) => (
              <button key={mark} type="button" className="small" onClick={() => read(outcome.text, mark)}>
                {`${precise(outcome.question.readings[mark]).replaceAll(",", "")} (decimal ${mark === "." ? "point" : "comma"})`}
              </button>
            ))}
          </div>
        </div>
      )}
      {outcome && "added" in outcome && (
        <div role="status">
          <p>{outcome.added}</p>
          {outcome.notes.slice(0, MOST_NOTES).map((note) => (
            <p key={note} className="hint">
              {note}
            </p>
          ))}
          {outcome.notes.length > MOST_NOTES && (
            <p className="hint">And {outcome.notes.length - MOST_NOTES} more notes like these.</p>
          )}
        </div>
      )}
    </>
  );
}
