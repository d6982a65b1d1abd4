// The list of saved hotels. A removed one keeps its line, so that nothing moves under the pointer and it can be undone.
import { withSearch } from "./carried.js";
import { shortlist } from "./shortlist.js";
import { watchLists } from "./stored.js";

const DOUBLE_CLICK_MS = 500;
const HINTS = ["Nothing saved yet. Press Save on any hotel. The list stays in this browser.", "Save one more hotel to compare them."];

/** By time, since the clicks of a double tap are not always counted together. */
export function onceAClick(act) {
  let last = -Infinity;
  return (...given) => {
    if (performance.now() - last < DOUBLE_CLICK_MS) return;
    last = performance.now();
    act(...given);
  };
}

export function listSaved(form, { shownIds, removeColumn, compare }) {
  const [list, button, most] = [form.querySelector("ul"), form.querySelector(".primary"), +form.dataset.most];
  const lines = new Map();
  const ticked = () => [...list.querySelectorAll(":checked:enabled")].map(({ value }) => value);

  function newLine(id) {
    const item = form.querySelector("template").content.firstElementChild.cloneNode(true);
    const line = { item, box: item.querySelector("input"), action: item.querySelector("button") };
    Object.assign(line.box, { value: id, checked: shownIds().length ? shownIds().includes(id) : ticked().length < most });
    line.action.addEventListener("click", onceAClick(() => (shortlist.has(id) ? remove(line) : putBack(line))));
    list.append(item);
    return lines.set(id, line).get(id);
  }

  function remove(line) {
    line.putColumnBack = removeColumn(line.hotel.id);
    shortlist.toggle(line.hotel);
  }

  function putBack(line) {
    const earlier = [...lines.keys()].slice(0, [...lines.values()].indexOf(line));
    const place = shortlist.all().filter(({ id }) => earlier.includes(id)).length;
    shortlist.update(shortlist.all().toSpliced(place, 0, line.hotel));
    line.putColumnBack();
    line.putColumnBack = undefined;
  }

  function draw({ item, box, action, hotel }) {
    const isSaved = shortlist.has(hotel.id);
    item.classList.toggle("removed", !isSaved);
    Object.assign(box, { disabled: !isSaved, ariaLabel: `Compare ${hotel.name}` });
    Object.assign(item.querySelector("a"), { textContent: hotel.name, href: withSearch(`/hotels/${+hotel.id}`) });
    item.querySelector("small").textContent = isSaved ? hotel.city : "removed";
    Object.assign(action, { textContent: isSaved ? "Remove" : "Undo", ariaLabel: `${isSaved ? "Remove" : "Undo removing"} ${hotel.name}` });
  }

  function drop(line) {
    if (line.item.contains(document.activeElement)) form.focus({ preventScroll: true });
    line.item.remove();
    lines.delete(line.hotel.id);
  }

  function explain() {
    const saved = shortlist.all().length;
    if (saved < 2 && document.activeElement === button) form.focus({ preventScroll: true });
    button.hidden = saved < 2;
    button.ariaDisabled = ticked().length < 2 || ticked().length > most;
    document.getElementById("shortlist-hint").textContent = HINTS[saved] ?? "Tick two to four to compare.";
  }

  watchLists((event) => {
    for (const hotel of shortlist.all()) (lines.get(hotel.id) ?? newLine(hotel.id)).hotel = hotel;
    for (const line of lines.values()) {
      if (event?.type === "swapped" && shownIds().length) line.box.checked = shownIds().includes(line.hotel.id);
      if (shortlist.has(line.hotel.id) || line.putColumnBack) draw(line);
      else drop(line); // it was not removed by its button here
    }
    explain();
  });
  form.addEventListener("change", explain);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (button.ariaDisabled !== "true") compare(ticked());
  });
}
