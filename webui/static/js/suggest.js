// Place suggestions, as an ARIA combobox.
const PAUSE_MS = 120;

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

  function choose({ name, kind, within, lat, lng }) {
    close();
    const near = `${lat.toFixed(3)},${lng.toFixed(3)}`;
    searchAt(kind === "city" ? { city: name } : { near, place: `${name}, ${within}`.slice(0, 100) });
  }

  async function lookUp() {
    const mine = timer;
    const query = new URLSearchParams({ q: input.value });
    const response = await fetch(`${document.body.dataset.root}/api/v1/places?${query}`).catch(() => null);
    const found = response?.ok ? (await response.json()).places : [];
    if (mine === timer) show(found);
  }

  input.setAttribute("role", "combobox");
  input.setAttribute("aria-autocomplete", "list");
  input.setAttribute("aria-controls", list.id);
  close();

  input.addEventListener("focus", () => input.select());
  input.addEventListener("blur", close);
  input.addEventListener("input", () => {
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

function option({ name, kind, within, covered }, index) {
  const item = Object.assign(document.createElement("li"), { id: `place-${index}`, textContent: name });
  const what = ["station", "sight", "airport"].includes(kind) ? `${kind} · ` : "";
  item.setAttribute("role", "option");
  item.append(Object.assign(document.createElement("small"), { textContent: covered ? what + within : `${within} · no hotels` }));
  return item;
}
