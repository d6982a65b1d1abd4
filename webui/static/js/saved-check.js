// Brings the shortlist into line with the site, whose hotels can be removed, merged or renamed.
import { shortlist } from "./shortlist.js";

export async function checkSaved(note) {
  const ids = shortlist.all().map(({ id }) => id).filter((id) => /^\d+$/.test(id));
  const now = {};
  while (ids.length) Object.assign(now, await lookUp(ids.splice(0, +note.dataset.most), note.dataset.address));

  // Read again, since it may have changed while the answer was on its way.
  const changed = shortlist.all().filter(({ id, name }) => id in now && (now[id]?.id !== id || now[id].name !== name));
  if (!changed.length) return;
  const current = shortlist.all().map((hotel) => (hotel.id in now ? now[hotel.id] : hotel)).filter(Boolean);
  shortlist.update([...new Map(current.map((hotel) => [hotel.id, hotel])).values()]);
  note.textContent = changed.map(({ id, name }) => told(name, now[id])).filter(Boolean).join(" ");
}

/** No answer says nothing of any hotel, so that an outage drops none. */
async function lookUp(ids, address) {
  try {
    const response = await fetch(`${address}?${new URLSearchParams(ids.map((id) => ["hotel", id]))}`);
    return response.ok ? await response.json() : {};
  } catch {
    return {};
  }
}

function told(name, hotel) {
  if (!hotel) return `${name} is no longer on this site, so it has left your shortlist.`;
  return hotel.name === name ? "" : `${name} is now listed as ${hotel.name}.`;
}
