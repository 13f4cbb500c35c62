"""What people do in Chromium."""

from benchmarks.rig.servers import wait_for
from benchmarks.rig.sites import BROWSER


def another_browser(number):
    """All readers here have one address, so their user agents tell them apart."""
    return BROWSER.replace("140.0.0.0", f"140.0.{number}.0")


def sign_in(page, address, name, password):
    """Open `address`, which sends a stranger to sign in and then back."""
    page.goto(address)
    page.get_by_label("Username").fill(name)
    page.get_by_label("Password").fill(password)
    page.get_by_label("Password").press("Enter")
    page.wait_for_url(address)


def reload_until(page, condition, what):
    def holds():
        page.wait_for_timeout(1000)  # as a person would, and so that the site has the processor meanwhile
        page.goto(page.url)
        return condition()

    wait_for(holds, what)
