// Offers the wish that the saved and dismissed hotels suggest. Nothing changes, or is sent, until it is taken.
import { dismissed } from "./dismissed.js";
import { shortlist } from "./shortlist.js";
import { storedList, watchLists } from "./stored.js";
import { suggestions } from "./taste.js";

const traits = storedList("traits");
const declined = storedList("declined");
let lastCard;

/** Those of the listed hotels alone, brought up to date whenever a page shows one. */
function rememberTraits() {
  const known = new Map(traits.all().map((entry) => [entry.id, entry]));
  for (const { dataset } of document.querySelectorAll("[data-traits]")) {
    known.set(dataset.dismiss, { id: dataset.dismiss, ...JSON.parse(dataset.traits) });
  }
  const listed = [...known.values()].filter(({ id }) => shortlist.has(id) || dismissed.has(id));
  if (JSON.stringify(listed) !== JSON.stringify(traits.all())) traits.keep(listed);
}

function showOffer() {
  document.querySelector(".offer")?.remove();
  const place = document.getElementById("offer-place");
  if (!place) return;
  const known = new Map(traits.all().map((entry) => [entry.id, entry]));
  const traitsOf = (list) => list.all().map(({ id }) => ({ good: [], bad: [], ...known.get(id) }));
  const wished = place.dataset.wished.split(" ");
  const wish = suggestions(traitsOf(shortlist), traitsOf(dismissed)).find(({ id }) => !wished.includes(id) && !declined.has(id));
  // Beside the hotel that was just marked, since the top of the list may be far out of sight.
  if (wish) (lastCard?.isConnected ? lastCard : place).append(offer(wish, place.dataset.search));
}

function offer({ id, label, reason }, search) {
  const box = document.getElementById("offer").content.firstElementChild.cloneNode(true);
  const address = new URL(search, location);
  address.searchParams.append("want", `${id}:important`);
  box.querySelector("p").textContent = reason;
  Object.assign(box.querySelector("a"), { textContent: `Rank on ${label}`, href: address.href.replaceAll("%3A", ":") });
  box.querySelector("button").addEventListener("click", () => {
    const home = box.closest(".card, #summary, main");
    declined.toggle({ id });
    home.querySelector("h2[tabindex], a")?.focus({ preventScroll: true }); // the button has gone
  });
  return box;
}

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-save], [data-dismiss]")) lastCard = target.closest(".card");
}, { capture: true });

// Another tab's pages may be of another refresh, so answering its writes with writes could go on for ever.
watchLists((event) => {
  if (event?.type !== "storage") rememberTraits();
  showOffer();
});
