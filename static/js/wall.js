// The desk on a wall: full screen, kept awake, and cut to what fits.
document.addEventListener("click", ({ target }) => {
  if (target.id !== "full-screen") return;
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen();
});

// Browsers refuse the lock on plain HTTP and on a low battery, and the wall works without it.
const stayAwake = () => document.hidden || navigator.wakeLock?.request().catch(() => {});
document.addEventListener("visibilitychange", stayAwake);
stayAwake();

/** Take rows from the longest list of each column until the column fits. */
function fit() {
  for (const column of document.querySelectorAll(".board > div")) {
    const lists = [...column.querySelectorAll(".rows")].map((list) => [...list.children]);
    for (const row of lists.flat()) row.hidden = false;
    while (column.scrollHeight > column.clientHeight + 1) {
      const longest = lists.reduce((one, other) => (other.length >= one.length ? other : one), []);
      if (longest.length < 2) break;
      longest.pop().hidden = true;
    }
  }
}
addEventListener("resize", fit);
document.addEventListener("refreshed", fit);
fit();
