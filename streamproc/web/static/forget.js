// The dialog that shows what forgetting would erase, asks, and then shows the receipt.

import { busy, element } from "./page.js";

const dialog = document.querySelector("#forget");
const [close, erase] = dialog.querySelectorAll("button");

function show(title, sections, problems = []) {
  dialog.querySelector("h2").textContent = title;
  const parts = Object.entries(sections).flatMap(([heading, lines]) => [
    element("h3", {}, heading),
    element("ul", {}, ...lines.map((line) => element("li", {}, line))),
  ]);
  const alerts = problems.map((problem) => element("p", { className: "problem", role: "alert" }, problem));
  dialog.querySelector(".receipt").replaceChildren(...alerts, ...parts);
}

/** `forget(dryRun)` gives a receipt. `who` stands in if that has no name. */
export function askToForget(who, forget) {
  erase.onclick = () =>
    busy(async () => {
      close.disabled = erase.disabled = true;
      try {
        const { name, erased, remaining, problems } = await forget(false);
        const title = `Forgot ${name ?? who}${problems.length ? ", but not everywhere" : ""}`;
        show(title, { Erased: erased, "What remains": remaining }, problems.map((problem) => `Not erased: ${problem}`));
      } catch (error) {
        show("Forgetting did not finish", {}, [error.message]);
      }
      dialog.onclose = () => location.replace("/");
      erase.hidden = true;
      Object.assign(close, { disabled: false, textContent: "Done" }).focus();
    });
  dialog.oncancel = (event) => close.disabled && event.preventDefault();
  return busy(async () => {
    const plan = await forget(true);
    show(`Forget ${plan.name ?? who}?`, { "This erases, with no undo": plan.erased, "What will remain": plan.remaining });
    dialog.showModal();
  });
}
