from datetime import UTC, datetime, timedelta

START = datetime(2026, 3, 9, tzinfo=UTC)
STORIES = ["harbour fire", "tram strike", "cup final"]
RUNS = """
    for run in Run.objects.filter(analysis="topics").order_by("pk"):
        print(run.as_of.hour, sorted(run.findings.values_list("topic", "readers")))
"""


def test_a_replay_on_workers_gives_what_one_process_does(postgres, redis, new_site, tmp_path):
    rows = [
        f"{START + timedelta(hours=2 * place, minutes=6 * n):%FT%TZ},u{place}-{n},{query},https://news.example/{place}"
        for place, query in enumerate(STORIES)
        for n in range(80)
    ]
    (clicks := tmp_path / "clicks.csv").write_text("\n".join(["time,user,query,url", *rows]))
    results = []
    for options in ([], ["--on-workers"]):
        site = new_site(DATABASE_URL=postgres.new_database(), REDIS_URL=redis.url)
        site.run("migrate")
        site.run("import_clicks", clicks)
        if options:
            site.spawn("worker")
        site.run("mine", "--from", "2026-03-09T01:00Z", "--as-of", "2026-03-09T12:00Z", "--every", "1h", *options)
        results.append(site.shell(RUNS))
    assert results[0] == results[1]
    assert results[0].endswith("12 [(1, 80), (2, 80), (3, 80)]")
