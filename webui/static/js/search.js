// The search page: wires the form, the location button, the suggestions and the map together.
import { addressOf, go, goLive } from "./live.js";
import { offerLocation } from "./locate.js";
import { drawMap } from "./map.js";
import { tendChips } from "./reading.js";
import { offerSuggestions } from "./suggest.js";

const TYPING_PAUSE_MS = 600;

const form = document.getElementById("search");
const fields = form.elements;
let typing;

function submit() {
  clearTimeout(typing);
  document.getElementById("location-message").replaceChildren();
  go(addressOf(form), { keep: form });
}

function searchAt({ city = "", near = "", place = "" }) {
  fields.city.value = city;
  fields.near.value = near;
  fields.place.value = place;
  fields.where.value = city || place;
  submit();
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  submit();
});
form.addEventListener("change", (event) => {
  if (event.target.matches("select, [type=checkbox]")) submit();
});
fields.q.addEventListener("input", () => {
  clearTimeout(typing);
  typing = setTimeout(submit, TYPING_PAUSE_MS);
});

// The summary changes with every search, so a screen reader should hear it.
document.getElementById("summary").setAttribute("aria-live", "polite");

goLive(document.getElementById("results"));
tendChips(document.getElementById("summary"));
offerSuggestions(fields.where, document.getElementById("suggestions"), searchAt);
offerLocation(document.getElementById("locate"), document.getElementById("location-message"), searchAt);
drawMap(document.getElementById("map"), document.getElementById("results"), searchAt);
