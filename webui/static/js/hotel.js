// The hotel page: its filters apply as they change.
import { addressOf, go, goLive } from "./live.js";

const forms = [...document.querySelectorAll("form[data-auto]")];

for (const form of forms) {
  form.addEventListener("change", () => {
    const address = new URL(addressOf(...forms), location);
    address.search = new URLSearchParams([...address.searchParams].filter(([, value]) => value));
    go(address, { keep: form });
  });
}
goLive(document.getElementById("reviews"));
