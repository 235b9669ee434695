// Keeps the Live page fresh while it is in view.

import { fetchContent, replaceContent } from "./page.js";

const lost = document.querySelector("#lost");
let pressed = false;
document.addEventListener("pointerdown", () => (pressed = true));
for (const end of ["pointerup", "pointercancel"]) document.addEventListener(end, () => (pressed = false));

async function update() {
  const fresh = await fetchContent();
  const shown = new Map([...document.querySelectorAll("#content img")].map((image) => [image.src, image]));
  // New pictures load before the swap, and old ones move over, so nothing flickers.
  const pictures = [...fresh.querySelectorAll(".framed img")].filter((image) => !shown.has(image.src));
  await Promise.allSettled(pictures.map((image) => image.decode()));
  if (pressed || fresh.isEqualNode(document.querySelector("#content"))) return;
  for (const image of fresh.querySelectorAll("img")) {
    image.replaceWith(shown.get(image.src) ?? image);
    shown.delete(image.src);
  }
  replaceContent(fresh);
}

for (;;) {
  await new Promise((wake) => setTimeout(wake, 1000 * lost.dataset.seconds));
  if (document.hidden) continue;
  lost.textContent = await update().then(() => "", (error) => `${error.message} What is shown is out of date.`);
  lost.hidden = !lost.textContent;
}
