import { type ReactNode, useState } from "react";
import { type Answer, useAnswer } from "../core/useAnswer";
import { RefusalNote, SelectField } from "../ui/Field";
import { Actions } from "./Actions";
import type { FileExport, TableExport } from "./registry";
import { TABLE_FORMATS, type TableFormat } from "./tables";

const PREVIEW_CHARACTERS = 6000;

export function TextPreview({ text: { value, refusal } }: { text: Answer<string> }): ReactNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
    <section className="export-preview" aria-label="Preview" tabIndex={0}>
      {refusal ? (
        <RefusalNote refusal={refusal} />
      ) : (
        <pre>{value && value.length > PREVIEW_CHARACTERS ? `${value.slice(0, PREVIEW_CHARACTERS)}…` : value}</pre>
      )}
    </section>
  );
}

export function TableOptions({ item }: { item: TableExport }): ReactNode {
  const [format, setFormat] = useState<TableFormat>("csv");
  const table = useAnswer("table", async () => item.table());
  const text = table.value && TABLE_FORMATS[format].write(table.value);
  const formats = Object.entries(TABLE_FORMATS).map(([value, { label }]) => ({ value: value as TableFormat, label }));
  return (
    <>
      <div className="export-options">
        <SelectField label="Format" value={format} choices={formats} onChange={setFormat} />
      </div>
      {text && <Actions fileName={`${table.value?.name}.${format}`} make={async () => text} copyAs="text/plain" />}
      <TextPreview text={{ ...table, value: text }} />
    </>
  );
}

export function FileOptions({ item }: { item: FileExport }): ReactNode {
  const text = useAnswer("file", async () => item.contents());
  const { value } = text;
  return (
    <>
      {value !== undefined && <Actions fileName={item.fileName} make={async () => value} copyAs="text/plain" />}
      <TextPreview text={text} />
    </>
  );
}
