// The hotel page: its filters apply as they change, and a tap names a mark.
import { addressOf, go, goLive } from "./live.js";

const TYPING_PAUSE_MS = 500;

const forms = [...document.querySelectorAll("form[data-auto]")];
const filters = document.getElementById("review-filters");
const reviews = document.getElementById("reviews");
let typing;
let areMarksNamed = false;

function apply(options) {
  clearTimeout(typing);
  const address = new URL(addressOf(...forms), location);
  address.search = new URLSearchParams([...address.searchParams].filter(([, value]) => value));
  go(address, options);
}

for (const form of forms) {
  form.addEventListener("input", (event) => {
    clearTimeout(typing);
    if (event.target.matches("select")) apply({ keep: form });
    else typing = setTimeout(apply, TYPING_PAUSE_MS, { keep: form });
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    apply({ keep: form });
  });
}

// Through the form, which may be ahead of the address that the link was written for.
document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-filter]");
  if (!link || event.metaKey || event.ctrlKey || event.shiftKey) return;
  event.preventDefault();
  for (const [name, value] of Object.entries(JSON.parse(link.dataset.filter))) filters.elements[name].value = value;
  apply({ keep: filters, scrollTo: reviews });
});

reviews.addEventListener("click", ({ target }) => {
  target.closest("mark[title]")?.classList.toggle("named");
  if (target.id === "name-marks") areMarksNamed = target.checked;
});
document.addEventListener("swapped", () => document.getElementById("name-marks")?.toggleAttribute("checked", areMarksNamed));

goLive(reviews);
