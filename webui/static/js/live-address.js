// A link was written for the page that it was on. If that page has changed since, only the link's own change is applied.
const LISTS = ["want", "must", "drop", "hotel"];
const PLACE = ["city", "near", "place"]; // these change together

/** `data-live` can name a parameter that the link sets even where it was so already: London, tapped after Paris. */
export function rebased(link, from, onto) {
  if (from === onto) return link.href;
  const [wanted, was, address] = [link.href, from, onto].map((text) => new URL(text, location));
  const valuesIn = (url, name) => url.searchParams.getAll(name);
  const names = [...wanted.searchParams.keys(), ...was.searchParams.keys()];
  const changed = ["page", link.dataset.live, ...names.filter((name) => `${valuesIn(wanted, name)}` !== `${valuesIn(was, name)}`)];
  if (changed.some((name) => PLACE.includes(name))) changed.push(...PLACE);
  for (const name of new Set(changed)) {
    const [after, before, now] = [wanted, was, address].map((url) => valuesIn(url, name));
    address.searchParams.delete(name);
    for (const value of LISTS.includes(name) ? merged(before, after, now) : after) address.searchParams.append(name, value);
  }
  return address.href.replaceAll("%3A", ":").replaceAll("%2C", ",");
}

function merged(before, after, now) {
  const subjectOf = (value) => value.replace(/:(nice|important|must|[\d.]+)$/, "");
  const added = after.filter((value) => !before.includes(value));
  const touched = [...added, ...before.filter((value) => !after.includes(value))].map(subjectOf);
  return [...now.filter((value) => !touched.includes(subjectOf(value))), ...added];
}
