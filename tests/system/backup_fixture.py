"""`python -m tests.system.backup_fixture` makes this release's backup in `backups/`."""

import tomllib
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.rig.sites import CHECKOUT, Site

if __name__ == "__main__":
    release = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["project"]["version"]
    with TemporaryDirectory() as folder:
        site = Site(Path(folder))
        site.run("migrate")
        site.shell("from tests.system.backups import furnish; furnish()")
        print(site.run("backup", Path(__file__).with_name("backups") / f"{release}.zip"), end="")
