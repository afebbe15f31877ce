import "./export.css";
import { type ReactNode, useState } from "react";
import { absolute } from "../link/location";
import { fullLink } from "../link/useView";
import { Dialog } from "../ui/Dialog";
import { SelectField } from "../ui/Field";
import { FigureOptions } from "./FigureOptions";
import { type Exportable, useExportables } from "./registry";
import { FileOptions, TableOptions } from "./TextOptions";

const KINDS: Record<Exportable["kind"], string> = { figure: "Figures", table: "Tables", file: "Files" };

/** One dialog for everything that the page offers. It works on the page as it was when it opened. */
export function ExportDialog({ onClose }: { onClose: () => void }): ReactNode {
  const [{ items, link }] = useState(() => {
    const offered = useExportables.getState().flatMap(({ current }) => current ?? []);
    return {
      items: Object.keys(KINDS).flatMap((kind) => offered.filter((item) => item.kind === kind)),
      link: absolute(fullLink()),
    };
  });
  const [chosen, choose] = useState("0");
  const item = items[Number(chosen)];
  const choices = items.map((each, index) => ({
    value: String(index),
    label: each.kind === "figure" ? each.figure.title : each.title,
    group: KINDS[each.kind],
  }));
  return (
    <Dialog title="Export" className="export" onClose={onClose}>
      <div className="export-body">
        <SelectField label="What" value={chosen} choices={choices} onChange={choose} />
        {item?.kind === "figure" && <FigureOptions key={chosen} item={item} link={link} />}
        {item?.kind === "table" && <TableOptions key={chosen} item={item} />}
        {item?.kind === "file" && <FileOptions key={chosen} item={item} />}
      </div>
    </Dialog>
  );
}
