// The hotel page: its filters apply as they change.
import { addressOf, go, goLive } from "./live.js";

const TYPING_PAUSE_MS = 500;

const forms = [...document.querySelectorAll("form[data-auto]")];
let typing;

function apply(form) {
  clearTimeout(typing);
  const address = new URL(addressOf(...forms), location);
  address.search = new URLSearchParams([...address.searchParams].filter(([, value]) => value));
  go(address, { keep: form });
}

for (const form of forms) {
  form.addEventListener("input", (event) => {
    clearTimeout(typing);
    if (event.target.matches("select")) apply(form);
    else typing = setTimeout(apply, TYPING_PAUSE_MS, form);
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    apply(form);
  });
}
goLive(document.getElementById("reviews"));
