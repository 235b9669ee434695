// Enrolling one person from dropped photos.

import { busy, conclude, personPage, post, tell } from "./page.js";
import { onPhotos, Photo } from "./photos.js";

const form = document.querySelector("#enroll");
const button = form.querySelector("button");
const photos = new Set();
const chosen = () => [...photos].filter((photo) => photo.face);

function count() {
  const { length } = chosen();
  button.disabled = !length;
  button.textContent = length > 1 ? `Add ${length} faces` : "Add";
}

onPhotos(async (files) => {
  const added = files.map((file) => new Photo(file, count));
  document.querySelector(".photos").append(...added.map((photo) => photo.item));
  for (const photo of added) {
    photos.add(photo);
    await photo.findFaces();
  }
});

async function enroll() {
  const name = form.elements.name.value.trim();
  const answers = [];
  for (const photo of chosen()) {
    const answer = await post("/api/photos/enroll", photo.form({ name })).catch((error) => photo.fail(error.message));
    if (!answer) continue;
    answers.push(answer);
    photos.delete(photo);
    photo.item.remove();
  }
  count();
  if (!answers.length) throw new Error("Nothing was added. Each photo says why.");
  const { length } = answers.filter((answer) => answer.new);
  const notes = new Set(answers.flatMap((answer) => answer.notes));
  const message = [`Added ${length} new ${length === 1 ? "face" : "faces"} of ${name}.`, ...notes].join(" ");
  const changes = answers.flatMap((answer) => answer.change?.id ?? []);
  // Photos that were refused, or that still need a click, stay in view.
  if ([...photos].some((photo) => photo.boxes)) tell({ message, changes });
  else await conclude({ message, changes }, personPage(name));
}

form.onsubmit = (event) => {
  event.preventDefault();
  busy(enroll);
};
