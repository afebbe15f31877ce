import type { ReactNode } from "react";
import { Dialog } from "../ui/Dialog";

export function ExportDialog({ onClose }: { onClose: () => void }): ReactNode {
  return (
    <Dialog title="Export" onClose={onClose}>
      …
    </Dialog>
  );
}
