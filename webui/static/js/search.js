// The search page: wires the form, the location button, the suggestions and the map together.
import { keepChosenInView } from "./chosen.js";
import { edit, isUnsent } from "./live-controls.js";
import { sendAsEdited } from "./live-forms.js";
import { goLive } from "./live.js";
import { offerLocation } from "./locate.js";
import { drawMap } from "./map.js";
import { tendChips } from "./reading.js";
import { offerSuggestions } from "./suggest.js";

const form = document.getElementById("search");
const fields = form.elements;
const message = document.getElementById("form-message");

// A place that is still being typed must not go along with a wish.
const send = sendAsEdited([form], () => (fields.where === document.activeElement && isUnsent(fields.where) ? fields.where : null));

function searchAt({ city = "", near = "", place = "" }) {
  for (const [name, value] of Object.entries({ city, near, place, where: city || place })) edit(fields[name], value);
  send({ isAsked: true });
}

document.addEventListener("swapped", () => isUnsent(fields.q) || message.replaceChildren());
document.addEventListener("failed", () => {
  if (isUnsent(fields.q)) message.textContent = "The hotels below are not ranked on these words yet. Press Search to try again.";
});

// The summary changes with every search, so a screen reader should hear it.
document.getElementById("summary").setAttribute("aria-live", "polite");

goLive(document.getElementById("results"));
tendChips(document.getElementById("summary"));
keepChosenInView(form);
offerSuggestions(fields.where, document.getElementById("suggestions"), searchAt);
offerLocation(document.getElementById("locate"), message, searchAt);
drawMap(document.getElementById("map"), document.getElementById("results"), searchAt);
