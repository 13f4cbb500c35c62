"""A file as people save it gives what the clean one gives, or a message that says what to do."""

import csv
import gzip
import io
import json
from datetime import UTC, datetime

import pytest

from portal.activity.models import Click
from portal.intake.files import lines
from tests.portal.intake.samples import CLICKS, COLUMNS, STORED, stored_clicks, workbook

HEADER, BODY = CLICKS.split("\n", 1)
OBJECTS = [dict(zip(COLUMNS, row, strict=True)) for row in STORED]
JSON_LINES = "\n".join(map(json.dumps, OBJECTS))


def table(rows=(COLUMNS, *STORED), **dialect):
    csv.writer(text := io.StringIO(), **dialect).writerows(rows)
    return text.getvalue()


FORMS = {
    "clean": CLICKS,
    "semicolons": table(delimiter=";"),
    "tabs": table(delimiter="\t"),
    "bars": table(delimiter="|"),
    "all quoted": table(quoting=csv.QUOTE_ALL),
    "old Mac line ends": table(lineterminator="\r"),
    "Excel's separator line": "sep=;\n" + table(delimiter=";"),
    "byte-order mark": CLICKS.encode("utf-8-sig"),
    "UTF-16": table(delimiter="\t").encode("utf-16"),
    "UTF-16 without a mark": CLICKS.encode("utf-16-le"),
    "Windows Western": table(delimiter=";").encode("cp1252"),
    "gzip": gzip.compress(CLICKS.encode()),
    "title above": f"Search log, March\n\n{CLICKS}",
    "empty rows": CLICKS.replace("\n", "\n\n,,,\n"),
    "two files joined": CLICKS.replace("2026-03-13", f"\ufeff{HEADER}\n2026-03-13"),
    "pasted from Markdown": f"```csv\n{CLICKS}```\n",
    "letter case and spaces": f" Time (UTC), USER ,Query,URL\n{BODY}",
    "the paper's names": f"systemtime,username,searchword,url\n{BODY}",
    "other order and more columns": table([[*reversed(row), "x"] for row in (COLUMNS, *STORED)]),
    "date and time apart": table([["date", *COLUMNS], *([*time.split(), *rest] for time, *rest in STORED)]),
    "JSON lines": JSON_LINES,
    "JSON lines with comments": f"# exported\n```json\n{JSON_LINES}\n```\n",
    "JSON array": json.dumps(OBJECTS),
    "JSON array, indented": "// exported\n" + json.dumps(OBJECTS, indent=2, ensure_ascii=False),
    "workbook": workbook([["Search log"], [], COLUMNS, *([datetime.fromisoformat(t), *rest] for t, *rest in STORED)]),
    "workbook of several sheets": workbook([["Notes"]], [COLUMNS, STORED[0]], [COLUMNS, *STORED[1:]]),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_holds_the_same_rows_as_the_clean_file(load, form):
    assert load("clicks", FORMS[form]).counts == (3, 0, 0, 0)
    assert stored_clicks() == STORED
    assert load("clicks", CLICKS).counts == (0, 0, 3, 0)


@pytest.mark.parametrize("block", [131, 157, 200])
@pytest.mark.parametrize("form", ["clean", "JSON lines", "JSON array", "JSON array, indented"])
def test_a_row_may_straddle_two_blocks(load, monkeypatch, form, block):
    monkeypatch.setattr(lines, "BLOCK", block)
    assert load("clicks", FORMS[form]).rejected == 0
    assert stored_clicks() == STORED


def test_chinese_from_excel(load):
    rows = "时间,用户,搜索词,网址\n2014年3月8日 09:15,小明,马航客机失联,https://news.example/1\n"
    load("clicks", rows.encode("gbk"))
    assert stored_clicks() == [("2014-03-08 09:15:00", "小明", "马航客机失联", "https://news.example/1")]


@pytest.mark.parametrize("head", [300, 301, 302])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "gbk"])
def test_the_sample_that_shows_the_encoding_may_end_anywhere(load, monkeypatch, encoding, head):
    monkeypatch.setattr(lines, "_HEAD", head)
    query = "马来西亚航空公司客机在飞往北京的途中失去联系" * 3
    assert (
        load("clicks", (f"{HEADER}\n" + f"1773000000,u,{query},https://n.example/1\n" * 5).encode(encoding)).added == 5
    )
    assert stored_clicks()[0][2] == query


def test_an_encoding_that_is_not_recognised_is_named_with_an_option(load):
    rows = f"{HEADER}\n1773000000,анна,пожар в порту,https://news.example/1\n".encode("cp1251")
    assert "--encoding" in load("clicks", rows).errors
    load("clicks", rows, "--encoding", "cp1251")
    assert [row[2] for row in stored_clicks()] == ["пожар в порту"]


