// Search by photo.

import { askToForget } from "./forget.js";
import { post, request } from "./page.js";
import { onPhotos, Photo } from "./photos.js";

const results = document.querySelector("#results");
let photo;
let searches = 0;

async function search(address = "/api/photos/results") {
  const mine = ++searches;
  results.textContent = photo.face ? "Searching…" : "";
  if (!photo.face) return;
  const html = await request(address, { method: "POST", body: photo.form() }).then(
    (response) => response.text(),
    (error) => photo.fail(error.message),
  );
  if (mine !== searches) return;
  results.innerHTML = html ?? "";
  // The photo is not kept, so leaving this page would lose the results.
  for (const link of results.querySelectorAll(".card a")) link.target = "_blank";
}

onPhotos(([file]) => {
  photo = new Photo(file, search);
  document.querySelector(".photos").replaceChildren(photo.item);
  search();
  photo.findFaces();
});

results.addEventListener("click", (event) => {
  if (event.target.matches(".pager a")) {
    event.preventDefault();
    search(event.target.href);
  } else if (event.target.matches("[data-forget-face]")) {
    askToForget("this face", (dry_run) => post("/api/photos/forget", photo.form({ dry_run })));
  }
});
