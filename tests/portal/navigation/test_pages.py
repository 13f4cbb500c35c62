from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from portal.articles.models import Article
from portal.navigation.models import SitePage, SiteTree
from tests.portal.editor.pages import read, table, texts
from tests.portal.factories import NOON, article, command
from tests.portal.navigation.newsroom import walk


def mine():
    command("mine", "--as-of", NOON.isoformat(), "--only", "paths")


def queries(client, path):
    client.get(path)
    with CaptureQueriesContext(connection) as made:
        client.get(path)
    return len(made)


def test_the_paths_page(editor_client, walked):
    page = read(editor_client, "/paths/")
    assert texts(page, ".flow .count") == ["21", "15", "9", "6", "5", "5"]
    assert texts(page, "#path-list tbody th")[0] == f"news.example → {walked['A'].title} → {walked['B'].title}"
    entered, read_on, turned = (texts(panel, "tbody tr > *")[:3] for panel in page.css(".thirds .panel"))
    assert entered == [walked["A"].title, "35", "70%"]
    assert read_on == ["news.example", "19", "100%"]
    assert turned == [walked["A"].title, "6", "12%"]
    assert texts(page, "#landmarks tbody th")[0] == walked["A"].title
    assert f"{walked['B'].title} Essential" in texts(page, "#landmarks tbody th")
    assert texts(page, "#signs tbody th")


def test_only_an_admin_lowers_the_floor(editor_client, admin_client, walked):
    for client, fewest in ((editor_client, 5), (admin_client, 4)):
        for name in ("paths", "plain", "decided"):
            assert min(int(row["visits"]) for row in table(client, f"/paths/?least=1&csv={name}")) == fewest
        assert bool(read(client, "/paths/").css("[name=least]")) == (fewest == 4)
    assert "greater than or equal to 1" in texts(read(admin_client, "/paths/?least=0"), ".error")[0]


def test_a_topic_shows_what_its_readers_read_next(editor_client, walked, fire):
    panel = read(editor_client, f"/topics/{fire.pk}/").css_first("#read-next")
    assert texts(panel, "li > span") == [walked["B"].title, "Outlook Outside the topic"]
    download, paths = (link.attributes["href"] for link in panel.css("header a"))
    assert [row["visits"] for row in table(editor_client, download)] == ["13", "5"]
    assert texts(read(editor_client, paths), "#path-list td") == ["9", "6", "5"]
    assert "not a topic" in texts(read(editor_client, "/paths/?topic=x"), ".error")[0]


def test_titles_stay_text(editor_client, walked):
    Article.objects.filter(pk=walked["A"].pk).update(title="=1+1<script>x</script>")
    page = read(editor_client, "/paths/")
    assert not page.css("script")
    assert "=1+1<script>x</script>" in texts(page, ".flow text")
    assert table(editor_client, "/paths/?csv=pages")[0]["title"].startswith("'=")


def test_empty_pages_say_what_to_do(editor_client, admin_client):
    assert texts(read(editor_client, "/paths/"), ".empty h2") == ["No paths yet"]
    assert "Ask an admin" in read(editor_client, "/sections/").text()
    add = read(admin_client, "/sections/").css_first(".empty a").attributes["href"]
    admin_client.post(add, {"home": "https://post.example/", "method": "dmst", "max_pages": 9, "max_depth": 9})
    assert "has not finished yet" in read(editor_client, "/sections/").text()
    walk([article("Alone")], 6)
    mine()
    assert "No visit went on" in read(editor_client, "/paths/").text()


def test_finding_a_page_and_opening_a_section(editor_client, ids):
    page = read(editor_client, "/sections/")
    assert texts(page, ".tree summary b") == ["City", "Transport", "Sport", "Arts"]
    more = page.css_first(".tree .meta a")
    assert more.text() == "4 more"
    assert len(read(editor_client, "/sections/" + more.attributes["href"]).css(".tree li")) == 12
    found = texts(read(editor_client, "/sections/?q=REPORT+41"), ".tree .entry > :first-child")
    assert found == ["Report 41 from town under Transport"]
    assert len(table(editor_client, "/sections/?csv=sections")) == 59


def test_a_bad_move_is_explained(editor_client, ids, tree):
    path = f"/sections/move/{ids['f0.html']}/"
    for data, cause in [
        ({"parent": ids["0.html"]}, "cannot go under"),
        ({"parent": 10**30}, "no longer in the tree"),
        ({"address": "post.example/absent"}, "has that address"),
        ({}, "Choose where"),
    ]:
        assert cause in editor_client.post(path, data).text
    assert not tree.moves.exists()
    assert editor_client.get(f"/sections/move/{ids['index.html']}/").status_code == 404
    editor_client.post(path, {"parent": ids["index.html"], "address": "post.example/t1.html"})
    assert tree.moves.get().parent == "post.example/t1.html"


def test_more_rows_add_no_queries_and_pages_stay_light(editor_client, walked, tree):
    before = [queries(editor_client, path) for path in ("/paths/", "/sections/")]
    long = [article("A long headline " * 30, url=f"https://post.example/{'long-' * 25}{n}") for n in range(60)]
    for n in range(50):
        walk(long[n : n + 10], 5)
    keys = ["post.example", *(f"post.example/{'long-' * 25}{n}" for n in range(1, 3000))]
    SitePage.objects.bulk_create(
        SitePage(tree=tree, key=key, url=f"https://{key}", name=long[0].title, found_under=keys[n // 45], confidence=0)
        for n, key in enumerate(keys)
        if n
    )
    SiteTree.objects.update(changed=timezone.now())
    mine()
    for path, most in zip(("/paths/", "/sections/"), before, strict=True):
        assert queries(editor_client, path) <= most
    assert max(len(editor_client.get(path).content) for path in ("/paths/?n=200", "/sections/")) < 170_000
