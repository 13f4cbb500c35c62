import json

from portal.articles.models import Post
from tests.shared import shared

HEADER = "time;text;author;likes\n"


def test_engagement_that_grew_updates_the_post(load):
    row = "2026-03-09 08:15;Smoke over the harbour;anna;{}\n"
    assert load("posts", HEADER + row.format(3) * 2).counts == (2, 0, 0, 0)
    assert load("posts", HEADER + row.format(8) + row.format("")).counts == (0, 1, 1, 0)
    assert sorted(Post.objects.values_list("likes", flat=True)) == [3, 8]


def test_counts_as_people_write_them(load):
    spellings = ["1200", "1,200", "1.200", "1 200", "1200.0", "1.2k", "1,2K", "１２００", "1'200"]
    load("posts", HEADER + "".join(f"1773000000;Post {n};anna;{likes}\n" for n, likes in enumerate(spellings)))
    assert [post.likes for post in Post.objects.all()] == [1200] * len(spellings)


def test_bad_rows_are_reported(load):
    result = load("posts", f"{HEADER}1773000000;One;anna;-3\n1773000000;;anna;1\n1773000000;Three;anna;n/a\n")
    assert result.counts == (1, 0, 0, 2)
    assert 'line 2: likes "-3": not a whole number' in result.errors
    assert "line 3: text is empty" in result.errors


def test_a_networks_own_export(load):
    post = {"created_at": "Mon Mar 09 08:15:00 +0000 2026", "full_text": "Smoke", "retweet_count": 4}
    load("posts", json.dumps(post | {"account": {"username": "anna"}}))
    assert Post.objects.get(text="Smoke", author="anna", reposts=4).time.hour == 8


def test_real_posts_twice(load):
    assert load("posts", shared("data/posts.csv")).counts == (5802, 0, 0, 0)
    assert load("posts", shared("data/posts.csv")).counts == (0, 0, 5802, 0)
