// The map beside the list. Leaflet treats a string as HTML, so everything from the data goes in as an element.
import { drawGuides, hideCrowdedLabels } from "./map-guides.js";
import { drawPins } from "./map-pins.js";

const OSM_CREDIT = '© <a href="https://www.openstreetmap.org/copyright" rel="noreferrer">OpenStreetMap</a> contributors';

export function drawMap(container, results, searchAt) {
  const toggle = document.getElementById("map-toggle");
  const map = L.map(container, { scrollWheelZoom: false, zoomSnap: 0.5, minZoom: 2, maxZoom: 18, zoomAnimation: false });
  const layers = L.layerGroup().addTo(map);
  let spread = () => {};
  let hadPopup = false;

  function refresh() {
    if (!container.offsetWidth) return; // folded away on a phone, where it should fetch no tiles
    const area = JSON.parse(results.dataset.map);
    const cards = [...results.querySelectorAll(".card[data-lat]")];
    const points = cards.map((card) => [+card.dataset.lat, +card.dataset.lng]);
    if (area.origin && (!area.is_centre || !points.length)) points.push(area.origin);
    layers.clearLayers();
    spread = () => {};
    map.closePopup().invalidateSize();
    if (!points.length) return map.fitWorld();
    map.fitBounds(points, { padding: [45, 45], maxZoom: 15, animate: false });
    drawGuides(layers, area);
    spread = drawPins(map, layers, cards);
    tidy();
  }

  function tidy() {
    spread();
    hideCrowdedLabels(container);
  }

  map.attributionControl.setPrefix(false);
  if (container.dataset.tiles) addTiles(map, container);
  map.on("zoomend", tidy);
  map.on("moveend", () => hideCrowdedLabels(container));
  // A click that closes a pop-up is not a new search.
  map.on("preclick", () => (hadPopup = Boolean(container.querySelector(".leaflet-popup"))));
  map.on("click", ({ latlng }) => {
    const { lat, lng } = latlng.wrap();
    if (!hadPopup) searchAt({ near: `${lat.toFixed(3)},${lng.toFixed(3)}`, place: "the chosen spot" });
  });
  map.doubleClickZoom.disable();
  toggle.addEventListener("click", () => {
    toggle.setAttribute("aria-expanded", String(toggle.getAttribute("aria-expanded") === "false"));
    refresh();
  });
  matchMedia("(width < 60rem)").addEventListener("change", refresh);
  document.addEventListener("swapped", refresh);
  refresh();
}

function addTiles(map, container) {
  const credit = Object.assign(document.createElement("span"), { textContent: container.dataset.credit }).innerHTML;
  L.tileLayer(container.dataset.tiles, { attribution: [OSM_CREDIT, credit].filter(Boolean).join(", ") })
    .once("tileload", () => container.classList.add("has-tiles"))
    .addTo(map);
}
