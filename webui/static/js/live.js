// Navigation without a page load: fetch the page that the server would show, and swap its regions in.
// Steps take turns, and each works out its address when its turn comes, so a slow answer loses none of them.
import { rebased } from "./live-address.js";
import { forgetEdits, showControls, undoEdits } from "./live-controls.js";
import { swapRegions } from "./live-regions.js";
import { notify } from "./notice.js";
import { positionHeaders } from "./position.js";

const PATIENCE_MS = 20000;

const waiting = [];
let current;
let shown = here();

const lastStep = () => waiting.at(-1) ?? current;

class Refusal extends Error {}

/**
 * `addressNow` gives the address when its turn comes. A step takes the place of the one before it if their `kind` is the same.
 * `replaces` says, at that time too, whether to write over the current entry of the history. `onShown` follows a success.
 */
export function go(addressNow, { kind, scrollTo, replaces, onShown } = {}) {
  if (kind && lastStep()?.kind === kind) lastStep().request.abort();
  waiting.push({ addressNow, kind, scrollTo, replaces, onShown, askedAt: performance.now(), request: new AbortController() });
  if (!current) takeTurns();
}

/** Follow live links, Back and Forward. A link with data-scroll also moves to `target`. */
export function goLive(target) {
  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[data-live]");
    if (!link || event.metaKey || event.ctrlKey || event.shiftKey) return;
    event.preventDefault();
    const from = shown;
    const onto = lastStep()?.kind === "link" ? lastStep().addressNow : () => shown; // links in a row go as one
    go(() => rebased(link, from, onto()), { kind: "link", scrollTo: "scroll" in link.dataset ? target : null });
  });
  addEventListener("popstate", () => {
    if (here() === shown && current?.kind !== "history") return; // a link within the page
    for (const step of [current, ...waiting]) step?.request.abort();
    forgetEdits();
    document.dispatchEvent(new Event("retraced"));
    go(here, { kind: "history", replaces: () => true });
  });
  // A page load cannot send the precise position, so ask again with it.
  if (positionHeaders(shown)) go(here, { replaces: () => true });
}

function here() {
  return location.pathname + location.search;
}

async function takeTurns() {
  const regions = [...document.querySelectorAll("[data-region]")];
  regions.forEach((region) => region.setAttribute("aria-busy", "true"));
  while ((current = waiting.shift())) {
    if (!current.request.signal.aborted) await take(current, regions);
  }
  regions.forEach((region) => region.removeAttribute("aria-busy"));
}

async function take(step, regions) {
  const address = step.addressNow();
  const replaces = step.replaces?.();
  try {
    const signal = AbortSignal.any([step.request.signal, AbortSignal.timeout(PATIENCE_MS)]);
    const response = await fetch(address, { signal, headers: positionHeaders(address) ?? {} });
    if (new URL(response.url).pathname !== location.pathname) return location.assign(response.url);
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    if (!response.ok || regions.some((region) => !page.getElementById(region.id))) {
      throw new Refusal(page.querySelector(".lead")?.textContent ?? "That did not work. Try again.");
    }
    record(new URL(response.url), replaces);
    show(page, regions, step);
  } catch (error) {
    if (!step.request.signal.aborted) fail(error);
  }
}

function record({ pathname, search }, replaces) {
  shown = pathname + search;
  if (shown !== here()) history[replaces ? "replaceState" : "pushState"](null, "", shown);
}

function show(page, regions, { askedAt, scrollTo, onShown }) {
  showControls(page, askedAt);
  swapRegions(regions, page);
  document.title = page.title;
  document.dispatchEvent(new Event("swapped"));
  onShown?.();
  scrollTo?.scrollIntoView();
  scrollTo?.focus({ preventScroll: true });
}

function fail(error) {
  undoEdits();
  if (here() !== shown) history.replaceState(null, "", shown); // it was Back that failed
  notify(error instanceof Refusal ? error.message : "The site is not answering, so nothing has changed. Check your connection and try again.");
  document.dispatchEvent(new Event("failed"));
}
