// Swaps a fetched page's regions in, and keeps the keyboard's place and whatever was unfolded.
const FOCUSABLE = "a, button, summary, input, select, [tabindex]";

export function swapRegions(regions, page) {
  const focused = document.activeElement;
  const home = regions.find((region) => region.contains(focused));
  const [trail, unfolded] = [idsAround(focused), document.querySelectorAll("[data-region] details[open] > summary[id]")];
  for (const region of regions) {
    const fresh = page.getElementById(region.id);
    Object.assign(region.dataset, fresh.dataset);
    region.replaceChildren(...fresh.childNodes);
  }
  for (const { id } of unfolded) document.getElementById(id)?.closest("details")?.setAttribute("open", "");
  if (home && !focused.isConnected) refocus(focused, trail, home);
}

function idsAround(element) {
  return element ? [element.id, ...idsAround(element.parentElement)].filter(Boolean) : [];
}

/** The same control in the same card if it is still there, and else the region's heading, or the region. */
function refocus(lost, trail, home) {
  const nameOf = (element) => element.ariaLabel ?? element.textContent;
  const around = trail.map((id) => document.getElementById(id)).find(Boolean);
  const twin = around.id === lost.id ? around : [...around.querySelectorAll(FOCUSABLE)].find((other) => nameOf(other) === nameOf(lost));
  twin?.focus({ preventScroll: true });
  if (document.activeElement !== document.body) return;
  const heading = home.querySelector("h2") ?? home;
  heading.tabIndex = -1;
  heading.focus({ preventScroll: true });
}
