// A form whose action is in the API is sent as JSON, and can be undone. Its attributes say how:
//   data-each="NAME"     once for each ticked box of that name, whose value replaces "each" in the action
//   data-first-as="KEY"  but the first ticked box is sent as KEY with each of the others
//   data-all="NAME"      once, with the list of ticked boxes
//   data-then="person"   afterwards, go to the page of the person whom the change is about
//   data-forget="WHO"    show what would be erased, and ask first

import { askToForget } from "./forget.js";
import { busy, conclude, loadParts, personPage, post } from "./page.js";

const ticked = (selector = "") => [...document.querySelectorAll(`.pick ${selector}:checked`)];

function requestsOf(form) {
  const { each, firstAs, all } = form.dataset;
  const action = form.getAttribute("action");
  const body = Object.fromEntries(new FormData(form));
  const values = ticked(`[name="${each ?? all}"]`).map((box) => box.value);
  if (!each) return [[action, all ? { ...body, [all]: values } : body]];
  if (firstAs) body[firstAs] = values.shift();
  if (!values.length) throw new Error("Tick two or more.");
  return values.map((value) => [action.replace("each", value), body]);
}

async function send(form) {
  const made = [];
  let problem;
  try {
    for (const [address, body] of requestsOf(form)) made.push(await post(address, body));
  } catch (error) {
    if (!made.length) throw error;
    problem = error.message;
  }
  form.reset(); // A refresh keeps only what has been typed and not sent.
  const last = made.at(-1);
  if (form.getAttribute("action") === "/api/undo") return conclude({ message: `Undone: ${last.description}` });
  const message = problem ?? (made.length > 1 ? `Made ${made.length} changes.` : [last.description, ...last.notes].join(" "));
  const news = { message, changes: [...new Set(made.map((change) => change.id))], failed: Boolean(problem) };
  return conclude(news, form.dataset.then && personPage(last.person));
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.getAttribute("action")?.startsWith("/api/")) return;
  event.preventDefault();
  if (!form.dataset.forget) return busy(() => send(form));
  const who = Object.fromEntries(new FormData(form));
  askToForget(form.dataset.forget, (dry_run) => post("/api/forget", { ...who, dry_run }));
});

document.addEventListener("change", ({ target }) => {
  if (target.matches(".pick input")) document.querySelector(".selection output").value = `${ticked().length} selected`;
});

// A sheet opens without its last error. This event does not bubble.
document.addEventListener("beforetoggle", ({ target }) => target.querySelector(".problem")?.setAttribute("hidden", ""), true);

document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-clear]")) for (const box of ticked()) box.checked = false;
});

// An element with data-key is clicked by that key, except while the user is typing.
// Ctrl+Z or Cmd+Z is Z, in an empty field too: after a name, the keyboard is in the next face's.
document.addEventListener("keydown", (event) => {
  if (event.repeat || event.altKey || document.querySelector("dialog[open]")) return;
  const field = event.target.closest("input:not([type=checkbox]), select");
  const undoing = event.key?.toLowerCase() === "z" && !event.shiftKey && !field?.value;
  if (event.ctrlKey || event.metaKey ? !undoing : field) return;
  const control = document.querySelector(`[data-key="${CSS.escape(event.key)}" i]`);
  if (control && undoing) event.preventDefault();
  control?.click();
});

loadParts();
