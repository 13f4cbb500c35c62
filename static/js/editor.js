// What JavaScript adds to the editors' pages. Each of them works without it.
import "./charts.js";
import { main, parse, show } from "./refresh.js";

const PATIENCE = 20_000;
const offline = document.querySelector("#offline");
let touched = -Infinity;
let decisions = 0;
for (const kind of ["keydown", "pointerdown"]) addEventListener(kind, () => (touched = performance.now()));

/** Whether a refresh would take something out of the editor's hands. It never waits long for them. */
function busy() {
  const holding = !getSelection().isCollapsed || main().querySelector("select:focus, input:focus");
  return performance.now() - touched < (holding ? 60_000 : 1500);
}

async function refresh() {
  const before = decisions;
  try {
    const response = await fetch(location.href, { headers: { "X-Refresh": "1" }, signal: AbortSignal.timeout(PATIENCE) });
    if (response.redirected) return location.reload(); // signed out, or the topic has merged
    if (!response.ok) throw new Error(response.statusText);
    const page = await parse(response);
    if (!busy() && decisions === before) show(page);
    offline.hidden = true;
  } catch {
    offline.hidden = false;
  }
}

const seconds = Number(main().dataset.refresh);
if (seconds) {
  const refreshIfSeen = () => document.hidden || refresh();
  setInterval(refreshIfSeen, seconds * 1000);
  document.addEventListener("visibilitychange", refreshIfSeen);
}

// A moment that the editor asked to have mined.
setInterval(() => main().querySelector("[data-awaiting]") && refresh(), 2000);

// Decisions are sent one after another, and the page stays where it is.
let sending = Promise.resolve();
const waiting = new Set();
document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  const action = submitter?.getAttribute("formaction") ?? form.getAttribute("action");
  if (form.id !== "decide" && !action?.startsWith("/decide/")) return;
  event.preventDefault();
  const question = submitter?.dataset.confirm;
  if (waiting.has(action) || (question && !confirm(question))) return;
  waiting.add(action);
  const body = new URLSearchParams(new FormData(form));
  sending = sending.then(() => send(form, action, body)).finally(() => waiting.delete(action));
});

async function send(form, action, body) {
  decisions += 1;
  document.querySelector("#answers").replaceChildren();
  try {
    const response = await fetch(action, { method: "POST", body, signal: AbortSignal.timeout(PATIENCE) });
    if (!response.ok) throw new Error(response.statusText);
    if (new URL(response.url).pathname !== location.pathname) return location.reload();
    const page = await parse(response);
    if (!page.querySelector("#answers .error")) form.removeAttribute("data-edited"); // else it is there to correct
    show(page);
  } catch {
    document.querySelector("#answers").append(document.querySelector("#unsent").content.cloneNode(true));
  }
  decisions += 1;
}

document.addEventListener("click", ({ target }) => target.closest("[data-dismiss]")?.parentElement.remove());

// The server draws the time axes, so it has to know the viewer's zone.
const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
if (!document.cookie.split("; ").includes(`zone=${zone}`)) {
  document.cookie = `zone=${zone}; path=/; max-age=31536000; samesite=lax`;
  if (zone !== document.documentElement.dataset.zone) refresh();
}

// On a phone the navigation scrolls sideways.
const here = document.querySelector(".rail [aria-current]");
here?.closest("nav").scrollTo(here.offsetLeft - innerWidth / 3, 0);
