"""Groundswell as users get it: in a new environment outside the checkout, with only what it declares."""

import os
import re
import secrets
import shutil
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest
import yaml

from benchmarks.rig.servers import wait_for
from benchmarks.rig.sites import CHECKOUT
from tests.programs import need
from tests.shared import shared

COMPOSE = CHECKOUT / "docker-compose.yml"
EVERY_MODULE = """
    import importlib, pkgutil, detection, portal
    for package in (detection, portal):
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            importlib.import_module(module.name)
    print(portal.__file__)
"""


def run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    """Built from the files that the Dockerfile copies, and no others."""
    folder = tmp_path_factory.mktemp("source")
    for names in re.findall(r"^COPY (.+) \S+$", (CHECKOUT / "Dockerfile").read_text(), re.MULTILINE):
        for name in names.split():
            (shutil.copytree if (CHECKOUT / name).is_dir() else shutil.copy)(CHECKOUT / name, folder / name)
    run(sys.executable, "-m", "build", "--wheel", folder)
    return next((folder / "dist").glob("*.whl"))


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    folder = tmp_path_factory.mktemp("environment")
    run(sys.executable, "-m", "venv", folder)
    yield folder
    shutil.rmtree(folder)


@pytest.fixture(scope="module", params=["wheel", "git"])
def groundswell(request, environment):
    """The installed command. The second install keeps the first one's dependencies."""
    if request.param == "wheel":
        source = request.getfixturevalue("wheel")
    elif need("git") and (CHECKOUT / ".git").exists():
        source = f"git+{CHECKOUT.as_uri()}"
    else:
        pytest.skip("needs a git checkout")
    pip = environment / "bin/pip"
    run(pip, "install", "--no-compile", "--constraint", CHECKOUT / "constraints.txt", source)
    yield [str(environment / "bin/groundswell")]
    run(pip, "uninstall", "--yes", "groundswell")


def test_the_wheel_has_two_packages_and_nothing_else(wheel):
    with ZipFile(wheel) as archive:
        tops = {name.partition("/")[0] for name in archive.namelist()}
    assert {top for top in tops if not top.endswith(".dist-info")} == {"detection", "portal"}


def test_it_serves_its_pages_and_lacks_no_library(groundswell, environment, new_site):
    site = new_site(program=groundswell)
    site.serve()
    with site.client() as client:
        home = client.get("/")
        (stylesheet, *_) = re.findall(r'rel="stylesheet" href="([^"]+)"', home.text)
        assert client.get(stylesheet).headers["Content-Type"].startswith("text/css")
    assert Path(site.shell(EVERY_MODULE)).is_relative_to(environment)
    site.stop()
    assert site.log.splitlines() == [
        f"Groundswell is serving {site.url}/ (Ctrl+C stops it)",
        "It has no admin yet. Make one with: groundswell add_user NAME --role admin",
    ]


def test_gears_of_war_leads_on_the_day_of_its_launch(groundswell, new_site):
    clicks, site = shared("data/launches-clicks.csv"), new_site(program=groundswell)
    site.run("migrate")
    site.run("import_clicks", clicks)
    site.run("mine", "--as-of", "2011-09-21T00:00Z")
    assert site.run("topics", "--json")["topics"][0]["seed"] == "https://shop.example/9854804"


def test_flight_mh370_leads_on_the_day_it_was_lost(groundswell, new_site):
    articles, clicks = shared("data/caixin-articles.csv"), shared("data/caixin-clicks.csv")
    site = new_site(program=groundswell)
    site.run("migrate")
    site.run("import_articles", articles)
    site.run("import_clicks", clicks)
    site.run("mine", "--as-of", "2014-03-09T00:00+08:00")
    first = site.run("topics", "--json")["topics"][0]
    (seed,) = (article for article in first["articles"] if article["url"] == first["seed"])
    assert re.search("马航|MH370|马来西亚", seed["title"])


@pytest.fixture
def services(tmp_path):
    """The Compose file as Compose reads it, which needs no Docker engine."""
    compose = need("docker-compose")
    shutil.copy(COMPOSE, tmp_path)
    (tmp_path / ".env").write_text(f"SECRET_KEY={secrets.token_hex(32)}\nPOSTGRES_PASSWORD={secrets.token_hex()}\n")
    return yaml.safe_load(run(compose, "config", cwd=tmp_path, env={"PATH": os.environ["PATH"]}))["services"]


@pytest.mark.parametrize("groundswell", ["wheel"], indirect=True)
def test_the_compose_services_start_and_become_healthy(groundswell, services, postgres, redis, new_site):
    """Each command and health check as the file has it, but for addresses and ports, which become loopback's."""
    variables = services["web"]["environment"] | {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
    containers = {name: new_site(program=groundswell, **variables) for name in ("web", "worker", "beat")}
    local = {"0.0.0.0": "127.0.0.1", "8000": containers["web"].port, "5432": postgres.port, "6379": redis.port}
    folders = [Path(groundswell[0]).parent, postgres.programs, Path(redis.program).parent]

    def here(words):
        return [re.sub("|".join(map(re.escape, local)), lambda found: str(local[found[0]]), word) for word in words]

    def healthy(name):
        kind, *check = services[name]["healthcheck"]["test"]
        assert kind == "CMD"
        env = containers.get(name, containers["web"]).env | {"PATH": os.pathsep.join(map(str, folders))}
        return subprocess.run(here(check), env=env, capture_output=True).returncode == 0

    def start(name):
        assert all(map(healthy, services[name]["depends_on"]))
        program, *arguments = here(services[name]["command"])
        assert program == "groundswell"
        containers[name].spawn(*arguments)

    assert not healthy("web")
    start("web")
    wait_for(lambda: healthy("web"), "the web service")
    assert not healthy("worker")
    start("worker")
    start("beat")
    wait_for(lambda: all(map(healthy, services)), "every service")

    containers["web"].env.pop("GROUNDSWELL_HTTPS")
    assert "no issues" in containers["web"].run("check", "--deploy", "--fail-level=WARNING")
