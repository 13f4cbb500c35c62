// Names for the controls that Django's admin leaves without one, so that a screen reader can tell them apart.
const search = document.querySelector("#searchbar");
search?.setAttribute("aria-label", search.form.querySelector("[type=submit]").value);

for (const part of document.querySelectorAll(".datetime input")) {
  const field = part.closest(".form-row")?.querySelector("label, legend")?.textContent ?? "";
  part.setAttribute("aria-label", `${field} ${part.previousSibling?.textContent ?? ""}`.trim());
}

// The admin builds these once the page has loaded.
addEventListener("load", () => {
  setTimeout(() => document.querySelectorAll("span.help-tooltip").forEach((icon) => icon.setAttribute("role", "img")));
});
