// The shortlist's page: tick two to four saved hotels to compare them.
import { shortlist } from "./shortlist.js";

const MOST = 4;

const form = document.getElementById("shortlist");
const button = form.querySelector(".primary");
const comparing = form.dataset.comparing.split(",").filter(Boolean);

function row(hotel, index) {
  const item = document.getElementById("saved-hotel").content.firstElementChild.cloneNode(true);
  const checked = comparing.length > 1 ? comparing.includes(hotel.id) : index < MOST;
  Object.assign(item.querySelector("input"), { value: hotel.id, checked, ariaLabel: `Compare ${hotel.name}` });
  Object.assign(item.querySelector("a"), { textContent: hotel.name, href: `${document.body.dataset.root}/hotels/${+hotel.id}` });
  item.querySelector("small").textContent = hotel.city;
  Object.assign(item.querySelector("button"), { ariaLabel: `Remove ${hotel.name}` }).addEventListener("click", () => {
    shortlist.toggle(hotel);
    item.remove();
    explain();
  });
  return item;
}

function explain() {
  const [saved, ticked] = ["input", ":checked"].map((which) => form.querySelectorAll(which).length);
  button.hidden = saved < 2;
  button.disabled = ticked < 2 || ticked > MOST;
  document.getElementById("shortlist-hint").textContent =
    ["Nothing saved yet. Press Save on any hotel. The list stays in this browser.", "Save one more hotel to compare them."][saved] ??
    "Tick two to four to compare.";
}

form.querySelector("ul").append(...shortlist.all().map(row));
form.addEventListener("change", explain);
explain();
