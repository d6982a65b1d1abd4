// Navigation without a page load: fetch the page that the server would show, and swap its regions in.
import { notify } from "./notice.js";

let latest;
let shown = location.pathname + location.search;

/** `keep` is a form that the traveller is editing: only its hidden and place fields are brought up to date. */
export async function go(address, { keep, scrollTo, record = true } = {}) {
  latest?.abort();
  const request = (latest = new AbortController());
  const regions = [...document.querySelectorAll("[data-region]")];
  regions.forEach((region) => region.setAttribute("aria-busy", "true"));
  try {
    const response = await fetch(address, { signal: request.signal });
    if (response.redirected && new URL(response.url).pathname !== location.pathname) return location.assign(response.url);
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    if (!response.ok || regions.some((region) => !page.getElementById(region.id))) {
      return notify(page.querySelector(".lead")?.textContent ?? "That did not work. Try again.");
    }
    const { pathname, search } = new URL(response.url);
    if (record && pathname + search !== shown) history.pushState(null, "", pathname + search);
    shown = pathname + search;
    swap(regions, page);
    copyControls(page, keep);
    document.title = page.title;
    document.dispatchEvent(new Event("swapped"));
    scrollTo?.scrollIntoView();
    scrollTo?.focus({ preventScroll: true });
  } catch (error) {
    if (error.name !== "AbortError") notify("The site is not answering. Check your connection and try again.");
  } finally {
    if (request === latest) regions.forEach((region) => region.removeAttribute("aria-busy"));
  }
}

export function addressOf(...forms) {
  return `${location.pathname}?${new URLSearchParams(forms.flatMap((form) => [...new FormData(form)]))}`;
}

/** Follow live links, Back and Forward. A link with data-scroll also moves to `target`. */
export function goLive(target) {
  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[data-live]");
    if (!link || event.metaKey || event.ctrlKey || event.shiftKey) return;
    event.preventDefault();
    go(link.href, { scrollTo: "scroll" in link.dataset ? target : null });
  });
  addEventListener("popstate", () => {
    if (location.pathname + location.search !== shown) go(location.href, { record: false });
  });
}

function swap(regions, page) {
  const focused = document.activeElement.id;
  for (const region of regions) {
    const fresh = page.getElementById(region.id);
    Object.assign(region.dataset, fresh.dataset);
    region.replaceChildren(...fresh.childNodes);
  }
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

function copyControls(page, keep) {
  const keyOf = (control) => (control.type === "checkbox" ? `${control.name}=${control.value}` : control.name);
  const fresh = new Map([...page.querySelectorAll("form [name]")].map((control) => [keyOf(control), control]));
  for (const control of document.querySelectorAll("form [name]")) {
    const source = fresh.get(keyOf(control));
    const isPlace = control.type === "hidden" || (control.name === "where" && control.getAttribute("aria-expanded") !== "true");
    if (!source || (control.form === keep && !isPlace)) continue;
    control.value = source.value;
    control.checked = source.checked;
  }
}
