// Keeps the forms in step with the page that is shown, without writing over what the traveller has not sent yet.
const unsent = new Map(); // when each such control was last edited
let shown = controlsOf(new DOMParser().parseFromString(document.body.innerHTML, "text/html")); // as the server wrote them

document.addEventListener("input", ({ target }) => unsent.set(target, performance.now()), { capture: true });

/** As if the traveller had. */
export function edit(control, value) {
  control.value = value;
  unsent.set(control, performance.now());
}

export const isUnsent = (control) => unsent.has(control);

export function forgetEdits(controls = [...unsent.keys()]) {
  for (const control of controls) unsent.delete(control);
}

/** An edit gives way only to a later step that changes the same control. */
export function showControls(page, askedAt) {
  const before = shown;
  shown = controlsOf(page);
  for (const [key, control] of controlsOf(document)) {
    const source = shown.get(key);
    const isOverruled = () => unsent.get(control) < askedAt && stateOf(source) !== stateOf(before.get(key));
    if (source && (!unsent.has(control) || isOverruled())) copy(source, control);
  }
}

/** Back to what is shown. Typed words are kept, to be sent again, but not a place that was sent: its box says where we are. */
export function undoEdits() {
  for (const [key, control] of controlsOf(document)) {
    const isText = control.matches("[type=search], [type=text], input:not([type])");
    const isKept = isText && (control.role !== "combobox" || unsent.has(control));
    if (isKept && control.value.trim() !== shown.get(key)?.value) unsent.set(control, performance.now());
    else if (shown.has(key)) copy(shown.get(key), control);
  }
}

/** Those inside a region are swapped with it. */
function controlsOf(page) {
  const controls = new Map();
  for (const control of page.querySelectorAll("form :is(input, select)[name]:not([data-region] *)")) {
    let key = control.matches("[type=checkbox], [type=radio]") ? `${control.name}=${control.value}` : control.name;
    while (controls.has(key)) key += " again";
    controls.set(key, control);
  }
  return controls;
}

function stateOf(control) {
  return `${control?.value} ${control?.checked}`;
}

function copy(source, control) {
  unsent.delete(control);
  if (control.options && control.textContent !== source.textContent) control.replaceChildren(...source.cloneNode(true).children);
  if (control.closest("label")) control.closest("label").hidden = source.closest("label").hidden;
  control.checked = source.checked;
  if (control.value.trim() === source.value) return; // the space after a word is the start of the next
  const isSelected = control === document.activeElement && control.selectionEnd > control.selectionStart;
  control.value = source.value;
  if (isSelected) control.select();
}
