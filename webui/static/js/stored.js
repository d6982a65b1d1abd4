// Lists that are kept in this browser alone. Each entry has an id.
import { notify } from "./notice.js";

export function storedList(name) {
  const key = `staymatch.${name}`;

  function all() {
    try {
      return JSON.parse(localStorage.getItem(key) ?? "[]").filter((entry) => entry.id);
    } catch {
      return [];
    }
  }

  function keep(entries) {
    try {
      localStorage.setItem(key, JSON.stringify(entries));
    } catch {
      notify("Your browser does not let this site keep a list.");
    }
  }

  const has = (id) => all().some((entry) => entry.id === id);
  const others = (id) => all().filter((entry) => entry.id !== id);

  /** Keep them, and tell the page. */
  function update(entries) {
    keep(entries);
    document.dispatchEvent(new Event("listed"));
  }

  const toggle = (entry) => update(has(entry.id) ? others(entry.id) : [...all(), entry]);

  return { all, has, keep, update, toggle };
}

/** Now, and whenever a list or the page may have changed, here or in another tab. */
export function watchLists(show) {
  for (const name of ["listed", "swapped"]) document.addEventListener(name, show);
  for (const name of ["storage", "pageshow"]) addEventListener(name, show);
  show();
}
