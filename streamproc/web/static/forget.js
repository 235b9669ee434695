// The dialog that shows what forgetting would erase, asks, and then shows the receipt.

import { busy, element } from "./page.js";

const dialog = document.querySelector("#forget");
const [close, erase] = dialog.querySelectorAll("button");

function show(title, sections) {
  dialog.querySelector("h2").textContent = title;
  const parts = Object.entries(sections).flatMap(([heading, lines]) => [
    element("h3", {}, heading),
    element("ul", {}, ...lines.map((line) => element("li", {}, line))),
  ]);
  dialog.querySelector(".receipt").replaceChildren(...parts);
}

/** `forget(dryRun)` gives a receipt. */
export function askToForget(who, forget) {
  erase.onclick = () =>
    busy(async () => {
      close.disabled = erase.disabled = true;
      try {
        const receipt = await forget(false);
        show(`Forgot ${who}`, { Erased: receipt.erased, "What remains": receipt.remaining });
      } catch (error) {
        show("Forgetting did not finish", { Problem: [error.message] });
      }
      dialog.onclose = () => location.replace("/");
      erase.hidden = true;
      Object.assign(close, { disabled: false, textContent: "Done" }).focus();
    });
  dialog.oncancel = (event) => close.disabled && event.preventDefault();
  return busy(async () => {
    const plan = await forget(true);
    show(`Forget ${who}?`, { "This erases, with no undo": plan.erased, "What will remain": plan.remaining });
    dialog.showModal();
  });
}
