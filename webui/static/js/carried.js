// The search that this page's links carry, for the links that scripts make. See webui/carried_search.py.

/** The address of one of this site's pages, such as "/hotels/7". Parameters are pairs, since a name may repeat. */
export function withSearch(path, parameters = []) {
  const { search } = document.getElementById("site-links").dataset;
  const query = String(new URLSearchParams(search ? [...parameters, ["search", search]] : parameters));
  return `${document.body.dataset.root}${path}${query && "?"}${query}`;
}
