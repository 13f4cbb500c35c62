import pytest

from portal.articles.addresses import host_of, url_key
from portal.articles.kinds import guess_kind


@pytest.mark.parametrize(
    "url",
    [
        "https://news.example/story/",
        "http://news.example/story",
        "HTTPS://WWW.News.Example:443/story",
        "https://news.example/story?utm_source=x&fbclid=1",
        "https://news.example/story#top",
        " https://news.example./%73tory ",
    ],
)
def test_spellings_of_one_address(url):
    assert (url_key(url), host_of(url)) == ("news.example/story", "news.example")


def test_what_changes_the_page_is_kept():
    endings = ["/story?id=1", "/story?id=2", "/story", "/Story", "/#/one", "/#/two", "/?q=%B5", "/?q=%B6", ":81/story"]
    assert len({url_key(f"https://news.example{ending}") for ending in endings}) == len(endings)


@pytest.mark.parametrize("url", ["javascript:alert(1)", "data:,x", "/story", "https://", "https://a.example/\0"])
def test_what_is_no_web_address_is_refused(url):
    with pytest.raises(ValueError, match="a URL"):
        url_key(url)


@pytest.mark.parametrize(
    ("kind", "paths"),
    [
        ("home", "/ /index.html /de/ /?ref=x"),
        ("section", "/sport/football /tag/fire /category/city/page/2 /2026/03"),
        ("other", "/login /user/signin?next=/a /search?q=fire /?s=fire /city/feed"),
        ("article", "/sport/cup-final /?p=7 /index.php?id=7 /search-for-ship-goes-on /2026/03/09/fire /topics/12345"),
    ],
)
def test_kinds_by_the_shape_of_an_address(kind, paths):
    assert {path: guess_kind(url_key(f"https://news.example{path}")) for path in paths.split()} == dict.fromkeys(
        paths.split(), kind
    )
