import type { ReactNode } from "react";
import type { ProcessorCatalogue, Refusal, Remedy } from "../../core/processors";
import type { Update } from "../../link/useView";
import { NumberField, RefusalNote } from "../../ui/Field";
import { Menu, Segmented } from "../../ui/Select";
import { Costs } from "./Costs";
import { KernelActions, KernelFields } from "./KernelFields";
import { OwnFields } from "./own/OwnFields";
import type { Program } from "./own/program";
import { COST_PANELS, type PanelProps, panelsFor } from "./panels";
import { type Run, withSubject } from "./runs";
import { DEFAULT_OPERANDS, FRESH_RUN, type ProcessorsView, viewField } from "./view";

export interface InputsProps {
  catalogue: ProcessorCatalogue;
  view: ProcessorsView;
  update: Update<ProcessorsView>;
  program: Program;
  refusal?: Refusal;
  run?: Run;
}

type TextKey = {
  [Key in keyof ProcessorsView]: string extends ProcessorsView[Key] ? Key : never;
}[keyof ProcessorsView];

const PROGRAMS = [
  { value: "kernel", label: "Built-in kernel" },
  { value: "own", label: "Your code" },
] as const;

/** The value, the refusal and the handlers of one text field of the view. */
export function fieldOf({ view, update, refusal }: InputsProps, name: TextKey) {
  return {
    value: view[name],
    onChange: (value: string) => update({ [name]: value }),
    refusal: refusal?.field && viewField(refusal.field) === name ? refusal : undefined,
    onRemedy: ({ field, value }: Remedy) => update({ [viewField(field)]: value }),
  };
}

export function Inputs({ panels, ...props }: InputsProps & { panels?: PanelProps }): ReactNode {
  const { view, update, refusal, run } = props;
  return (
    <>
      <Segmented
        label="Program"
        value={view.program}
        choices={PROGRAMS}
        onChange={(program) => update({ program, ...FRESH_RUN, ...DEFAULT_OPERANDS })}
      />
      {view.program === "own" ? <OwnFields {...props} /> : <KernelFields {...props} />}
      {refusal && refusal.field === undefined && <RefusalNote refusal={refusal} />}
      {run && <Costs outline={run.outline} clock={view.clock} />}
      {panels &&
        panelsFor(COST_PANELS, panels.moment.run.outline).map(({ id, Component }) => (
          <Component key={id} {...panels} />
        ))}
      <OperandFields {...props} />
      {view.program === "kernel" && run && <KernelActions {...props} run={run} />}
    </>
  );
}

function OperandFields(props: InputsProps): ReactNode {
  const { view, update, run } = props;
  const used = run?.outline.report.operands;
  const isPoint = used ? used.x !== "" : view.x !== "" || /scalarmul/.test(view.kernel);
  const names = isPoint ? (["a", "x", "y"] as const) : used?.b === "" ? (["a"] as const) : (["a", "b"] as const);
  const labels = { a: isPoint ? "Scalar K" : "A", b: "B", x: "Point x", y: "Point y" };
  const examples = run?.outline.examples ?? [];
  const randomise = (): void => {
    const seed = Math.floor(Math.random() * 2 ** 32);
    // If this is refused, the field at fault says why already.
    if (run) withSubject(run.request.subject, (core) => core.randomOperands(seed)).then(update, () => {});
  };
  return (
    <>
      {names.map((name) => (
        <NumberField
          key={name}
          label={labels[name]}
          {...fieldOf(props, name)}
          placeholder={view[name] === "" ? used?.[name] : undefined}
          hint={view[name] !== "" && used && used[name] !== view[name].toLowerCase() && `Read as ${used[name]}`}
        />
      ))}
      <div className="row">
        <button type="button" disabled={!run} onClick={randomise}>
          Random
        </button>
        <Menu
          label="Edge cases"
          choices={examples.map(({ label }) => ({ value: label, label }))}
          onPick={(picked) => update(examples.find(({ label }) => label === picked)?.operands ?? {})}
        />
      </div>
    </>
  );
}
