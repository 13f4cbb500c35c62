"""Describe each pair of linked pages by numbers that tell a topic-to-subtopic link from a shortcut.

`PAPER` holds the paper's seven features. The rest are ours. None names a site generator: they measure how a link
is listed, how often the site repeats it, and how it compares with the other links to the same page.
"""

import numpy as np
import polars as pl
from polars import col
from scipy.sparse import csr_array
from scipy.sparse.csgraph import shortest_path

from detection.hierarchy.likeness import cosines, describe
from detection.hierarchy.site import HOME, Site

PAIR = ["source", "target"]
PAPER = (
    *("same_folder", "child_folder", "parent_folder", "sibling_folder"),  # path relation
    "entry_page",
    "content_similarity",
    "in_navigation_bar",
    *("starts_line", "ends_line"),  # position in text
    "anchor_words",
    "font_size",
)
COMPARED = (  # also given as the gap to the highest and the lowest among the links to the same page
    *("listing", "relative_depth", "outline_votes", "slot_size", "source_cited", "source_listings"),
    *("source_hops", "content_similarity", "neighbours_listed", "repeats", "menu_overlap", "named_back"),
    *("cited_early", "menu_coverage", "slot_names", "slot_share", "slot_overlap", "called_section"),
    *("shared_depth", "source_linked"),
)
RIVALS = 6  # of the pages that link to one page, how many are compared with each other
CROSS_CUTTING = (
    r"(?i)(?:^|[/\W])(?:tags?|tagged|authors?|by|archives?|latest|search|site ?map|keywords?)(?:[/\W]|$)"
    r"|/(?:19|20)\d\d(?:/\d\d?){0,2}(?:/|/index\.html)?$"
)
SECTION = r"(?i)(?:^|[/\W])(?:[ck]at[eé]gor\w+|cat|sections?|rubri\w+|ressort|secci[oó]n|sezione|channel)[/_:=-]"


def link_features(site: Site) -> pl.DataFrame:
    """A row for each pair of linked pages: `source`, `target`, then the features."""
    pages = describe(site.pages)
    links = _in_template(site.links, pages)
    pages = pages.with_columns(linked=_linked_share(links, pages))
    pairs = _by_pair(links).pipe(_outline, links).pipe(_likeness, pages).pipe(_standing, links, len(pages))
    pairs = _sequence(pairs, links).pipe(_nesting)
    gaps = [
        (col(name) - extreme(col(name)).over("target")).alias(f"{name}_{label}")
        for name in COMPARED
        for label, extreme in (("below_top", pl.Expr.max), ("above_least", pl.Expr.min))
    ]
    pairs = pairs.drop("slot", "anchor", "under", "menu").fill_null(0).with_columns(gaps)
    return pairs.select(*PAIR, pl.exclude(PAIR).cast(pl.Float32)).sort(PAIR)


def _in_template(links: pl.DataFrame, pages: pl.DataFrame) -> pl.DataFrame:
    """Each link among the others of its slot, on its page and across the site."""
    slot, count = ["source", "slot"], len(pages)
    named = links.select("anchor", "target").unique().with_row_index("row")
    names = pl.concat([pages["heading"], pages["title"], named["anchor"]])
    rows, targets = named["row"].to_numpy() + 2 * count, named["target"].to_numpy()
    match = cosines(names, np.tile(rows, 2), np.concatenate([targets, targets + count])).reshape(2, -1).max(axis=0)
    links = links.join(named.drop("row").with_columns(names_target=match), ["anchor", "target"], maintain_order="left")
    links = links.with_columns(repeats=col("source").n_unique().over("target", "slot"))
    # In bare markup the menu and a page's own list can look alike, but only the menu is the same everywhere.
    links = links.with_columns(slot=2 * col("slot") + (col("repeats") > count / 2)).with_columns(
        slot_size=col("target").n_unique().over(slot),
        slot_place=pl.int_range(pl.len()).over(slot) / pl.len().over(slot),
        slot_share=col("source").n_unique().over("slot") / count,
        slot_fragments=col("to_fragment").mean().over(slot),
        slot_names=col("names_target").mean().over(slot),
        line_share=(col("anchor").str.len_chars() / (col("line_length") + 1)).clip(upper_bound=1),
        page_place=pl.int_range(pl.len()).over("source") / pl.len().over("source"),
        relative_depth=col("list_depth") - col("list_depth").min().over("source", "furniture", col("list_depth") > 0),
    )
    listed = (col("line_share") > 0.5) | col("leads_item") | col("starts_line")
    return links.with_columns(
        slot_fill=col("line_share").sum().over(slot) / col("starts_line").sum().over(slot).clip(lower_bound=1),
        slot_repeats=col("repeats").mean().over(slot),
        repeat_share=col("repeats") / count,
        listing=(2 - col("furniture") - 0.5 * (col("step") != 0))
        * (1 + listed + col("leads_item"))
        * (2 - col("to_fragment"))
        * (1 + col("names_target"))
        / (1 + col("repeats") / 20)
        / 24,
    )


