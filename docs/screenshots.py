"""Redraws the screenshots in docs/img from the demo: `make screenshots`."""

import re
import tempfile
from io import BytesIO
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page, sync_playwright

from benchmarks.rig.servers import program, wait_for
from benchmarks.rig.sites import BROWSER, Site

FOLDER = Path(__file__).parent / "img"
WIDTH = 1360


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, Site(Path(folder)) as site, sync_playwright() as playwright:
        password = _start_demo(site)
        browser = playwright.chromium.launch(executable_path=program("chromium", "chromium-browser", "google-chrome"))
        page = browser.new_page(base_url=site.url, user_agent=BROWSER, locale="en-GB", timezone_id="UTC")
        page.set_default_timeout(120_000)
        page.goto("/login/?next=/desk/")
        page.get_by_label("Username").fill("admin")
        page.get_by_label("Password").fill(password)
        page.keyboard.press("Enter")
        page.wait_for_url(f"{site.url}/desk/")
        _tour(page)


def _start_demo(site: Site) -> str:
    """The admin's password."""
    demo = site.spawn("demo", "--port", site.port)
    wait_for(lambda: demo.poll() is not None or "GROUNDSWELL_DATA_DIR=" in site.log, "the demo", 600)
    if not (login := re.search(r"username: admin +password: (\S+)", site.log)):
        raise SystemExit(site.log)
    return login[1]


def _tour(page: Page) -> None:
    _save(page, "desk", 850)
    page.locator(".board h3 a").first.click()
    page.wait_for_url("**/topics/*/")
    _save(page, "topic", 1000)
    for name, height in (("timeline", 850), ("coverage", 850), ("unmet", 460), ("setup", 760)):
        page.goto(f"/{name}/")
        _save(page, name, height)
    page.goto("/admin/mining/tuning/")
    page.locator("#id_seed_threshold").fill("0.96")
    page.get_by_role("button", name="Preview before saving").click()
    page.get_by_role("button", name="Save this tuning").wait_for()
    _save(page, "tuning", 760)


def _save(page: Page, name: str, height: int) -> None:
    """With a palette, which makes the file a third of the size. The k-means keeps the backgrounds true."""
    page.set_viewport_size({"width": WIDTH, "height": height})
    page.mouse.move(0, 0)
    page.wait_for_load_state()
    shot = Image.open(BytesIO(page.screenshot())).convert("RGB")
    path = FOLDER / f"{name}.png"
    shot.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=1).save(path, optimize=True)
    print(f"{path} ({path.stat().st_size // 1000} KB)")


if __name__ == "__main__":
    main()
