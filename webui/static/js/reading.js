// The chips are plain links and <details>. This closes their menus, and keeps the keyboard's place when they change.

export function tendChips(summary) {
  const openMenu = () => summary.querySelector(".read details[open]");

  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[data-live]");
    const chip = link?.closest("[data-chip]");
    if (link || !openMenu()?.contains(event.target)) openMenu()?.removeAttribute("open");
    if (chip) document.getElementById(chip.dataset.chip).focus({ preventScroll: true }); // a swap refocuses by id
  });
  summary.addEventListener("keydown", (event) => {
    if (event.key !== "Escape") return;
    openMenu()?.querySelector("summary").focus();
    openMenu()?.removeAttribute("open");
  });
}
