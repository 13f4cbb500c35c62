// Readers get no cookie, so their pages come in the site's zone and are put into theirs here.
const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
if (zone !== document.documentElement.dataset.zone) {
  for (const time of document.querySelectorAll("time[data-local]")) {
    const moment = new Date(time.dateTime);
    const year = moment.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
    const parts = { year, month: "short", day: "numeric", hour: "2-digit", minute: "2-digit" };
    time.textContent = moment.toLocaleString(document.documentElement.lang, parts);
  }
}
