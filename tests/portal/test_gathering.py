"""The bounds on what a run reads, and embeddings."""

from datetime import timedelta

import numpy as np
import pytest
from django.urls import reverse

from portal.activity.columns import roll_up
from portal.activity.models import Click
from portal.mining import embeddings, gathering
from portal.mining.encoder import EncoderError, encode
from portal.mining.gathering import gather
from portal.mining.loading import read_articles
from portal.mining.models import Embedding, Tuning
from portal.mining.plans import plan
from portal.mining.reading import topics_of
from tests.portal.factories import NOON, article, clicks, command, harbour_fire, mine

DAY = timedelta(days=1)
MODEL = "Xenova/all-MiniLM-L6-v2"


@pytest.fixture
def crosswords():
    """800 readers do the crossword every day, and today there is news too."""
    rng = np.random.default_rng(0)
    for ago in range(8):
        morning = NOON - ago * DAY - timedelta(hours=4)
        puzzle = article(f"Daily crossword for {morning:%A %d %B}", morning)
        Click.objects.bulk_create(
            Click(article=puzzle, query="crossword", reader=key, time=morning + timedelta(seconds=5 * n))
            for n, key in enumerate(rng.integers(-(2**63), 2**63, 800).tolist())
        )
    harbour_fire()


def test_a_sample_of_history_gives_the_same_topics_with_or_without_rollups(crosswords, monkeypatch):
    whole = mine()
    expected = [(topic.title, topic.finding.readers) for topic in topics_of(whole)]
    monkeypatch.setattr(gathering, "MOST_HISTORY", 2000)
    assert gather(plan("topics", NOON)).thinning == 4
    sampled, from_rows = mine(), command("topics", "--json")
    assert [(topic.title, topic.finding.readers) for topic in topics_of(sampled)] == expected
    assert len(expected) == 2
    assert sampled.data["readers"] == whole.data["readers"] == 880
    assert sampled.data["readers_before"] == pytest.approx(800, rel=0.2)
    roll_up()
    mine()
    assert command("topics", "--json") == from_rows


def test_past_the_bound_the_most_read_and_newest_articles_are_kept_and_all_readers_count(monkeypatch):
    fire, _ = harbour_fire()
    newest = article("Library opens a reading garden", NOON - timedelta(minutes=1))
    clicks(article("An old recipe", NOON - 90 * DAY), "", 1)
    monkeypatch.setattr(gathering, "MOST_READ", 2)
    monkeypatch.setattr(gathering, "MOST_NEW", 1)
    assert set(gather(plan("topics", NOON)).articles.ids) == {fire[0].pk, fire[1].pk, newest.pk}
    assert mine().data["readers"] == 81


@pytest.fixture
def encoded(monkeypatch):
    """The texts that the real model is asked for."""
    try:
        encode(MODEL, [])
    except EncoderError as error:
        pytest.skip(str(error))
    Tuning(embedding_model=MODEL).save()
    asked = []
    monkeypatch.setattr(embeddings, "encode", lambda model, texts: asked.extend(texts) or encode(model, texts))
    return asked


def test_an_article_is_embedded_once_for_each_wording(encoded):
    blaze, _, _ = map(article, ["Blaze destroys warehouse", "Depot burns down in fire", "Rovers win the cup"])
    article("")
    vectors = read_articles(NOON - DAY, NOON).embeddings
    assert vectors[0] @ vectors[1] > vectors[0] @ vectors[2] + 0.2
    assert not vectors[3].any()
    blaze.title = "Blaze guts warehouse"
    blaze.save()
    assert (read_articles(NOON - DAY, NOON).embeddings[1:] == vectors[1:]).all()
    assert encoded[3:] == ["Blaze guts warehouse"]


def test_a_scheduled_run_embeds_only_the_newest_few(encoded, monkeypatch):
    fire, _ = harbour_fire()
    monkeypatch.setattr(gathering, "_EMBEDDED_A_MINUTE", 1)
    run = plan("topics", NOON)
    run.scheduled = True
    gather(run)
    assert encoded == [fire[-1].title]
    assert len(topics_of(mine())) == 2
    assert Embedding.objects.count() == len(encoded) == 5


def test_the_admin_cannot_save_a_model_that_does_not_load(admin_client, tmp_path):
    form = {"method": "adaptive", "window": "24h", "bucket": "1h", "interval": "1m", "embedding_model": tmp_path}
    Tuning().save()
    assert "it needs tokenizer.json" in admin_client.post(reverse("admin:mining_tuning_change", args=[1]), form).text
    assert not Tuning.load().embedding_model
