import csv

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from detection.keywords import describe
from detection.keywords.description import KEYWORDS
from tests.shared import shared


def names(text, title="", language="english"):
    return {kind: found for kind, found in describe(title, text, language).names.items() if found}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("On Monday French President Odile Roy left.", {"people": ["Odile Roy"]}),
        ("It is over, Tuva Brekke said.", {"people": ["Tuva Brekke"]}),
        ("They met Anna van der Berg. Later Berg left.", {"people": ["Anna van der Berg"]}),
        (
            "A loan from the Bank of England to Nordic Airlines.",
            {"organisations": ["Bank of England", "Nordic Airlines"]},
        ),
        (
            "The U.S. and the United States asked the UN.",
            {"places": ["United States"], "organisations": ["United Nations"]},
        ),
        ("It sank near Skarvik, in the Barents Sea.", {"places": ["Skarvik", "Barents Sea"]}),
        ("Crews left on Tuesday. South Korean and British staff watched TV.", {}),
    ],
)
def test_names_are_sorted_by_the_words_in_and_around_them(text, expected):
    assert names(text) == expected


def test_the_headlines_names_come_first():
    assert names("Ships from Norway and Spain came. Spain sent two.", "Fire in Oslo")["places"] == [
        "Oslo",
        "Spain",
        "Norway",
    ]


@pytest.mark.parametrize("case", [str.title, str.upper])
def test_capitals_in_a_headline_make_no_names(case):
    assert names("", case("storm damage closes schools across Norway")) == {"places": ["Norway"]}


def test_keywords_stand_in_where_there_are_no_names():
    found = describe(
        "Tram drivers strike over pay", "The drivers want a pay rise. The pay rise was refused.", "english"
    )
    assert not any(found.names.values())
    assert {"tram drivers strike", "pay"} <= set(found.keywords)


def test_chinese_names():
    found = names("", "普京谈乌克兰局势，国务院派王建国赴马来西亚")
    assert found == {"people": ["普京", "王建国"], "organisations": ["国务院"], "places": ["乌克兰", "马来西亚"]}


def test_another_languages_stop_words_are_no_keywords():
    found = describe("Un incendie ferme le port de Marseille", "Les pompiers sont dans le port.", "french")
    assert (found.names["places"], {"port", "Marseille"} <= set(found.keywords)) == (["Marseille"], True)
    assert not {"un", "le", "de", "les", "dans"} & set(" ".join(found.keywords).lower().split())


_PIECES = ["Mr.", "of", "the", "Bank", "President", "Anna", "North", "US", "&", "de", "Monday", "港", "'s", ",", "\n"]
_TEXTS = st.lists(st.sampled_from(_PIECES) | st.text(st.characters(codec="utf-8"), max_size=5)).map(" ".join)


@settings(max_examples=150, derandomize=True, database=None, deadline=None)
@given(_TEXTS, _TEXTS)
def test_any_text_gives_a_few_distinct_keywords(title, text):
    keywords = describe(title, text, "english").keywords
    assert len(set(filter(str.strip, keywords))) == len(keywords) <= KEYWORDS


@pytest.mark.parametrize(("file", "with_place"), [("wikinews.csv", 0.9), ("caixin-articles.csv", 0.2)])
def test_real_articles_have_keywords_and_places(file, with_place):
    with shared(f"data/{file}").open(encoding="utf-8") as rows:
        found = [describe(row["title"], row.get("text", ""), "english") for row in csv.DictReader(rows)]
    assert sum(bool(one.keywords) for one in found) > 0.95 * len(found)
    assert sum(bool(one.names["places"]) for one in found) > with_place * len(found)
