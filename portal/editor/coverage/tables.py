"""The tables of stories and themes as CSV. Column names are for programs, so they are not translated."""

from collections.abc import Iterable

from django.http import HttpResponse

from portal.coverage.reading import ShownStory, ShownTheme
from portal.coverage.reports import POST_FIELDS, entrant_report
from portal.editor.charts.axes import local
from portal.editor.tables import csv_response


def stories(found: Iterable[ShownStory]) -> HttpResponse:
    header = ["rank", "id", "title", "stage", "weight", "index", "sources", "ours", "theirs", "first_source"]
    rows = (
        [
            finding.rank,
            story.id,
            story.title,
            finding.stage,
            round(finding.weight, 4),
            story.index[-1],
            len(story.entrants),
            finding.ours,
            finding.theirs,
            story.leader and story.leader.name,
        ]
        for story in found
        if (finding := story.finding)
    )
    return csv_response("stories", header, rows)


def entrants(story: ShownStory) -> HttpResponse:
    reports = [entrant_report(entrant) for entrant in story.entrants]
    return csv_response(f"story-{story.id}-sources", list(reports[0]), (list(one.values()) for one in reports))


def articles(story: ShownStory) -> HttpResponse:
    reprinted = {pk: original.url for pk, original in story.originals.items()}
    rows = (
        [one.published, one.source and one.source.name, one.title, one.url, reprinted.get(one.pk)]
        for one in story.in_order
    )
    return csv_response(f"story-{story.id}-articles", ["published", "source", "title", "url", "reprint_of"], rows)


def themes(found: Iterable[ShownTheme]) -> HttpResponse:
    header = ["rank", "id", "stage", "weight", "posts", "words", "came", "went", "topic"]
    rows = (
        [
            theme.finding.rank,
            theme.id,
            theme.finding.stage,
            round(theme.finding.weight, 2),
            theme.finding.size,
            *map(" ".join, (theme.finding.words, theme.turn["came"], theme.turn["went"])),
            theme.topic and theme.topic.title,
        ]
        for theme in found
    )
    return csv_response("themes", header, rows)


def chapters(theme: ShownTheme) -> HttpResponse:
    lists = ("words", "came", "went")
    rows = (
        [local(chapter["start"]), local(chapter["end"]), chapter["posts"], *(" ".join(chapter[key]) for key in lists)]
        for chapter in theme.finding.chapters
    )
    return csv_response(f"theme-{theme.id}-words", ["from", "to", "posts", *lists], rows)


def posts(theme: ShownTheme) -> HttpResponse:
    rows = ([getattr(post, name) for name in POST_FIELDS] for post in theme.posts)
    return csv_response(f"theme-{theme.id}-posts", POST_FIELDS, rows)
