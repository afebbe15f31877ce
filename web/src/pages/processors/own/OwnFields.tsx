import type { ReactNode } from "react";
import type { Operation } from "../../../core/processors";
import { download } from "../../../export/download";
import { useExportable } from "../../../export/registry";
import { deleteDraft, drafts, restoreDraft, settingsOf } from "../../../kernels/drafts";
import { OPERATIONS } from "../../../kernels/format";
import { toLink } from "../../../kernels/linkedCode";
import { DEFAULT_OPERANDS, FRESH_RUN, PROCESSORS_VIEW } from "../../../kernels/view";
import { linkTo } from "../../../link/format";
import { useCompletion } from "../../../link/share";
import { Checkbox, NumberField, SelectField, TextField } from "../../../ui/Field";
import { FileButton } from "../../../ui/FileButton";
import { More } from "../../../ui/More";
import { notify } from "../../../ui/notices";
import { fieldOf, type InputsProps } from "../fields";
import { openFiles } from "./files";
import { openExample, opening, openSource, useBinaries } from "./program";

const EXAMPLE = "/example";
const NEW = "/new";
const BLANK =
  "/* void multiply(uint8_t *r, const uint8_t *a, const uint8_t *b) */\n    .global multiply\nmultiply:\n    ret\n";

export function OwnFields(props: InputsProps): ReactNode {
  const { catalogue, view, update, program } = props;
  const device = catalogue.devices.find(({ name }) => name === view.mcu);
  const routines = program.summary?.routines ?? [];
  const isModular = view.operation !== "product" && view.operation !== "square";
  const call = { ...fieldOf(props, "call"), onChange: (name: string) => update({ call: name, step: 0 }) };
  const rarer = ["pointers", "registers", "writes", "carry", "clobbers", "defines", "maxCycles"] as const;
  const text = (name: (typeof rarer)[number], label: string, placeholder?: string, hint?: string): ReactNode => (
    <TextField {...fieldOf(props, name)} {...{ label, placeholder, hint }} />
  );
  const flag = (name: "fullRange" | "reduced" | "inPlace", label: string): ReactNode => (
    <Checkbox label={label} checked={view[name]} onChange={(on) => update({ [name]: on })} />
  );
  return (
    <>
      <FileField {...props} />
      <div className="field-pair">
        <SelectField
          label="Processor"
          {...fieldOf(props, "mcu")}
          choices={catalogue.devices.map(({ name, title }) => ({ value: name, label: title }))}
          onChange={(mcu) => update({ mcu, ...FRESH_RUN })}
        />
        {routines.length > 0 ? (
          <SelectField
            label="Routine"
            {...call}
            value={view.call || (routines[0] ?? "")}
            choices={routines.map((name) => ({ value: name, label: name }))}
          />
        ) : (
          <TextField label="Routine" {...call} placeholder="Address" />
        )}
      </div>
      <SelectField
        label="It computes"
        value={view.operation}
        choices={Object.entries(OPERATIONS).map(([value, label]) => ({ value: value as Operation, label }))}
        onChange={(operation) => update({ operation, ...DEFAULT_OPERANDS })}
      />
      {isModular && <NumberField label="Modulus M" {...fieldOf(props, "modulus")} />}
      <TextField
        label="Bits in an operand"
        {...fieldOf(props, "bits")}
        placeholder={isModular ? "As many as M needs" : undefined}
      />
      {["mul", "sqr", "inv"].includes(view.operation) && (
        <TextField
          label="Bits in R"
          {...fieldOf(props, "rBits")}
          placeholder="As in an operand"
          hint="0 for plain a·b mod M."
        />
      )}
      <More label="Arguments and limits" matters={rarer.some((name) => fieldOf(props, name).refusal)}>
        {isModular && flag("fullRange", "Operands may be M or more")}
        {isModular && flag("reduced", "Results must be below M")}
        {flag("inPlace", "It must work with r = a, r = b and a = b")}
        {text(
          "pointers",
          "Pointers to r, a and b",
          device?.arguments,
          "By default, as C passes them. Numbers are little-endian.",
        )}
        {text("registers", "Further arguments", "None", "Such as r18=32, or r18=M for a pointer to the modulus.")}
        {text("writes", "Bytes in memory", "None", "Such as 0x400=fbff, or with a symbol for the address.")}
        {text("carry", "It returns a carry in", "Nothing", "A register, C for the flag, or return.")}
        {text("clobbers", "Call-saved registers it may change", "None", "Such as r2-r17, or all.")}
        {text("defines", "Macros", "None", "Such as BITS=256 FAST.")}
        {text("maxCycles", "Stop after this many cycles", "200000000")}
      </More>
    </>
  );
}

function FileField(props: InputsProps): ReactNode {
  const { view, update, program } = props;
  const { source, bytes } = program;
  const { byId: saved, isUnsaved } = drafts.use();
  const binaries = useBinaries();
  const names = new Set([view.file, ...[...saved.keys()].reverse(), ...binaries.keys()]);
  const save = (): void => download(view.file, bytes?.slice() ?? "");
  useExportable(
    source === undefined
      ? undefined
      : { kind: "file", title: "Your source", fileName: view.file, contents: () => source, isInput: true },
  );
  // An address may name a draft and no more. Whoever is sent the link has no such draft.
  useCompletion(() => {
    if (!bytes) return {};
    const { code, fingerprint } = toLink(bytes);
    return { data: { code, fingerprint }, leftBehind: code ? undefined : { what: view.file, save } };
  });

  const choose = (name: string): void => {
    const code = binaries.get(name) ?? saved.get(name);
    if (name === EXAMPLE) update(openExample());
    else if (name === NEW) update(openSource("untitled.S", BLANK));
    else if (code !== undefined) update({ ...opening(name, code), ...settingsOf(name), ...DEFAULT_OPERANDS });
  };
  const remove = (text: string): void => {
    update(openExample());
    deleteDraft(view.file, text);
    // The reader may be on another page by then.
    const undo = (): void =>
      location.assign(
        linkTo("processors", PROCESSORS_VIEW, {
          ...view,
          ...opening(restoreDraft(view.file, text), text),
          call: view.call,
        }),
      );
    notify(`${view.file} is deleted.`, "news", { label: "Undo", run: undo });
  };
  const isDraft = source !== undefined && saved.get(view.file) === source;
  const whereabouts = [
    isDraft &&
      (isUnsaved(view.file) ? "It is not saved: browser storage is blocked or full." : "It is saved in this browser."),
    bytes && (view.fingerprint ? "It is too long for a link: share the file." : view.code && "The link holds it."),
  ];
  return (
    <>
      <SelectField
        label="File"
        {...fieldOf(props, "file")}
        onChange={choose}
        choices={[
          ...[...names].map((name) => ({ value: name, label: name })),
          { value: EXAMPLE, label: "The leak example", group: "Start from" },
          { value: NEW, label: "An empty routine", group: "Start from" },
        ]}
        hint={`Drop source, objects, a folder, or an ELF, HEX or TI-TXT file here. Nothing is uploaded. ${whereabouts.filter(Boolean).join(" ")}`}
      />
      <div className="row">
        <FileButton
          label="Open…"
          className="small"
          multiple
          onFile={(_, all) =>
            openFiles(
              all.map((each) => [each.name, each]),
              view,
              update,
            )
          }
        />
        {source !== undefined && (
          <button type="button" className="small" onClick={save}>
            Save
          </button>
        )}
        {isDraft && (
          <button type="button" className="small quiet" onClick={() => remove(source)}>
            Delete draft
          </button>
        )}
      </div>
    </>
  );
}
