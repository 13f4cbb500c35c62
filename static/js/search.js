// Suggestions under the search box, and filters that apply at once. The form works without either.
const box = document.querySelector("[data-suggest]");
if (box) {
  offerSuggestions();
  applyFilters(box.form);
}

function offerSuggestions() {
  const list = Object.assign(document.createElement("ul"), { id: "suggestions", className: "suggestions" });
  let chosen = -1, typed = box.value, timer, asking;
  Object.assign(list, { role: "listbox", ariaLabel: box.ariaLabel });
  Object.assign(box, { role: "combobox", ariaAutoComplete: "list" }).setAttribute("aria-controls", list.id);
  box.after(list);

  function show(texts) {
    clearTimeout(timer);
    asking?.abort();
    list.replaceChildren(...texts.map((textContent, n) =>
      Object.assign(document.createElement("li"), { textContent, id: `suggestion-${n}`, role: "option" })));
    list.hidden = !texts.length;
    box.ariaExpanded = !list.hidden;
    choose(-1);
  }

  function choose(place) {
    chosen = place;
    [...list.children].forEach((option, n) => { option.ariaSelected = n === place; });
    box.setAttribute("aria-activedescendant", list.children[place]?.id ?? "");
  }

  async function ask() {
    asking = new AbortController();
    try {
      const answer = await fetch(`${box.dataset.suggest}?q=${encodeURIComponent(typed)}`, { signal: asking.signal });
      show((await answer.json())[1]);
    } catch {
      // Overtaken by more typing, or offline.
    }
  }

  show([]);
  box.addEventListener("input", () => {
    typed = box.value;
    clearTimeout(timer);
    asking?.abort();
    timer = setTimeout(ask, 120);
  });
  box.addEventListener("blur", () => show([]));
  box.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1, Escape: 0 }[event.key];
    if (list.hidden || event.isComposing || step === undefined) return;
    event.preventDefault();
    const places = list.children.length + 1;
    if (step) choose(((chosen + 1 + step + places) % places) - 1);
    else show([]);
    box.value = list.children[chosen]?.textContent ?? typed;
  });
  list.addEventListener("mousedown", (event) => {
    event.preventDefault();
    if (event.target === list) return;
    box.value = event.target.textContent;
    box.form.requestSubmit();
  });
}

function applyFilters(form) {
  // Arrow keys change a closed list at each step, so a choice made by keyboard waits for Enter.
  let byKeyboard = false;
  form.addEventListener("pointerdown", () => { byKeyboard = false; });
  form.addEventListener("keydown", ({ key, target }) => {
    byKeyboard = true;
    if (key === "Enter" && target.matches("select")) form.requestSubmit();
  });
  form.addEventListener("change", ({ target }) => {
    if (target.name === "event") form.querySelectorAll("[type=hidden]").forEach((narrowing) => narrowing.remove());
    if (target.matches("select") && !byKeyboard) form.requestSubmit();
  });
  form.addEventListener("formdata", ({ formData }) => {
    for (const [name, value] of [...formData]) if (!value) formData.delete(name);
  });
}
