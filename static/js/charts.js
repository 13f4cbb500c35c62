// Pointing at a chart reads out the nearest row of its own table.
function show(chart, row) {
  const cursor = chart.querySelector(".cursor");
  const readout = chart.querySelector(".readout");
  readout.hidden = !row;
  cursor.setAttribute("visibility", row ? "visible" : "hidden");
  if (!row) return;
  for (const end of ["x1", "x2"]) cursor.setAttribute(end, `${row.dataset.x}%`);
  const names = [...chart.querySelectorAll("thead th")].map((cell) => cell.textContent.slice(0, 24));
  const cells = [...row.cells].map((cell, n) => (n ? `${names[n]}: ` : "") + cell.textContent);
  readout.textContent = cells.join(" · ");
}

document.addEventListener("pointermove", ({ target, clientX }) => {
  for (const chart of document.querySelectorAll(".chart:has(.readout)")) {
    const plot = chart.querySelector("svg");
    const { left, width } = plot.getBoundingClientRect();
    const distance = (row) => Math.abs(row.dataset.x - (100 * (clientX - left)) / width);
    const rows = plot.contains(target) ? [...chart.querySelectorAll("tr[data-x]")] : [];
    show(chart, rows.sort((a, b) => distance(a) - distance(b))[0]);
  }
});
