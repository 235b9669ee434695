// The video and its lanes. A file that the browser cannot play is shown as one short clip after another.

import { refresh, request } from "./page.js";

// A click on a narrower bar means the appearance, not a time within it.
const WIDE_BAR_PX = 24;

const video = document.querySelector("video");
if (video) start();

function start() {
  const note = document.querySelector(".player p");
  const { source, at } = video.dataset;
  const [duration, clipSeconds] = [video.dataset.duration, video.dataset.clipSeconds].map(Number);
  let whole = "whole" in video.dataset;
  let offset = 0;
  let wanted = 0;

  const clipAt = (time) => `${source}/clip?start=${time.toFixed(2)}`;
  // Asking for one byte has the server make the clip, or say why it cannot.
  const prepare = (time) => request(clipAt(time), { headers: { Range: "bytes=0-0" } });
  const hasMore = () => !whole && offset + clipSeconds < duration;

  async function playFrom(time) {
    wanted = time = Math.max(0, Math.min(time || 0, duration - 0.1));
    if (whole) {
      video.currentTime = time;
    } else {
      note.textContent = "Making a clip…";
      const problem = await prepare(time).then(() => "", (error) => error.message);
      if (wanted !== time) return;
      note.textContent = problem;
      if (problem) return;
      [offset, video.src] = [time, clipAt(time)];
      if (hasMore()) prepare(offset + clipSeconds).catch(() => {});
    }
    // A browser may refuse to start by itself. The controls are there.
    video.play().catch(() => {});
  }

  // Some browsers play the sound of a file whose picture they cannot decode.
  function fallBack() {
    if (!whole) return void (note.textContent = "This browser cannot play the clip.");
    whole = false;
    playFrom(video.currentTime || wanted);
  }
  video.addEventListener("error", fallBack);
  video.addEventListener("loadedmetadata", () => video.videoWidth || fallBack());
  video.addEventListener("ended", () => hasMore() && playFrom(offset + clipSeconds));
  video.addEventListener("timeupdate", () => {
    document.body.style.setProperty("--played", `${(100 * (offset + video.currentTime)) / duration}%`);
  });

  document.addEventListener("click", (event) => {
    const track = event.target.closest(".track");
    if (!track || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const { left, width } = track.getBoundingClientRect();
    const moment = event.target.closest("a");
    // A click made with the keyboard has no detail, and no position.
    const fromStart = moment && (!event.detail || moment.offsetWidth < WIDE_BAR_PX);
    playFrom(fromStart ? Number(moment.dataset.start) : (duration * (event.clientX - left)) / width);
    if (!moment) return;
    history.replaceState(null, "", moment.href);
    refresh();
  });

  const chosen = document.querySelector(".lane:has([aria-current])");
  chosen?.parentElement.scrollTo(0, chosen.offsetTop - chosen.parentElement.offsetTop - 2 * chosen.offsetHeight);
  if (whole) video.src = `${source}/video`;
  if (at || !whole) playFrom(Number(at));
}
