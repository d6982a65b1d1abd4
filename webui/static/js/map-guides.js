// What orients the map even without tiles: the origin, distance rings and district names.
const RINGS_KM = [0.5, 1, 2, 5, 10, 25, 50, 100];
const STEPS_ASIDE = ["0", "0 -16px", "0 16px", "24px", "-24px"];
const KM_PER_DEGREE = 111.2;

export function drawGuides(layers, { origin, is_centre: isCentre, districts }) {
  if (origin) {
    for (const km of RINGS_KM) {
      const ring = { radius: km * 1000, className: "ring", fill: false, weight: 1, dashArray: "4 5", interactive: false };
      L.circle(origin, ring).addTo(layers);
      const text = km < 1 ? `${km * 1000} m` : `${km} km`;
      // North and south, since a pin may cover one.
      for (const side of [1, -1]) label([origin[0] + (side * km) / KM_PER_DEGREE, origin[1]], text, "distance").addTo(layers);
    }
    const dot = { radius: isCentre ? 4 : 8, className: "origin", fillOpacity: 1, weight: 2, interactive: false };
    L.circleMarker(origin, dot).addTo(layers);
  }
  districts.forEach(({ name, lat, lng }) => label([lat, lng], name, "district").addTo(layers));
}

/** And those that the map's edge would cut. A district is wide, so its name may first step aside. */
export function hideCrowdedLabels(container) {
  const frame = container.getBoundingClientRect();
  const taken = [...container.querySelectorAll(".pin, .origin, .leaflet-control")].map((element) => element.getBoundingClientRect());

  function fitsAt(text, step) {
    text.style.translate = step;
    const box = text.getBoundingClientRect();
    const overlaps = (other) => box.left < other.right && other.left < box.right && box.top < other.bottom && other.top < box.bottom;
    const isCut = box.left < frame.left || box.right > frame.right || box.top < frame.top || box.bottom > frame.bottom;
    return !isCut && !taken.some(overlaps);
  }

  for (const name of [...container.querySelectorAll(".map-label.distance"), ...container.querySelectorAll(".district")]) {
    const steps = name.matches(".district") ? STEPS_ASIDE : STEPS_ASIDE.slice(0, 1);
    const fits = steps.some((step) => fitsAt(name.firstChild, step));
    if (!name.classList.toggle("crowded", !fits)) taken.push(name.firstChild.getBoundingClientRect());
  }
}

function label(position, text, kind) {
  const html = Object.assign(document.createElement("span"), { textContent: text });
  const icon = L.divIcon({ html, className: `map-label ${kind}`, iconSize: [0, 0] });
  return L.marker(position, { icon, interactive: false, keyboard: false, zIndexOffset: -1000 });
}