def _linked_share(links: pl.DataFrame, pages: pl.DataFrame) -> pl.Series:
    """Link text of each page's own against its text: high on a front, low on an article with a box of links."""
    own = links.filter(col("repeat_share") < 0.5)
    anchors = np.bincount(own["source"].to_numpy(), own["anchor"].str.len_chars().to_numpy(), len(pages))
    return pl.Series(anchors / (anchors + pages["text"].str.len_chars().to_numpy() + 1))


def _by_pair(links: pl.DataFrame) -> pl.DataFrame:
    """Of several links from one page to another, the one most like an entry in a list of contents speaks for all."""
    return (
        links.sort("listing", descending=True, maintain_order=True)
        .group_by(PAIR)
        .agg(
            pl.all().first(),
            mentions=pl.len(),
            only_fragments=col("to_fragment").all(),
            any_step=col("step").sum().sign(),
        )
        .with_columns(
            anchor_words=col("anchor").str.count_matches(r"\S+"),
            in_navigation_bar=(col("slot_size") > 2) & (col("slot_fill") > 0.8),
        )
    )


def _outline(pairs: pl.DataFrame, links: pl.DataFrame) -> pl.DataFrame:
    """Nested lists, on any page, that show the target under the source or under another page."""
    nested = links.filter(col("under") >= 0, col("under") != col("target"), "leads_item")
    votes = nested.group_by("under", "target").agg(outline_votes=col("source").n_unique().log1p())
    pairs = pairs.join(votes.rename({"under": "source"}), PAIR, "left").with_columns(col("outline_votes").fill_null(0))
    deeper = pairs.select(under="source", target="target", under_linking_page=col("listing"))
    return pairs.join(deeper, ["under", "target"], "left").with_columns(
        outline_share=col("outline_votes") / (col("outline_votes").sum().over("target") + 0.01),
        outlined_elsewhere=(col("outline_votes") == 0) & (col("outline_votes").max().over("target") > 0),
        under_other=(col("under") >= 0) & (col("under") != col("source")),
        under_linking_page=col("under_linking_page") * (col("under") != col("source")),
    )


def _likeness(pairs: pl.DataFrame, pages: pl.DataFrame) -> pl.DataFrame:
    sources, targets = pairs["source"].to_numpy(), pairs["target"].to_numpy()
    pages = pages.with_columns(
        cross_cutting=col("path").str.contains(CROSS_CUTTING) | col("heading").str.contains(CROSS_CUTTING),
        called_section=col("path").str.contains(SECTION) | col("heading").str.contains(SECTION),
    )
    source, target = pages.drop("text")[sources], pages.drop("text")[targets]
    same_folder = source["folder"] == target["folder"]
    numbered_under = target["numbering"].str.replace(r"\.?[^.]+$", "") == source["numbering"]
    rest = pl.lit(target["stem"]).str.strip_prefix(pl.lit(source["stem"]))  # /ch1s2 extends /ch1, and /ch12 does not
    return pairs.with_columns(
        same_folder=same_folder,
        child_folder=source["folder"] == target["above"],
        parent_folder=source["above"] == target["folder"],
        sibling_folder=(source["above"] == target["above"]) & ~same_folder,
        entry_page=source["entry"],
        to_entry_page=target["entry"],
        extends_address=(rest != target["stem"]) & rest.str.contains(r"^\D"),
        shared_depth=pl.lit(target["folder"]).str.starts_with(pl.lit(source["folder"]))
        * pl.lit(source["folder"]).str.count_matches("/"),
        numbered_under=numbered_under.cast(pl.Int8) * 2 - 1,
        cross_cutting=source["cross_cutting"],
        source_linked=source["linked"],
        target_linked=target["linked"],
        called_section=source["called_section"].cast(pl.Int8),
        content_similarity=cosines(pages["text"], sources, targets),
        heading_similarity=cosines(pages["heading"], sources, targets),
    )


