// Keeping the keyboard, and what has been typed, with the same face while the page is replaced.

const fieldsOf = (content) => [...content.querySelectorAll("form[action] input:not([type=hidden], [type=checkbox])")];
const keyOf = (field) => `${field.form.getAttribute("action")} ${field.name}`;
const isEdited = (field) => field.value !== field.defaultValue;

/** `replace()` puts `fresh` in the place of `old`. */
export function keepingInput(old, fresh, replace) {
  const focused = document.activeElement;
  const position = [...old.querySelectorAll(focused.tagName)].indexOf(focused);
  const fields = fieldsOf(old);
  const twins = new Map(fieldsOf(fresh).map((field) => [keyOf(field), field]));
  const twinOf = (field) => twins.get(keyOf(field));
  const heir = fields.includes(focused) ? heirOf(focused, fields, twinOf) : null;
  // The field itself moves over, with its caret.
  for (const field of fields.filter(isEdited)) twinOf(field)?.replaceWith(field);
  replace();
  (focused.matches("input") ? heir : fresh.querySelectorAll(focused.tagName)[position])?.focus({ preventScroll: true });
}

/** The field that gets the keyboard, if any. */
function heirOf(focused, fields, twinOf) {
  // The rest of a name must not go to another face.
  if (isEdited(focused)) return twinOf(focused) && focused;
  // A field that is alone, as in Review, would swallow the page's keys.
  if (!focused.closest("li")) return null;
  const listed = fields.filter((field) => field.closest("li"));
  const place = listed.indexOf(focused);
  return [...listed.slice(place), ...listed.slice(0, place).reverse()].map(twinOf).find(Boolean);
}
