"""A topic's articles as pages list them: in publishing order, with each reprint under its original."""

from dataclasses import dataclass, field

from portal.mining.reading import ShownTopic, Supporting


@dataclass(frozen=True)
class Folded:
    support: Supporting
    reprints: list[Supporting] = field(default_factory=list)


def fold(topic: ShownTopic) -> list[Folded]:
    """The seed always stands on its own line, and so does a reprint whose original is not in the topic."""
    in_order = sorted(topic.articles, key=lambda support: (support.article.published, support.article.pk))
    originals = {support.article.pk for support in in_order if not support.reprint_of}
    lines = {
        support.article.pk: Folded(support)
        for support in in_order
        if support.is_seed or not support.reprint_of or support.reprint_of.pk not in originals
    }
    for support in in_order:
        if support.reprint_of and support.article.pk not in lines:
            lines[support.reprint_of.pk].reprints.append(support)
    return list(lines.values())


@dataclass(frozen=True)
class Digest:
    lines: list[Folded]
    more: int


def digest(topic: ShownTopic, most: int) -> Digest:
    """The seed and the most read of the rest, still in publishing order."""
    lines = fold(topic)
    leading = sorted(lines, key=lambda line: (not line.support.is_seed, -line.support.readers))[:most]
    kept = {line.support.article.pk for line in leading}
    return Digest([line for line in lines if line.support.article.pk in kept], len(lines) - len(kept))
