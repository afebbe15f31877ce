import { type ReactNode, useState } from "react";
import type { MemoryRegion } from "../../core/processors";
import { Panel } from "../../ui/Panel";
import { hex } from "./format";
import type { PanelProps } from "./panels";
import { toggled } from "./view";

export function Memory({
  moment: { frame },
  view,
  update,
  onWindow,
}: PanelProps & { onWindow: (address?: number) => void }): ReactNode {
  const [typed, setTyped] = useState("");
  const addressOf = (text: string): number | undefined =>
    /^(0x)?[\da-f]{1,5}$/i.test(text) ? Number.parseInt(text, 16) : undefined;
  const look = (
    <input
      className="small address"
      aria-label="Also show memory at this hex address"
      aria-invalid={typed !== "" && addressOf(typed) === undefined}
      placeholder="Show address…"
      value={typed}
      onChange={({ target: { value } }) => {
        setTyped(value);
        onWindow(addressOf(value.trim()));
      }}
    />
  );
  const cell = ({ name, address: start }: MemoryRegion, byte: number, index: number): ReactNode => {
    const address = start + index;
    const state = frame.written.includes(address) ? "changed" : frame.read.includes(address) ? "read" : undefined;
    return (
      <button
        key={address}
        type="button"
        className={`bare-cell ${state ?? (name === "Stack" && address < frame.stackPointer ? "free" : "")}`}
        title={`${name}[${index}], at ${hex(address, 4)}\nClick to stop when it is read or written`}
        aria-pressed={view.watchMemory.includes(address)}
        onClick={() => update({ watchMemory: toggled(view.watchMemory, address) }, { history: false })}
      >
        {hex(byte, 2)}
      </button>
    );
  };
  return (
    <Panel title="Memory, low byte first" aside={look}>
      {frame.memory.map((region) => (
        <div key={region.name} className="region">
          <span>
            <b>{region.name}</b> {hex(region.address, 4)}
          </span>
          <div>
            {region.bytes.length > 0
              ? region.bytes.map((byte, index) => cell(region, byte, index))
              : "No memory there."}
          </div>
        </div>
      ))}
    </Panel>
  );
}
