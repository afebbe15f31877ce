// The current link, kept in step with the address bar and the browser's history.

import { create } from "zustand";
import { formatLink, type Link, parseLink } from "./format";

/** Writing the address costs as much as a step, so a run of steps is written when it pauses, or else this often. */
const WRITE_PAUSE = 350;
const LONGEST_UNWRITTEN = 3000;
/** Edits of one field that follow each other this closely, as in typing, share a history entry. */
const TYPING_PAUSE = 1200;

export const useLink = create<Link>(() => parseLink(location.hash));

const lastVisited = new Map<string, Link>();
let cooling: ReturnType<typeof setTimeout> | undefined;
let unwritten: Link | undefined;
/** The address as this module last saw or wrote it. */
let seen = location.hash;
let writtenAt = 0;
let lastEdit = { name: "", time: 0 };

useLink.subscribe((link) => lastVisited.set(link.page, link));
lastVisited.set(useLink.getState().page, useLink.getState());

addEventListener("hashchange", follow);
// Before a click can follow a link, so that Back returns to the very step.
addEventListener("pointerdown", flush, true);

/** The address changes some time before its event comes, so whatever writes it looks first. */
function follow(): void {
  if (location.hash === seen) return;
  seen = location.hash;
  unwritten = undefined;
  lastEdit = { name: "", time: 0 };
  useLink.setState(parseLink(location.hash), true);
}

function write(method: "pushState" | "replaceState", link: Link): void {
  history[method](null, "", formatLink(link));
  [seen, writtenAt] = [location.hash, performance.now()];
}

/** Writes the address now, for a change that a reload must not miss. */
export function flush(): void {
  follow();
  if (unwritten) write("replaceState", unwritten);
  unwritten = undefined;
}

function replaceSoon(link: Link): void {
  unwritten = link;
  if (!cooling || performance.now() - writtenAt > LONGEST_UNWRITTEN) flush();
  clearTimeout(cooling);
  cooling = setTimeout(() => {
    cooling = undefined;
    flush();
  }, WRITE_PAUSE);
}

/** An `edit`, named after what changed, can be undone with Back. Stepping has no name, and cannot. */
export function go(link: Link, edit?: string): void {
  const time = performance.now();
  if (edit !== undefined && (edit !== lastEdit.name || time - lastEdit.time > TYPING_PAUSE)) {
    flush();
    write("pushState", link);
  } else {
    replaceSoon(link);
  }
  if (edit !== undefined) lastEdit = { name: edit, time };
  useLink.setState(link, true);
}

/** Changes the link of `page`. If the reader has left that page by now, the change waits there for them. */
export function amend(page: string, change: (link: Link) => Link, edit?: string): void {
  follow();
  const current = useLink.getState();
  if (current.page === page) go(change(current), edit);
  else lastVisited.set(page, change(lastVisited.get(page) ?? { page, params: {} }));
}

/** Where the reader last was on a page, for the navigation bar. A first visit goes to `params`. */
export function returnTo(page: string, params: Link["params"] = {}): string {
  return formatLink(lastVisited.get(page) ?? { page, params });
}

export function absolute(link: Link): string {
  return new URL(formatLink(link), location.href).href;
}
