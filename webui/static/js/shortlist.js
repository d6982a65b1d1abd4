// The shortlist, kept in this browser alone.
import { storedList, watchLists } from "./stored.js";

export const shortlist = storedList("shortlist");

export const hotelOf = ({ dataset: { save: id, name, city } }) => ({ id, name, city });

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-save]");
  if (button && event.detail < 2) shortlist.toggle(hotelOf(button)); // a double click would take itself back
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
