// Forms that apply as they change. However many pauses a text is typed with, it is one step back.
import { forgetEdits } from "./live-controls.js";
import { go } from "./live.js";

const TYPING_PAUSE_MS = 600;

/**
 * The forms are sent together. A text box with data-typed is sent at a pause, and any other on Enter.
 * `heldBack` can give a control whose value is not ready to go. Gives the function that sends them.
 */
export function sendAsEdited(forms, heldBack = () => null) {
  let pause;
  let typing; // the box whose text is waiting for that pause
  let draft; // the box and the text that a pause put in the history

  function send({ typedIn, isAsked = false, scrollTo } = {}) {
    stopWaiting();
    let sent;
    const addressNow = () => {
      sent = typedIn && { box: typedIn, text: typedIn.value };
      return addressOf(forms, isAsked ? null : heldBack());
    };
    go(addressNow, { kind: "forms", scrollTo, replaces: () => draft && draft.box.value !== draft.text, onShown: () => (draft = sent) });
  }

  function sendTyped() {
    if (typing?.validity.valid) send({ typedIn: typing });
  }

  function stopWaiting() {
    clearTimeout(pause);
    typing = null;
  }

  for (const form of forms) {
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      send({ isAsked: true });
    });
    form.addEventListener("input", ({ target }) => {
      if (!target.matches("[data-typed]")) return;
      stopWaiting();
      typing = target;
      pause = setTimeout(sendTyped, TYPING_PAUSE_MS);
    });
    form.addEventListener("change", ({ target }) => {
      if (target.matches("select, [type=checkbox], [type=radio]")) send();
      else if (target === draft?.box && target.value === draft.text) draft = null; // it was the whole text
    });
  }
  document.addEventListener("click", ({ target }) => target.closest("a[data-live]") && sendTyped(), { capture: true });
  document.addEventListener("swapped", () => (draft = null));
  document.addEventListener("retraced", stopWaiting);
  return send;
}

function addressOf(forms, heldBack) {
  forgetEdits(forms.flatMap((form) => [...form.elements]).filter((control) => control !== heldBack));
  const query = new URLSearchParams(forms.flatMap((form) => [...new FormData(form)]).filter(([, value]) => value));
  if (heldBack) query.set(heldBack.name, "");
  return `${location.pathname}?${query}`;
}
