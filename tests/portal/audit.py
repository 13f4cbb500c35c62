"""The quality bars that every page must meet, checked on the page that a browser has open."""

from functools import cache

from axe_playwright_python.base import AXE_SCRIPT
from django.test import Client

LIMIT = 200_000  # bytes
PHONE = 375
# The rules whose verdict can change with the width or the colours. The others need to run only once.
_BY_LOOKS = ["color-contrast", "link-in-text-block", "scrollable-region-focusable", "link-name", "button-name", "label"]
_AXE = """async (options) => {
    const { violations } = await axe.run({ ...options, resultTypes: ["violations"], preload: false });
    return violations
        .filter((rule) => ["serious", "critical"].includes(rule.impact))
        .map(({ id, nodes: [first] }) => `${id}: ${first.html.slice(0, 160)} ${first.failureSummary.slice(0, 260)}`);
}"""


def audit(page):
    """Its faults: wide and light, then narrow and dark, with all that folds unfolded."""
    page.wait_for_load_state()
    page.evaluate(AXE_SCRIPT)
    page.evaluate("document.querySelectorAll('details').forEach((folded) => (folded.open = true))")
    faults = page.evaluate(_AXE)
    wide = page.viewport_size
    page.set_viewport_size({"width": PHONE, "height": 700})
    page.emulate_media(color_scheme="dark")
    page.evaluate("document.getAnimations().forEach((fading) => fading.finish())")
    faults += page.evaluate(_AXE, {"runOnly": _BY_LOOKS})
    if (width := page.evaluate("document.documentElement.scrollWidth")) > PHONE:
        faults.append(f"{width} px wide")
    page.set_viewport_size(wide)
    page.emulate_media(color_scheme="light")
    if (weight := _weight(page)) >= LIMIT:
        faults.append(f"weighs {weight} bytes")
    return faults


def _weight(page):
    """What a first visit downloads."""
    loaded = page.evaluate("performance.getEntriesByType('resource').map((got) => new URL(got.name).pathname)")
    html = page.evaluate("performance.getEntriesByType('navigation')[0].decodedBodySize")
    return html + sum(_served_size(path) for path in set(loaded) if path.startswith("/static/"))


@cache
def _served_size(path):
    """The live server sends static files by itself, without the product's compression."""
    return len(Client().get(path, headers={"Accept-Encoding": "gzip"}).getvalue())
