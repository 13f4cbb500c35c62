import os
import sys

from benchmarks.rig.servers import Server
from benchmarks.rig.sites import CHECKOUT, Site


class Gunicorn(Server):
    """The stock Django project on a site's database, with the number of workers that gunicorn advises."""

    def __init__(self, site: Site) -> None:
        super().__init__()
        self.url = f"http://127.0.0.1:{self.port}"
        self.options["env"] = site.env | {"PYTHONPATH": str(CHECKOUT)}

    def command(self) -> list[str]:
        options = [f"--bind=127.0.0.1:{self.port}", f"--workers={2 * (os.cpu_count() or 1) + 1}", "--timeout=300"]
        return [sys.executable, "-m", "gunicorn", "--preload", *options, "benchmarks.speed._stock"]
