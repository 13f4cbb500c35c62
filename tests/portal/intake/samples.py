"""Small files, and what they leave in the database."""

import io

import openpyxl

from portal.activity.models import Click

CLICKS = """time,user,query,url
2026-03-09 08:15:00,anna,Zürich harbour fire,https://news.example/fire
2026-03-10 09:30:12,007,"budget, ""final"" draft",https://news.example/budget?id=2
2026-03-13 17:45:00,émile,,https://news.example/fire
"""
STORED = [
    ("2026-03-09 08:15:00", "anna", "Zürich harbour fire", "https://news.example/fire"),
    ("2026-03-10 09:30:12", "007", 'budget, "final" draft', "https://news.example/budget?id=2"),
    ("2026-03-13 17:45:00", "émile", "", "https://news.example/fire"),
]
COLUMNS = ["time", "user", "query", "url"]
BROWSER = "Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0"


def stored_clicks():
    rows = Click.objects.order_by("time", "pk").values_list("time", "username", "query", "article__url")
    return [(f"{time:%Y-%m-%d %H:%M:%S}", *rest) for time, *rest in rows]


def workbook(*sheets):
    book = openpyxl.Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def request(path, referrer="-", *, status=200, method="GET", agent=BROWSER, address="203.0.113.9", second=0):
    """A line of an access log."""
    time = f"09/Mar/2026:10:00:{second:02} +0100"
    return f'{address} - - [{time}] "{method} {path} HTTP/1.1" {status} 512 "{referrer}" "{agent}"\n'


def many_clicks(count, start=0):
    """Rows in no order of time, without a header."""
    return "".join(
        f"{1_773_000_000 + n * 7919 % 600_011},u{n % 9001},word {n % 97},https://news.example/{n % 499}\n"
        for n in range(start, start + count)
    )
