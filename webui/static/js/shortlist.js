// The shortlist, kept in this browser alone.
import { notify } from "./notice.js";

const KEY = "staymatch.shortlist";

export function savedHotels() {
  try {
    return JSON.parse(localStorage.getItem(KEY) ?? "[]").filter((hotel) => hotel.id);
  } catch {
    return [];
  }
}

export function toggleSaved(hotel) {
  const saved = savedHotels();
  const others = saved.filter(({ id }) => id !== hotel.id);
  try {
    localStorage.setItem(KEY, JSON.stringify(others.length < saved.length ? others : [...saved, hotel]));
  } catch {
    notify("Your browser does not let this site keep a shortlist.");
  }
  show();
}

function show() {
  const ids = savedHotels().map(({ id }) => id);
  Object.assign(document.getElementById("shortlist-count"), { textContent: ids.length, hidden: !ids.length });
  for (const button of document.querySelectorAll("[data-save]")) {
    const isSaved = ids.includes(button.dataset.save);
    button.setAttribute("aria-pressed", String(isSaved));
    button.querySelector("span").textContent = isSaved ? "Saved" : "Save";
  }
}

document.addEventListener("click", (event) => {
  const { save: id, name, city } = event.target.closest("[data-save]")?.dataset ?? {};
  if (id) toggleSaved({ id, name, city });
});
document.addEventListener("swapped", show);
addEventListener("storage", show);
addEventListener("pageshow", show);
show();