def _standing(pairs: pl.DataFrame, links: pl.DataFrame, count: int) -> pl.DataFrame:
    """What kind of page each end is. Pages cited from one slot, such as sections or tags, form a menu."""
    ends = pairs["source"].to_numpy(), pairs["target"].to_numpy()
    hops = shortest_path(csr_array((np.ones(len(pairs)), ends), (count, count)), unweighted=True, indices=HOME)
    cited = links.group_by("target").agg(
        cited=col("source").n_unique() / count,
        menu=col("slot").sort_by("repeats", -col("page_place"), "slot").last(),
        cited_early=col("page_place").filter(col("repeats") == col("repeats").max()).min(),
        cited_in_text=(~col("furniture") & (col("repeat_share") < 0.5)).sum().log1p(),
    )
    lists = pairs.group_by("source").agg(listings=col("listing").sum(), links=pl.len())
    back = links.select(source="target", target="source", named_back=1 / col("slot_size") / (1 + col("furniture")))
    back = back.group_by(PAIR).max()
    strong = col("listing") * (col("listing") > 0.3)
    return (
        pairs.with_columns(source_hops=np.minimum(hops, 9)[ends[0]], target_hops=np.minimum(hops, 9)[ends[1]])
        .join(cited.rename({"target": "source", "cited": "source_cited"}), "source", "left")
        .join(cited.select("target", target_cited="cited"), "target")
        .join(lists.select("source", source_listings="listings", source_links="links"), "source")
        .join(lists.select(target="source", target_listings="listings"), "target", "left")
        .join(back, PAIR, "left")
        .with_columns(
            from_home=col("source") == HOME,
            menu_size=col("source").n_unique().over("menu"),
            menu_rivals=(strong > 0).sum().over("target", "menu") - (strong > 0),
            source_reach=col("source_links") / count,
            rivals=strong.sum().over("target") - strong,
            menu_overlap=strong.sum().over("target", "menu") - strong,
            menu_coverage=col("target").filter(strong > 0).n_unique().over("menu") / count,
        )
        .with_columns(
            slot_rivals=col("rivals").mean().over("source", "slot"),
            slot_overlap=col("menu_rivals").mean().over("source", "slot"),
        )
    )


def _nesting(pairs: pl.DataFrame) -> pl.DataFrame:
    """A section's front also lists what its subsections do, and then the narrower list is the parent."""
    best = col("listing").rank("ordinal", descending=True).over("target") <= RIVALS
    entries = pairs.sort(PAIR).filter(best, col("repeat_share") < 0.5).select(*PAIR, "slot")
    entries = entries.with_columns(size=pl.len().over("source", "slot"))
    shared = pl.len().over("source", "slot", "source_right", "slot_right")
    rivals = (
        entries.join(entries, "target")
        .filter(col("source") != col("source_right"), col("size_right") > 1)
        .with_columns(shared=shared)
        .group_by(PAIR)
        .agg(
            holds_rival=(col("shared") / col("size_right")).filter(col("size_right") < col("size")).max(),
            within_rival=(col("shared") / col("size")).filter(col("size_right") > col("size")).max(),
        )
    )
    return pairs.join(rivals, PAIR, "left")


def _sequence(pairs: pl.DataFrame, links: pl.DataFrame) -> pl.DataFrame:
    """A parent also lists the pages before and after its child, and a sibling is listed beside it."""
    steps = links.filter(col("step") != 0).select(*PAIR).unique().rename({"source": "neighbour"})
    beside = pairs.select(*PAIR, "slot").join(steps, "target")
    listed = pairs.select("source", "slot", neighbour="target")
    neighbours = beside.join(listed, ["source", "slot", "neighbour"]).group_by(PAIR).agg(neighbours_listed=pl.len())
    best = pairs.sort("listing", "source").group_by("target").agg(lister=col("source").last(), shelf=col("slot").last())
    shelved = pairs.select(lister="source", shelf="slot", source="target", listed_beside=True)
    above = best.select(source="target", target="lister", lists_source=True)
    return (
        pairs.join(neighbours, PAIR, "left")
        .join(best, "target")
        .join(shelved, ["lister", "shelf", "source"], "left")
        .join(above, PAIR, "left")
        .with_columns(col("listed_beside", "lists_source").fill_null(False))
        .with_columns(slot_wins=(col("lister") == col("source")).mean().over("source", "slot"))
        .drop("lister", "shelf")
    )
