import numpy as np
import polars as pl
import pytest
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import GaussianNB
from sklearn.tree import DecisionTreeClassifier

from detection.hierarchy import training
from detection.hierarchy.features import PAIR, PAPER, link_features
from detection.hierarchy.mockups.newsroom import news_site
from detection.hierarchy.model import Model, ModelError
from detection.hierarchy.pages import read_page
from detection.hierarchy.site import join_pages
from tests.detection.hierarchy.sites import MODEL, listing, site_of


def features_of(pages):
    paths = list(pages)
    return {(paths[row["source"]], paths[row["target"]]): row for row in link_features(site_of(pages)).rows(named=True)}


@pytest.fixture(scope="module")
def links():
    return training.examples(join_pages([read_page(*page) for page in news_site(1).items()]))


def test_the_papers_seven_features():
    front = (
        '<nav><a href="/">Home</a><br><a href="/sport/">Sport</a><br><a href="/world/asia/">Asia</a></nav>'
        '<h2><a href="fire">Harbour fire closes docks</a> today</h2>'
        '<p>Read <a style="font-size: 8px" href="vote">this</a></p>'
    )
    pages = {"/": "", "/world/": front, "/sport/": "", "/world/asia/": "", "/world/vote": "Polls open"}
    found = features_of(pages | {"/world/fire": "Harbour fire closes docks" + listing("vote")})
    out = {target: row for (source, target), row in found.items() if source == "/world/"}
    relations = {target: [name for name in PAPER[:4] if row[name]] for target, row in out.items()}
    assert relations == {
        "/": ["parent_folder"],
        "/sport/": ["sibling_folder"],
        "/world/asia/": ["child_folder"],
        "/world/fire": ["same_folder"],
        "/world/vote": ["same_folder"],
    }
    fire, vote = out["/world/fire"], out["/world/vote"]
    assert (fire["entry_page"], found["/world/fire", "/world/vote"]["entry_page"]) == (1, 0)
    assert fire["content_similarity"] > 0.3 > vote["content_similarity"] == 0
    assert [target for target, row in out.items() if row["in_navigation_bar"]] == ["/", "/sport/", "/world/asia/"]
    shown = "starts_line", "ends_line", "anchor_words", "font_size"
    assert [[row[name] for name in shown] for row in (fire, vote)] == [[1, 0, 4, 1.5], [0, 1, 1, 0.5]]


def test_an_outline_on_one_page_speaks_for_the_links_of_another():
    outline = f'<ul><li><a href="/a">A</a>{listing("/b")}</ul>'
    found = features_of({"/": outline, "/a": listing("/b"), "/b": ""})
    assert found["/a", "/b"]["outline_votes"] > 0
    assert (found["/", "/b"]["outlined_elsewhere"], found["/", "/b"]["relative_depth"]) == (1, 1)


def test_the_shipped_model_was_trained_on_todays_features(links):
    assert MODEL.features == links.drop(*PAIR, "parent").columns


def test_a_page_has_one_parent_among_its_examples(links):
    assert links.group_by("target").agg(pl.col("parent").sum())["parent"].unique().to_list() == [1]


@pytest.mark.parametrize(
    ("classifier", "estimator", "tolerance"),
    [
        ("boosted", HistGradientBoostingClassifier, 0.002),
        ("tree", DecisionTreeClassifier, 0.34),  # our leaves are smoothed by one example of each kind
        ("bayes", GaussianNB, 0.001),
        ("logistic", LogisticRegression, 1e-6),
    ],
)
def test_a_model_as_json_predicts_what_scikit_learns_does(links, monkeypatch, classifier, estimator, tolerance):
    fitted, fit = [], estimator.fit
    monkeypatch.setattr(estimator, "fit", lambda self, *data: fitted.append(fit(self, *data)) or self)
    model = Model.from_json(training.train([links], classifier).to_json())
    theirs = fitted[0].predict_proba(links[model.features].to_numpy().astype(float))[:, 1]
    assert np.exp(-np.logaddexp(0, -model.log_odds(links))) == pytest.approx(theirs, abs=tolerance)
    assert (model.features == list(PAPER)) == (classifier != "boosted")


@pytest.mark.parametrize(
    "text",
    [
        "[]",
        '{"classifier": "tree"}',
        '{"classifier": "tree", "features": []}',
        '{"classifier": "tree", "features": ["a"], "trees": [[3, 0, 1, 2]]}',
        '{"classifier": "logistic", "features": ["a"], "linear": [NaN]}',
    ],
)
def test_what_is_no_model_is_refused(text):
    with pytest.raises(ModelError, match="Not a link classifier"):
        Model.from_json(text)


def test_a_model_for_other_features_names_them(links):
    with pytest.raises(ModelError, match="lacks: colour"):
        Model("logistic", ["colour"], linear=[1.0]).log_odds(links)
