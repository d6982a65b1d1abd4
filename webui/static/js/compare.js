// The shortlist's page: the saved hotels, and the table that compares some of them.
import { withSearch } from "./carried.js";
import { go, goLive } from "./live.js";
import { checkSaved } from "./saved-check.js";
import { listSaved, onceAClick } from "./saved-list.js";
import { hotelOf, shortlist } from "./shortlist.js";
import { watchLists } from "./stored.js";

const table = document.getElementById("comparison");
const undo = document.getElementById("undo-column");
let putBack;

const shownIds = () => table.dataset.hotels.split(",").filter(Boolean);
const unsaved = () => [...table.querySelectorAll("[data-save]")].map(hotelOf).filter(({ id }) => !shortlist.has(id));

/** `idsNow` is asked once the answers before it have come. */
function show(idsNow, { scrollTo, onShown = closeUndo } = {}) {
  go(() => withSearch("/compare", idsNow().map((id) => ["hotel", id])), { scrollTo, onShown });
}

/** Gives what puts it back where it was. */
function removeColumn(id, onShown) {
  const others = () => shownIds().filter((other) => other !== id);
  const place = shownIds().indexOf(id);
  if (place < 0) return () => {};
  show(others, { onShown });
  return () => show(() => others().toSpliced(place, 0, id));
}

const removeClicked = onceAClick(({ dataset: { removeColumn: id, name } }) => {
  const undoIt = removeColumn(id, () => {
    putBack = undoIt;
    undo.hidden = false;
    undo.querySelector("span").textContent = `Removed ${name} from the comparison.`;
    undo.querySelector("button").focus({ preventScroll: true });
  });
});

function closeUndo() {
  if (undo.contains(document.activeElement)) table.focus({ preventScroll: true });
  undo.hidden = true;
}

table.addEventListener("click", (event) => {
  if (event.target.closest("#save-all")) shortlist.update([...shortlist.all(), ...unsaved()]);
  const link = event.target.closest("[data-remove-column]");
  if (!link) return;
  event.preventDefault();
  removeClicked(link);
});

undo.addEventListener("click", ({ target }) => {
  if (target.matches(".undo")) putBack();
  if (target.closest("button")) closeUndo();
});
addEventListener("popstate", closeUndo);

watchLists(() => {
  const label = document.querySelector("#save-all span");
  if (label) label.textContent = unsaved().length ? "Save these hotels" : "All saved";
});

goLive(table);
listSaved(document.getElementById("shortlist"), {
  shownIds,
  removeColumn,
  compare: (ids) => show(() => ids, { scrollTo: table }),
});
checkSaved(document.getElementById("shortlist-changes"));
