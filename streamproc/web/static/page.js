// Talking to the server, refreshing the page, and telling the user what happened.

import { keepingInput } from "./typing.js";

const TOAST_MS = 10_000;
const toast = document.querySelector("#toast");
let toastTimer;
let refreshes = 0;

/** An element with these properties and children. Strings become text, never markup. */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** Throws the server's own message. */
export async function request(address, options) {
  const response = await fetch(address, options).catch(() => {
    throw new Error("streamproc does not answer. Is it still running?");
  });
  if (response.ok) return response;
  if (response.status === 401) location.reload();
  const { detail } = await response.json().catch(() => ({}));
  throw Object.assign(new Error(detail ?? `The request failed (${response.status}).`), { status: response.status });
}

export async function post(address, body) {
  const json = { body: JSON.stringify(body), headers: { "Content-Type": "application/json" } };
  return (await request(address, { method: "POST", ...(body instanceof FormData ? { body } : json) })).json();
}

/** One thing at a time, so that a second key press cannot answer a question that has not been shown. */
export async function busy(work) {
  if (document.body.ariaBusy) return;
  document.body.ariaBusy = "true";
  try {
    await work();
  } catch (error) {
    tell({ message: error.message, failed: true });
  } finally {
    document.body.ariaBusy = null;
  }
}

export async function fetchContent() {
  const html = await (await request(location.href)).text();
  return document.adoptNode(new DOMParser().parseFromString(html, "text/html").querySelector("#content"));
}

/** Show the page anew in place. The keyboard stays where it was, which after a name is the next face. */
export async function refresh() {
  const mine = ++refreshes;
  const fresh = await fetchContent();
  if (mine === refreshes) replaceContent(fresh);
  loadParts();
}

export function replaceContent(fresh) {
  const old = document.querySelector("#content");
  const scrolled = old.querySelector("[data-keep-scroll]")?.scrollTop;
  keepingInput(old, fresh, () => {
    const part = old.querySelector("[data-load]");
    if (part) fresh.querySelector("[data-load]")?.append(...part.children);
    old.replaceWith(fresh);
  });
  fresh.querySelector("[data-keep-scroll]")?.scrollTo(0, scrolled);
}

/** Fill the parts that a page does not wait for. The page is of use without them. */
export function loadParts() {
  for (const part of document.querySelectorAll("[data-load]")) {
    request(part.dataset.load).then(async (response) => (part.innerHTML = await response.text()), () => {});
  }
}

/** Show a message on the page at `address`, or on this one refreshed; on People, if this one is gone. */
export async function conclude(news, address) {
  if (!address || new URL(address, location).href === location.href) {
    try {
      await refresh();
      return tell(news);
    } catch (error) {
      if (error.status !== 404) throw error;
    }
  }
  sessionStorage.news = JSON.stringify({ from: location.href, ...news });
  location.assign(address ?? "/");
}

/** `changes` are the ids that Undo takes back, and `from` is the page to which it returns. */
export function tell({ message, changes = [], from, failed = false }) {
  // The toast lies behind an open sheet's backdrop.
  const inSheet = failed && document.querySelector(":popover-open .problem");
  if (inSheet) return void Object.assign(inSheet, { hidden: false, textContent: message });
  const close = element("button", { className: "link", ariaLabel: "Close", onclick: () => toast.replaceChildren() }, "✕");
  const undo = element("button", { className: "link", onclick: () => busy(() => takeBack(changes, from)) }, "Undo");
  undo.dataset.key = "z";
  toast.className = failed ? "failed" : "";
  toast.replaceChildren(element("span", {}, message), changes.length ? undo : "", close);
  clearTimeout(toastTimer);
  if (!failed && !changes.length) toastTimer = setTimeout(close.onclick, TOAST_MS);
}

async function takeBack(changes, from) {
  for (const change of changes.toReversed()) await post("/api/undo", { change });
  await conclude({ message: "Undone." }, from);
}

export function personPage(name) {
  return `/person?${new URLSearchParams({ name })}`;
}

if (sessionStorage.news) tell(JSON.parse(sessionStorage.news));
sessionStorage.removeItem("news");
