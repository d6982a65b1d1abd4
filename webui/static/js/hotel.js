// The hotel page: its filters apply as they change, and a tap names a mark.
import { edit } from "./live-controls.js";
import { sendAsEdited } from "./live-forms.js";
import { goLive } from "./live.js";

const filters = document.getElementById("review-filters");
const reviews = document.getElementById("reviews");
const send = sendAsEdited([filters, document.getElementById("trend-choice")]);
let areMarksNamed = false;

// Through the form, which may be ahead of the address that the link was written for.
document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-filter]");
  if (!link || event.metaKey || event.ctrlKey || event.shiftKey) return;
  event.preventDefault();
  for (const [name, value] of Object.entries(JSON.parse(link.dataset.filter))) edit(filters.elements[name], value);
  send({ scrollTo: reviews });
});

reviews.addEventListener("click", ({ target }) => {
  target.closest("mark[title]")?.classList.toggle("named");
  if (target.id === "name-marks") areMarksNamed = target.checked;
});
document.addEventListener("swapped", () => document.getElementById("name-marks")?.toggleAttribute("checked", areMarksNamed));

goLive(reviews);

// On a slow connection, a filter can be set before this script has come.
const isEdited = (control) => (control.options ? !control.selectedOptions[0].defaultSelected : control.value !== control.defaultValue);
if ([...filters.querySelectorAll("input, select")].some(isEdited)) send();
