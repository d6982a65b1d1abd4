// Dismissed hotels, kept in this browser alone. Their cards fold up, and the same button brings one back.
import { withSearch } from "./carried.js";
import { shortlist } from "./shortlist.js";
import { storedList, watchLists } from "./stored.js";

export const dismissed = storedList("dismissed");

function showButton(button) {
  const { dismiss: id, name } = button.dataset;
  const action = dismissed.has(id) ? "Bring back" : "Dismiss";
  Object.assign(button, { hidden: shortlist.has(id), ariaLabel: `${action} ${name}` });
  button.querySelector("span").textContent = action;
  button.classList.toggle("undo", dismissed.has(id));
  button.closest(".card")?.classList.toggle("dismissed", dismissed.has(id));
}

function showList(panel) {
  panel.hidden = !dismissed.all().length;
  panel.querySelector("ul").replaceChildren(...dismissed.all().map((hotel) => row(panel, hotel)));
}

function row(panel, hotel) {
  const item = panel.querySelector("template").content.firstElementChild.cloneNode(true);
  Object.assign(item.querySelector("a"), { textContent: hotel.name, href: withSearch(`/hotels/${+hotel.id}`) });
  item.querySelector("small").textContent = hotel.city;
  Object.assign(item.querySelector("button"), { ariaLabel: `Bring back ${hotel.name}` }).addEventListener("click", () => {
    dismissed.toggle(hotel);
    (panel.querySelector("li button") ?? document.querySelector("main a, main button, .brand")).focus();
  });
  return item;
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-dismiss]");
  if (!button) return;
  const { dismiss: id, name, city } = button.dataset;
  dismissed.toggle({ id, name, city });
  button.closest(".card.dismissed")?.scrollIntoView({ block: "nearest" }); // a tall card has just folded up
});

watchLists(() => {
  const stillDismissed = dismissed.all().filter(({ id }) => !shortlist.has(id)); // saving a hotel takes it back
  if (stillDismissed.length < dismissed.all().length) dismissed.keep(stillDismissed);
  document.querySelectorAll("[data-dismiss]").forEach(showButton);
  document.querySelectorAll("#dismissed").forEach(showList);
});
