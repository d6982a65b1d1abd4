// "Use my location". It asks only on a click.
import { keepPosition } from "./position.js";

const PROMPT_PATIENCE_MS = 12000; // the browser's own timeout does not run while its prompt is open
const FIX_TIMEOUT_MS = 10000;

const MESSAGES = {
  insecure: "Browsers share a location only with secure (https) pages, and this one is not. Type a place or pick a city instead.",
  denied: "Location is blocked for this site. Allow it in your browser’s site settings, or type a place or pick a city instead.",
  unanswered: "Your browser is still waiting for you to allow location. Answer its prompt, or type a place or pick a city instead.",
  timedOut: "Finding your location took too long. Try again, or type a place or pick a city instead.",
  unavailable: "Your device could not work out where it is. Type a place or pick a city instead.",
};

export function offerLocation(button, message, searchAt) {
  const label = button.querySelector("span");
  const idle = label.textContent;
  let attempt = 0;

  const finish = (problem) => {
    label.textContent = idle;
    message.textContent = MESSAGES[problem] ?? "";
  };

  // A late answer must not undo a place that was chosen or typed in the meantime.
  const placeNow = () => ["city", "near", "where"].map((name) => button.form.elements[name].value).join();

  button.addEventListener("click", () => {
    if (!isSecureContext) return finish("insecure"); // the browser would report this as a refusal
    const [mine, placeThen] = [++attempt, placeNow()];
    message.replaceChildren();
    label.textContent = "Finding you…";
    const reminder = setTimeout(() => mine === attempt && finish("unanswered"), PROMPT_PATIENCE_MS);
    const settle = (problem) => {
      clearTimeout(reminder);
      if (mine === attempt) finish(problem);
    };
    navigator.geolocation.getCurrentPosition(
      ({ coords }) => {
        settle();
        if (placeNow() === placeThen) searchAt(keepPosition(coords));
      },
      ({ code }) => settle({ 1: "denied", 3: "timedOut" }[code] ?? "unavailable"),
      { timeout: FIX_TIMEOUT_MS, maximumAge: 60000, enableHighAccuracy: true },
    );
  });
}
