// Refuse files that are too large before they are sent.
const chooser = document.querySelector("[data-largest]");
chooser.addEventListener("change", () => {
  const size = [...chooser.files].reduce((sum, file) => sum + file.size, 0);
  chooser.setCustomValidity(size > chooser.dataset.largest ? chooser.dataset.tooLarge : "");
  chooser.reportValidity();
});
