"""Read a site that is saved as a folder of HTML files."""

import os
from pathlib import Path
from urllib.parse import quote, unquote

from detection.hierarchy.pages import read_page
from portal.navigation.sections.haul import LARGEST_PAGE, MOST_PAGES, Haul, SiteError

HOME_FILE = "index.html"
NOWHERE = "file:///"  # the address of a folder that has none on the web, so that `/x.html` means its own `x.html`


def read_folder(folder: Path, max_pages: int = MOST_PAGES, base: str = NOWHERE) -> Haul:
    """The pages nearest the top come first. `base`, which ends in a slash, is where the folder is published."""
    if not (folder / HOME_FILE).is_file():
        cause = f"has no {HOME_FILE}, which is taken as the home page" if folder.is_dir() else "is not a folder"
        raise SiteError(f"{folder} {cause}.")
    names = [
        Path(parent, file).relative_to(folder).as_posix()
        for parent, _, files in os.walk(folder)
        for file in files
        if file.lower().endswith((".html", ".htm", ".xhtml"))
    ]
    names.sort(key=lambda name: (name != HOME_FILE, name.count("/"), name))
    haul = Haul()
    haul.left_out["page_limit"] = names[max_pages:]
    for name in names[:max_pages]:
        if (html := _read(folder / name)) is not None:
            haul.pages.append(read_page(base + quote(os.fsencode(name)), html))
        elif name == HOME_FILE:
            raise SiteError(f"{folder / name} cannot be read, or is over {LARGEST_PAGE >> 20} MiB.")
        else:
            haul.left_out["unreadable"].append(name)
    return haul


def name_of(url: str) -> str:
    """A folder's page by its relative path, and any other by its URL."""
    return unquote(url.removeprefix(NOWHERE)) if url.startswith(NOWHERE) else url


def _read(file: Path) -> bytes | None:
    try:
        return file.read_bytes() if file.is_file() and file.stat().st_size <= LARGEST_PAGE else None
    except OSError:
        return None
