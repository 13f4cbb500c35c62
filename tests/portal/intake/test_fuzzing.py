"""Whatever a file holds, an import reports or refuses. It never crashes, and it never adds a row twice."""

import csv
import gzip
import io
import json
import os
import random
from contextlib import suppress
from datetime import UTC

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from portal.intake.dates import read_date
from portal.intake.files import lines, objects, tables
from portal.intake.files.columns import ARTICLES
from tests.portal.intake.samples import request
from tests.portal.intake.test_articles import FIRE, HEADER
from tests.portal.intake.test_logs import EVENT, QUERY, ubi
from tests.portal.intake.test_saved_files import FORMS, SPELLINGS, times

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", "12"))
SEEDS = {
    "table": ("clicks", times(*SPELLINGS)),
    "numbers": ("clicks", "id,time,ip,url,position,referrer,channel\n" + "a,1773000000,::1,/a,3,http://t.co,x\n" * 5),
    "UTF-16": ("clicks", FORMS["UTF-16"]),
    "JSON lines": ("clicks", FORMS["JSON lines"]),
    "JSON array": ("clicks", FORMS["JSON array, indented"]),
    "workbook": ("clicks", FORMS["workbook"]),
    "gzip": ("clicks", gzip.compress(FORMS["JSON lines"].encode(), mtime=0)),
    "access log": ("clicks", request("/search?q=fire") + request("/fire", "https://news.example/search?q=fire") * 3),
    "UBI": ("clicks", ubi(QUERY, EVENT, EVENT | {"action_name": "search"})),
    "articles": ("articles", HEADER + FIRE * 3),
    "article objects": ("articles", ubi(*[{"url": "https://n.example/1", "title": "One", "tags": '["a", "b"]'}] * 3)),
    "posts": ("posts", "date;time;text;likes;url\n" + "19.3.2026;14:30;Smoke;1,2k;https://n.example/1\n" * 4),
}
SPLINTERS = [
    *(bytes([byte]) for byte in b"\0\xff\n\r\t\"',;:\\/{}[]%-+. 09"),
    *(text.encode() for text in ["9" * 25, "1e999", "null", "[]", "{}", r"\ud800", r"\u0000", "\ufeff", "٣", "²", "İ"]),
]


def damaged(body, rng):
    for _ in range(rng.randint(1, 8)):
        start = rng.randrange(len(body) + 1)
        splinter = rng.choice([*SPLINTERS, b"", body[start // 2 :][:20]])
        body = body[:start] + splinter + body[start + rng.choice([0, 0, 1, 1, 3, 12]) :]
    return body


@pytest.mark.parametrize("name", SEEDS)
def test_damaged_files(load, name):
    kind, seed = SEEDS[name]
    options = ["--site=news.example", "--url-template=https://news.example/{id}"] if kind == "clicks" else []
    for number in range(ROUNDS):
        body = damaged(seed.encode() if isinstance(seed, str) else seed, random.Random(f"{name} {number}"))
        first = load(kind, body, *options)
        assert bool(first.errors) >= bool(first.rejected), body
        if first.added:
            assert load(kind, body, *options).added == 0, body


def in_blocks(text, size):
    file = lines.InputFile("file", len(text), lambda: io.BufferedReader(io.BytesIO(text.encode())), "utf-8")
    file.texts = lambda: ((text[n : n + size], n + size >= len(text)) for n in range(0, len(text), size))
    return file


CELLS = st.lists(
    st.tuples(*[st.text("a地 ,;\t\"'\\\n{}[]", max_size=8).map("x{}x".format)] * 2), min_size=1, max_size=8
)
repeatable = settings(derandomize=True, deadline=None, max_examples=5 * ROUNDS, database=None)


@repeatable
@given(CELLS, st.sampled_from(tables.SEPARATORS), st.integers(11, 60))
def test_what_the_csv_module_writes_is_read_back(rows, separator, size):
    csv.writer(text := io.StringIO(), delimiter=separator, lineterminator="\n").writerows([("url", "title"), *rows])
    frames = tables.delimited(in_blocks(text.getvalue(), size), ARTICLES)
    assert [row for frame in frames for row in frame.select("url", "title").rows()] == rows


@repeatable
@given(CELLS, st.sampled_from([None, 1]), st.integers(1, 60))
def test_what_the_json_module_writes_is_read_back(rows, indent, size):
    text = json.dumps([{"url": url, "title": title} for url, title in rows], indent=indent)
    frames = objects.records(in_blocks(text, size), ARTICLES)
    assert [row for frame in frames for row in frame.select("url", "title").rows()] == rows


def test_damaged_dates_are_read_within_range_or_refused():
    rng = random.Random(0)
    for _ in range(200 * ROUNDS):
        text = damaged(rng.choice(SPELLINGS).encode(), rng).decode(errors="ignore")
        with suppress(ValueError):
            assert 1800 <= read_date(text, UTC, rng.choice([None, "dmy", "mdy", "ymd"])).year < 2200