def test_a_stray_byte_garbles_no_other_row(load):
    rows = CLICKS.encode() + b"2026-03-14 10:00,ben,caf\xe9,https://news.example/cafe\n"
    assert "--encoding" in load("clicks", rows).errors
    assert all("Ã" not in "".join(row) for row in stored_clicks())
    assert "line 5: it is not in utf-8" in load("clicks", rows, "--encoding", "utf-8").errors
    assert stored_clicks()[:3] == STORED


def times(*written):
    return table([COLUMNS, *([time, f"u{n}", "", "https://news.example/1"] for n, time in enumerate(written))])


def instants():
    return list(Click.objects.order_by("username").values_list("time", flat=True))


SPELLINGS = [
    *["2026-03-19T14:30:00Z", "2026-03-19T22:30+08:00", "2026-03-19 14:30:00.000", "2026/3/19 14:30"],
    *["1773930600", "1773930600000", "1773930600.0", "46100.6041666667", "20260319143000", "20260319T143000Z"],
    *["19/03/2026 14:30", "3/19/2026 2:30 PM", "19.03.2026 14:30:00", "19/Mar/2026:15:30:00 +0100", "19-Mar-26 14:30"],
    *["Thu, 19 Mar 2026 16:30:00 CEST", "19 Mar 2026 21:30 GMT+7", "March 19th, 2026 at 10:30 a.m. EDT"],
    *["19. März 2026 14:30", "19 de marzo de 2026 14:30", "2026年3月19日 14:30", "２０２６-０３-１９ １４:３０"],
]


def test_spellings_of_one_instant(load):
    result = load("clicks", times(*SPELLINGS))
    assert result.errors + result.refusal == ""
    assert instants() == [datetime(2026, 3, 19, 14, 30, tzinfo=UTC)] * len(SPELLINGS)


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("yesterday", "not a date"),
        ("14:30", "needs a day, a month and a year"),
        ("2026-02-30 10:00", "not a date"),
        ("2026-03-19 25:00:00", "not a time"),
        ("19 Mar 2026 14:30 IST", "--timezone"),
        ("", "time is empty"),
    ],
)
def test_nothing_is_made_up_for_a_bad_time(load, written, cause):
    result = load("clicks", times("2026-03-19", written))
    assert result.counts == (1, 0, 0, 1)
    assert "line 3: " in result.errors
    assert cause in result.errors


def test_a_column_that_never_settles_day_or_month_is_refused_with_the_option(load):
    rows = times("03/04/2026 10:00", "05/04/2026 10:00")
    refusal = load("clicks", rows).refusal
    assert "03/04/2026" in refusal
    assert "--date-order" in refusal
    assert not Click.objects.exists()
    load("clicks", rows, "--date-order", "dmy")
    assert [(time.month, time.day) for time in instants()] == [(4, 3), (4, 5)]


def test_a_late_row_settles_the_order_for_all(load, monkeypatch):
    monkeypatch.setattr(lines, "BLOCK", 200)
    load("clicks", times(*["03/04/2026"] * 20, "03/25/2026"))
    assert {time.month for time in instants()} == {3}


def test_a_column_with_both_orders_is_refused(load):
    assert "the day is first in" in load("clicks", times("03/04/2026", "25/03/2026", "03/25/2026")).refusal


def test_a_time_without_a_zone_is_in_the_sites_unless_another_is_named(load, settings):
    settings.TIME_ZONE = "Asia/Shanghai"
    load("clicks", times("2026-03-19 14:30", "2026-03-19 14:30Z", "19 Mar 2026 14:30 CST"))
    assert [time.hour for time in instants()] == [6, 14, 6]
    Click.objects.all().delete()
    load("clicks", times("2026-03-19 14:30"), "--timezone", "america/new_york")
    assert instants()[0].hour == 18


def test_no_row_is_lost_when_the_clocks_change(load):
    skipped, repeated = "2026-03-29 02:30:00", "2026-10-25 02:30:00"
    load("clicks", times(skipped, repeated, f"{repeated} CEST", f"{repeated} CET"), "--timezone", "Europe/Berlin")
    assert [f"{time:%H:%M}" for time in instants()] == ["01:30", "00:30", "00:30", "01:30"]


def test_an_unknown_column_is_named_with_an_option(load):
    rows = f"logged,user,query,url\n{BODY}"
    assert "--column time=NAME" in load("clicks", rows).refusal
    assert load("clicks", rows, "--column", "time=Logged").added == 3


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "it is empty"),
        (BODY, "Add a header row"),
        (gzip.compress(CLICKS.encode())[:-12], "cut short"),
        (workbook([COLUMNS])[:900], "not a workbook"),
    ],
    ids=["empty", "no header", "half a gzip file", "half a workbook"],
)
def test_a_file_that_cannot_be_read_is_refused(load, content, cause):
    assert cause in load("clicks", content).refusal
