// On a phone the cities and the wishes are rows to swipe. What is chosen in them is kept in view.
const CHOSEN = ".chip:has(input:checked), [aria-current]";
const EDGE = 24; // pixels, so that a neighbour shows that the row goes on

export function keepChosenInView(form) {
  const show = () => form.querySelectorAll(".chips, .cities").forEach(showChosen);
  form.addEventListener("change", ({ target }) => target.closest(".chip") && reveal(target.closest(".chip")));
  form.addEventListener("toggle", show, { capture: true });
  document.addEventListener("swapped", show);
  show();
}

/** A row that the traveller is using stays where they put it. */
function showChosen(row) {
  if (row.matches(".chips:focus-within")) return;
  [...row.querySelectorAll(CHOSEN)].reverse().forEach(reveal);
}

function reveal(item) {
  const [box, row] = [item, item.parentElement].map((element) => element.getBoundingClientRect());
  item.parentElement.scrollLeft += Math.min(box.left - row.left - EDGE, 0) || Math.max(box.right - row.right + EDGE, 0);
}
