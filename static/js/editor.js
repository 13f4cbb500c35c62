// What JavaScript adds to the editors' pages. Each of them works without it.
import "./charts.js";

const main = () => document.querySelector("main");

/** Swap in a fresh copy of the page, keeping what is unfolded and where the focus is. */
async function refresh() {
  const response = await fetch(location.href, { headers: { "X-Refresh": "1" } });
  if (response.redirected) return location.reload(); // signed out, or the topic has merged
  if (!response.ok) throw new Error(response.statusText);
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html").querySelector("main");
  if (busy()) return;
  for (const open of main().querySelectorAll("details[id][open]")) {
    fresh.querySelector(`#${open.id}`)?.setAttribute("open", "");
  }
  const link = document.activeElement.closest("main a")?.getAttribute("href");
  main().replaceChildren(...fresh.childNodes);
  if (link) main().querySelector(`a[href="${CSS.escape(link)}"]`)?.focus({ preventScroll: true });
}

/** Whether a refresh would take something out of the editor's hands. */
function busy() {
  return main().querySelector("form[data-edited], :is(form, summary):focus-within") || !getSelection().isCollapsed;
}

async function refreshOrSaySo() {
  const offline = document.querySelector("#offline");
  try {
    await refresh();
    offline.hidden = true;
  } catch {
    offline.hidden = false;
  }
}

document.addEventListener("input", ({ target }) => target.form?.setAttribute("data-edited", ""));

const seconds = Number(main().dataset.refresh);
if (seconds) {
  const refreshIfSeen = () => document.hidden || refreshOrSaySo();
  setInterval(refreshIfSeen, seconds * 1000);
  document.addEventListener("visibilitychange", refreshIfSeen);
}

// The server draws the time axes, so it has to know the viewer's zone.
const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
if (!document.cookie.split("; ").includes(`zone=${zone}`)) {
  document.cookie = `zone=${zone}; path=/; max-age=31536000; samesite=lax`;
  if (zone !== document.documentElement.dataset.zone) refreshOrSaySo();
}

// On a phone the navigation scrolls sideways.
const here = document.querySelector(".rail [aria-current]");
here?.closest("nav").scrollTo(here.offsetLeft - innerWidth / 3, 0);

// A moment that the editor asked to have mined.
setInterval(() => main().querySelector("[data-awaiting]") && refreshOrSaySo(), 2000);
