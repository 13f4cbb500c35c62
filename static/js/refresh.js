// Putting a fresh copy of the page in place of this one, without losing the editor's place or work.
const FOCUSABLE = "a[href], button, input:not([type=hidden]), select, summary";

export const main = () => document.querySelector("main");

export const parse = async (response) => new DOMParser().parseFromString(await response.text(), "text/html");

export function show(page) {
  const fresh = page.querySelector("main");
  const refocus = noteFocus();
  for (const old of main().querySelectorAll("details[id]")) page.getElementById(old.id)?.toggleAttribute("open", old.open);
  for (const edited of main().querySelectorAll("[data-edited][id]")) page.getElementById(edited.id)?.replaceWith(edited);
  main().replaceChildren(...fresh.childNodes);
  document.title = page.title;
  const answers = page.querySelector("#answers");
  if (answers.children.length) document.querySelector("#answers").replaceChildren(...answers.children);
  // Signing in again, in any tab, changes the token.
  document.querySelector("#decide").replaceChildren(...page.querySelector("#decide").children);
  refocus();
  document.dispatchEvent(new Event("refreshed"));
}

/** Returns what puts the focus back: on the same control or, if that has gone, on the one in its place. */
function noteFocus() {
  const old = document.activeElement;
  const place = [...main().querySelectorAll(FOCUSABLE)].indexOf(old);
  return () => {
    if (place < 0) return;
    const controls = [...main().querySelectorAll(FOCUSABLE)];
    const same = controls.filter((one) => (old.id ? one.id === old.id : one.isEqualNode(old)));
    const distance = (one) => Math.abs(controls.indexOf(one) - place);
    const nearest = (same.length ? same : controls).toSorted((a, b) => distance(a) - distance(b))[0];
    nearest?.focus({ preventScroll: true });
  };
}

// What the editor has typed or ticked is carried over until its form is sent.
document.addEventListener("input", ({ target }) => {
  (target.closest("form") ?? target).setAttribute("data-edited", "");
});
