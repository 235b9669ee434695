// Dropping photos, and choosing a face in each.

import { element, post } from "./page.js";

const zone = document.querySelector(".drop");
const input = zone.querySelector("input");

/** Calls `take(files)` for photos that are chosen, pasted, or dropped anywhere on the page. */
export function onPhotos(take) {
  const takeSome = (files) => files.length && take([...files]);
  input.onchange = () => {
    takeSome(input.files);
    input.value = "";
  };
  document.addEventListener("paste", (event) => takeSome(event.clipboardData.files));
  for (const kind of ["dragover", "dragleave", "drop"]) {
    document.addEventListener(kind, (event) => {
      event.preventDefault();
      zone.classList.toggle("over", kind === "dragover");
      if (kind === "drop") takeSome(event.dataTransfer.files);
    });
  }
}

/** A photo on the page. `face` is the number of the chosen face, once there is one. */
export class Photo {
  face = null;
  caption = element("p", { className: "hint", role: "status" }, "Looking for faces…");
  item = element("li", { className: "panel" }, this.caption);

  constructor(file, onChoice) {
    Object.assign(this, { file, onChoice });
  }

  form(fields = {}) {
    const form = new FormData();
    for (const [key, value] of Object.entries({ photo: this.file, face: this.face, ...fields })) {
      if (value !== null) form.append(key, value);
    }
    return form;
  }

  fail(message) {
    Object.assign(this.caption, { className: "problem", textContent: `${this.file.name}: ${message}` });
  }

  async findFaces() {
    const limit = Number(input.dataset.limit);
    if (this.file.size > limit) return this.fail(`It is over the limit of ${limit / 1e6} MB.`);
    const found = await post("/api/photos/faces", this.form()).catch((error) => this.fail(error.message));
    if (!found) return;
    const [width, height] = found.frame_size;
    this.boxes = found.boxes.map(([x, y, w, h], index) => {
      const box = element("button", { className: "box", ariaLabel: `Face ${index + 1}`, ariaPressed: "false" });
      const [left, top, across, down] = [x / width, y / height, w / width, h / height].map((part) => `${100 * part}%`);
      Object.assign(box.style, { left, top, width: across, height: down });
      box.onclick = () => this.choose(this.face === index + 1 ? null : index + 1);
      return box;
    });
    const picture = element("img", { src: found.preview, alt: this.file.name });
    const frame = element("div", { className: "framed" }, picture, ...this.boxes);
    frame.style.setProperty("--shape", width / height);
    this.item.prepend(frame);
    this.choose(this.boxes.length === 1 ? 1 : null);
  }

  choose(face) {
    this.face = face;
    this.boxes.forEach((box, index) => (box.ariaPressed = String(index + 1 === face)));
    Object.assign(this.caption, { className: "hint", textContent: face ? this.file.name : "Click the face that you mean." });
    this.onChoice();
  }
}
