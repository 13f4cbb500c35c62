// Served without its comments and spacing, in under 2 KB. It sets no cookie.
((hosts, keys) => {
  const tag = document.currentScript, sink = new URL("collect/", tag.src), css = tag.dataset.results;
  const MARK = "#groundswell-", on = addEventListener;
  const hits = () => css ? [...document.querySelectorAll(css)] : [];
  let url, query, held, timer, off;

  const flush = () => {
    if (held && !off) navigator.sendBeacon(sink, JSON.stringify({ results: css && hits().length, ...held }));
    held = 0;
  };
  // A search may wait for more typing, or for a script to draw its results.
  const send = (event, wait) => {
    held = { url, ...event };
    clearTimeout(timer);
    wait ? timer = setTimeout(flush, 2e3) : flush();
  };

  const arrive = (referrer, counted) => {
    const last = url, mark = location.hash.split(MARK)[1];
    url = location.href.split(/#(?![!/])/)[0];
    if (mark) history.replaceState(history.state, "", url);
    try {
      if (mark == "off") localStorage[MARK] = 1;
      if (mark == "on") delete localStorage[MARK];
      off = localStorage[MARK];
    } catch {}
    if (url == last) return;
    query = [...new URL(url).searchParams].find(([key]) => keys.includes(key.toLowerCase()))?.[1];
    query || flush();
    counted || send({ referrer, mark }, query && (last || css && !hits()[0]));
  };

  // A result's link carries its position and the query after a #, where no server or cache sees them.
  // They are written as a valid CSS selector, since some pages look up whatever follows the #.
  const pick = event => {
    const link = event.target.closest?.("a[href]"), href = link?.href, place = hits().indexOf(link) + 1;
    if (off || !query || !link || link.hash || css && !place) return;
    flush();
    if (hosts.includes(link.hostname?.replace(/^www\./, ""))) {
      link.hash = MARK + [place, ...new TextEncoder().encode(query)].join("-");
      setTimeout(() => link.href = href);
    }
  };

  const start = () => {
    // Groundswell's own redirect has counted its view, and a reload or a step back is no new one.
    const from = document.referrer, how = performance.getEntriesByType("navigation")[0]?.type;
    arrive(from, from == sink.origin + "/" && sink.host != location.host || /^[rb]/.test(how));
    self.navigation?.addEventListener("currententrychange", () => arrive(url));
    on("pagehide", flush);
    on("click", pick, true);
    on("auxclick", pick, true);
    self.groundswell = (search, results) => (query = search) && send({ search, results }, 1);
  };

  const wait = document.prerendering ? "prerenderingchange" : document.readyState == "loading" && "DOMContentLoaded";
  wait ? document.addEventListener(wait, start) : start();
})
