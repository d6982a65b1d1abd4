// The visitor's precise position stays in this tab, and goes to the server only in a header. See webui/position.py.
const HEADER = "Staymatch-Position";
const OWN_PLACE = "your location";
const DECIMALS = 2; // about a kilometre

const inMemory = new Map(); // for a browser that lets a site store nothing
const keyOf = (near) => `staymatch.position.${near}`;

/** Gives the `near` and `place` that stand for it in an address. */
export function keepPosition({ latitude, longitude }) {
  const near = [latitude, longitude].map((degrees) => Number(degrees.toFixed(DECIMALS))).join();
  inMemory.set(near, `${latitude},${longitude}`);
  try {
    sessionStorage.setItem(keyOf(near), inMemory.get(near));
  } catch {
    // The next page will say that its distances are rough.
  }
  return { near, place: OWN_PLACE };
}

/** To fetch an address with. Null unless it is a search around a position that this tab knows. */
export function positionHeaders(address) {
  const own = new URL(address, location).searchParams;
  const query = own.has("search") ? new URLSearchParams(own.get("search")) : own; // other pages carry the search
  const precise = query.get("place") === OWN_PLACE && recall(query.get("near"));
  return precise ? { [HEADER]: precise } : null;
}

function recall(near) {
  try {
    return inMemory.get(near) ?? sessionStorage.getItem(keyOf(near));
  } catch {
    return null;
  }
}
