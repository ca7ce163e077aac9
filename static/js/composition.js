// An input method shows letters in a field before the person chooses what they stand for.
// Until then, no other script hears of them, no request holds them, and the keys belong to the input method.

// Android's keyboards compose every Latin word too, and there the letters are the text.
const script = new Intl.Locale(document.documentElement.lang).maximize().script;
const holdsBack = !/Android/.test(navigator.userAgent) || script !== "Latn";
let composing = null, before;

/** Whether a composition is under way in this field, or within this element. */
export const isComposing = (element) => composing !== null && element.contains(composing);

/** A field's value without the unfinished composition. */
export const settledValue = (field) => (field === composing ? before : field.value);

const plainDigits = (text) => text.normalize("NFKC").replace("。", ".");

addEventListener("compositionstart", ({ target }) => {
  // The code editor paints its text itself, and sends nothing.
  if (holdsBack && !target.closest(".prism-code-editor")) [composing, before] = [target, target.value];
}, true);

addEventListener("compositionend", ({ target, data }) => {
  if (target !== composing) return;
  composing = null;
  // Not every browser reads full-width digits in a number field.
  if (target.type === "number" && target.validity.badInput) target.value = before + plainDigits(data);
  target.dispatchEvent(new Event("input", { bubbles: true }));
}, true);

addEventListener("input", (event) => event.target === composing && event.stopImmediatePropagation(), true);

addEventListener("beforeinput", (event) => {
  const { target, data } = event;
  if (target.type !== "number" || event.isComposing || !data || plainDigits(data) === data) return;
  event.preventDefault();
  document.execCommand("insertText", false, plainDigits(data));
}, true);

addEventListener("keydown", (event) => {
  // Safari ends a composition before the Enter that confirms it, which only its key code tells apart.
  if (!holdsBack || !(event.isComposing || event.keyCode === 229)) return;
  event.stopImmediatePropagation();
  if (event.keyCode === 13) event.preventDefault();
}, true);

addEventListener("formdata", ({ target, formData }) => {
  if (!isComposing(target) || !composing.name) return;
  const values = formData.getAll(composing.name);
  values[values.indexOf(composing.value)] = before;
  formData.delete(composing.name);
  for (const value of values) formData.append(composing.name, value);
}, true);
