// The shortlist, kept in this browser alone.
import { storedList, watchLists } from "./stored.js";

export const shortlist = storedList("shortlist");

document.addEventListener("click", (event) => {
  const { save: id, name, city } = event.target.closest("[data-save]")?.dataset ?? {};
  if (id) shortlist.toggle({ id, name, city });
});

watchLists(() => {
  const ids = shortlist.all().map(({ id }) => id);
  Object.assign(document.getElementById("shortlist-count"), { textContent: ids.length, hidden: !ids.length });
  for (const button of document.querySelectorAll("[data-save]")) {
    const isSaved = ids.includes(button.dataset.save);
    button.setAttribute("aria-pressed", String(isSaved));
    button.querySelector("span").textContent = isSaved ? "Saved" : "Save";
  }
});
