// Suggestions of places and hotels, as an ARIA combobox.
import { withSearch } from "./carried.js";

const PAUSE_MS = 120;
const SHOWN = 8;
const HOTELS_BESIDE_PLACES = 3;
const SHORTEST_HOTEL = 2;

export function offerSuggestions(input, list, searchAt) {
  let places = [];
  let active = -1;
  let timer;

  function show(found) {
    places = found;
    list.replaceChildren(...places.map(option));
    list.hidden = !places.length;
    input.setAttribute("aria-expanded", String(!list.hidden));
    highlight(-1);
  }

  function highlight(index) {
    active = index;
    [...list.children].forEach((item, i) => item.setAttribute("aria-selected", String(i === index)));
    if (index < 0) input.removeAttribute("aria-activedescendant");
    else input.setAttribute("aria-activedescendant", `place-${index}`);
  }

  function close() {
    clearTimeout(timer);
    timer = null;
    show([]);
  }

  function choose({ id, name, kind, within, lat, lng }) {
    close();
    if (kind === "hotel") return location.assign(withSearch(`/hotels/${id}`));
    const near = `${lat.toFixed(3)},${lng.toFixed(3)}`;
    searchAt(kind === "city" ? { city: name } : { near, place: `${name}, ${within}`.slice(0, 100) });
  }

  async function lookUp() {
    const mine = timer;
    const typed = input.value.trim();
    const found = await Promise.all([ask("places", typed), typed.length < SHORTEST_HOTEL ? [] : ask("hotels", typed)]);
    if (mine !== timer) return;
    const chosen = places[active]; // a late answer must not take the highlight from under the traveller
    show(together(...found));
    highlight(places.findIndex(({ name, within }) => name === chosen?.name && within === chosen.within));
  }

  input.setAttribute("role", "combobox");
  input.setAttribute("aria-autocomplete", "list");
  input.setAttribute("aria-controls", list.id);
  close();

  // Back from a hotel's page, the box must not lead there again with the next wish.
  addEventListener("pagehide", () => (input.value = input.form.elements.city.value || input.form.elements.place.value));
  input.addEventListener("focus", () => input.select());
  input.addEventListener("blur", close);
  input.addEventListener("input", () => {
    highlight(-1); // it was an answer to other letters
    clearTimeout(timer);
    timer = setTimeout(lookUp, PAUSE_MS);
  });
  input.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step && places.length) {
      event.preventDefault();
      highlight(active < 0 && step < 0 ? places.length - 1 : (active + step + places.length) % places.length);
    } else if (event.key === "Enter" && active >= 0) {
      event.preventDefault();
      choose(places[active]);
    } else if (event.key === "Tab" && active >= 0 && !event.shiftKey) {
      choose(places[active]);
    } else if (event.key === "Enter" || event.key === "Escape") {
      close();
    }
  });
  list.addEventListener("mousedown", (event) => event.preventDefault()); // keeps the focus in the input
  list.addEventListener("click", (event) => {
    const item = event.target.closest("li");
    if (item) choose(places[[...list.children].indexOf(item)]);
  });
}

async function ask(what, q) {
  const response = await fetch(`${document.body.dataset.root}/api/v1/${what}?${new URLSearchParams({ q })}`).catch(() => null);
  return response?.ok ? (await response.json())[what] : [];
}

/** Places near our hotels, then hotels, then towns with none. A guess at a hotel's spelling gives way to any place. */
function together(places, named) {
  const hotels = named
    .filter(({ match }) => match !== "close" || !places.length)
    .map(({ id, name, city }) => ({ id, name, kind: "hotel", within: city, covered: true }));
  const near = places.filter(({ covered }) => covered).slice(0, SHOWN - Math.min(hotels.length, HOTELS_BESIDE_PLACES));
  const far = places.filter(({ covered }) => !covered);
  const room = Math.max(SHOWN - near.length - Math.min(far.length, 2), HOTELS_BESIDE_PLACES);
  return [...near, ...hotels.slice(0, room), ...far].slice(0, SHOWN);
}

function option({ name, kind, within, covered }, index) {
  const item = Object.assign(document.createElement("li"), { id: `place-${index}`, textContent: name });
  const what = ["station", "sight", "airport", "hotel"].includes(kind) ? `${kind} · ` : "";
  item.setAttribute("role", "option");
  item.append(Object.assign(document.createElement("small"), { textContent: covered ? what + within : `${within} · no hotels` }));
  return item;
}
