"""What every command and page costs on a site of one size, and how that grows with ten times the data."""

import subprocess
import sys
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit

import httpx
import psutil
from django.urls import Resolver404, get_resolver, resolve

from benchmarks.harness import Bench, Row, timed
from benchmarks.harness.news import News, Size
from benchmarks.rig.sites import Site
from benchmarks.rig.visitors import links, signed_in

MIB = 2**20


@dataclass
class Costs:
    commands: dict[str, float] = field(default_factory=dict)  # seconds, start-up included
    memory: dict[str, float] = field(default_factory=dict)  # MiB at the peak
    pages: dict[str, float] = field(default_factory=dict)  # seconds

    def run(self, site: Site, name: str, *arguments: object) -> None:
        started, command = time.perf_counter(), [*site.program, name, *map(str, arguments)]
        with (site.folder / "log").open("a") as log:
            process = subprocess.Popen(command, env=site.env, cwd=site.folder, stdout=log, stderr=log)
        peak = 0
        while process.poll() is None:
            peak = max(peak, peak_of(process.pid))
            time.sleep(0.01)
        if process.returncode:
            raise RuntimeError(f"{name} failed:\n{site.log[-3000:]}")
        self.commands[name], self.memory[name] = time.perf_counter() - started, peak / MIB


def peak_of(pid: int) -> int:
    """The most memory that a process has held. The figure of `wait4` would include its parent's, up to the exec."""
    try:
        status = Path(f"/proc/{pid}/status").read_text()
    except OSError:
        return 0
    return sum(int(line.split()[1]) * 1024 for line in status.splitlines() if line.startswith("VmHWM"))


def compare(bench: Bench, *, embedded: bool) -> Iterator[Row]:
    """The worst growth among commands, pages and memory. All the figures go to standard error."""
    small, large = (_survey(bench, size, embedded) for size in (bench.size.tenth(), bench.size))
    mode = ", embedded" if embedded else ""
    for kind, what, unit, most in (
        ("commands", "time of commands", "s", 12),
        ("pages", "time of pages and API calls", "s", 12),
        ("memory", "memory of commands and the web server", "MiB", 10),
    ):
        before, after = getattr(small, kind), getattr(large, kind)
        names = sorted(before.keys() & after.keys(), key=after.get, reverse=True)
        for name in names:
            print(f"{before[name]:10.3f} {after[name]:10.3f} {unit:<4}{name}", file=sys.stderr)
        worst = max(names, key=lambda name: after[name] / before[name])
        note = f"`{worst}`, which grows most of {len(names)}"
        if worst != names[0]:
            note += f"; the costliest is `{names[0]}`, at {after[names[0]]:,.{2 if unit == 's' else 0}f} {unit}"
        work = f"Ten times the data: {what}{mode}"
        yield Row(work, "A tenth of the data", after[worst], before[worst], 1 / most, unit, note)


def _survey(bench: Bench, size: Size, embedded: bool) -> Costs:
    site, costs = bench.new_site(embedded=embedded, GROUNDSWELL_API_RATE="0"), Costs()
    for table in ("articles", "clicks", "posts"):
        costs.run(site, f"import_{table}", bench.file(table, size))
    query = News(size, bench.end).queries(2)[1]
    costs.run(site, "update_index")
    costs.run(site, "mine")
    for name in ("topics", "stories", "themes", "paths"):
        costs.run(site, name, "--json")
    costs.run(site, "doctor", "database", "mining", "articles", "readers")
    costs.run(site, "backup", site.folder / "backup.zip")
    costs.run(bench.new_site(embedded=embedded), "restore", site.folder / "backup.zip")

    site.shell("from datetime import timedelta; Tuning(interval=timedelta(days=1)).save()")  # no run competes
    site.serve()
    admin = signed_in(site, "admin")
    for route, address in pages_of(admin, f"/search/?q={query}").items():
        costs.pages[f"/{route}"] = timed(lambda address=address: admin.get(address), 5)  # type: ignore[misc]
    family = psutil.Process(site.processes["serve"].pid).children(recursive=True)
    costs.memory["serve"] = max(peak_of(process.pid) for process in family) / MIB
    site.stop()
    return costs


def pages_of(client: httpx.Client, search: str) -> dict[str, str]:
    """An address for each route that takes no argument or that some page links to, if it answers a GET with a page."""
    waiting, found = [*_fixed_addresses(get_resolver().url_patterns), search], {}
    seen = set()
    while waiting:
        address = waiting.pop()
        try:
            route = resolve(urlsplit(address).path).route
        except Resolver404:
            continue
        if route not in seen:
            seen.add(route)
            page = client.get(address)
            if page.is_server_error:
                raise RuntimeError(f"{address} answered {page.status_code}.")
            if page.is_success:
                found[route] = address
                waiting = links(page)[::-1] + waiting
    return found


def _fixed_addresses(patterns: list, prefix: str = "/") -> Iterator[str]:
    for pattern in patterns:
        address = f"{prefix}{pattern.pattern}"
        if hasattr(pattern, "url_patterns"):
            yield from _fixed_addresses(pattern.url_patterns, address)
        elif "<" not in address:
            yield address
