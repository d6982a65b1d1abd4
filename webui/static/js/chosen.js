// On a phone the cities and the wishes are rows to swipe. What is chosen in them is kept in view.
const EDGE = 24; // pixels, so that a neighbour shows that the row goes on

export function keepChosenInView(form) {
  function show() {
    form.querySelectorAll(".chips:not(:focus-within)").forEach(leadWithChosen); // never under the traveller's finger
    form.querySelectorAll(".cities [aria-current]").forEach(reveal);
  }
  form.addEventListener("change", ({ target }) => target.closest(".chip") && reveal(target.closest(".chip")));
  document.addEventListener("swapped", show);
  show();
}

function leadWithChosen(row) {
  const moved = [...row.querySelectorAll(".chip")].filter((chip) => chip.matches(".leading") !== chip.querySelector("input").checked);
  moved.forEach((chip) => chip.classList.toggle("leading"));
  if (moved.length) row.scrollLeft = 0;
}

function reveal(item) {
  const [box, row] = [item, item.parentElement].map((element) => element.getBoundingClientRect());
  item.parentElement.scrollLeft += Math.min(box.left - row.left - EDGE, 0) || Math.max(box.right - row.right + EDGE, 0);
}
