// One numbered pin for each card, linked both ways.
const SIZE = 28;

/** Gives the function that moves overlapping pins apart at the current zoom, so that each can be picked. */
export function drawPins(map, layers, cards) {
  const pins = cards.map((card) => {
    const position = L.latLng(card.dataset.lat, card.dataset.lng);
    const leader = L.polyline([], { className: "leader", weight: 1.5, interactive: false }).addTo(layers);
    return { position, leader, marker: pin(card, position, layers) };
  });
  return () => {
    const taken = [];
    for (const { position, leader, marker } of pins) {
      const spot = freeSpot(map.project(position), taken);
      taken.push(spot);
      marker.setLatLng(map.unproject(spot));
      leader.setLatLngs([position, marker.getLatLng()]);
    }
  };
}

function pin(card, position, layers) {
  const { rank, name } = card.dataset;
  const className = "approximate" in card.dataset ? "pin approximate" : "pin";
  const icon = L.divIcon({ html: element("span", rank), className, iconSize: [SIZE, SIZE], popupAnchor: [0, -SIZE / 2] });
  const marker = L.marker(position, { icon, title: name }).bindPopup(popup(card), { autoPan: true }).addTo(layers);
  const activate = (isActive) => [card, marker.getElement()].forEach((part) => part?.classList.toggle("active", isActive));

  marker.getElement().setAttribute("aria-label", `${rank}. ${name}`);
  marker.on({ mouseover: () => activate(true), mouseout: () => activate(marker.isPopupOpen()), popupclose: () => activate(false) });
  marker.on("popupopen", () => {
    activate(true);
    // Beside the list the map stays in view. Above it, scrolling would take the pop-up away.
    if (matchMedia("(width >= 60rem)").matches) card.scrollIntoView({ block: "nearest" });
  });
  card.onmouseenter = () => activate(true);
  card.onmouseleave = () => activate(marker.isPopupOpen());
  card.addEventListener("focusin", card.onmouseenter);
  card.addEventListener("focusout", card.onmouseleave);
  return marker;
}

function popup(card) {
  const content = document.createElement("div");
  content.append(
    element("a", card.dataset.name, { href: card.querySelector("h3 a").href }),
    element("span", `${card.dataset.match} match`),
    element("a", "Show in the list", { href: `#${card.id}` }),
  );
  return content;
}

function freeSpot(home, taken) {
  for (let step = 0; ; step++) {
    const reach = step && SIZE * 0.5 * Math.sqrt(step);
    const spot = home.add([reach * Math.cos(step * 2.4), reach * Math.sin(step * 2.4)]); // a sunflower spiral
    if (taken.every((other) => other.distanceTo(spot) > SIZE)) return spot;
  }
}

function element(tag, textContent, properties) {
  return Object.assign(document.createElement(tag), { textContent }, properties);
}
