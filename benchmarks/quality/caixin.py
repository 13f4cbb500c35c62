"""Two great stories in a real log: is each one topic, and how soon does it reach the top three?"""

import re

import numpy as np

from benchmarks.quality.data import caixin, march
from detection.arrays import DAY, MINUTE, Flags, count_distinct
from detection.topics.inputs import Activity, Articles, Options
from detection.topics.mine import find_topics

STEP = 10 * MINUTE
# Model-labelled: the words by which a headline belongs to each story.
KUNMING = re.compile("昆明.*(暴|恐|火车站)")
MH370 = re.compile("马航|失联|MH370|越方|越南军机|油迹|假护照|劫机|丽都|马方|大马|吉隆坡|搜救|乘客家属")


def about(story: re.Pattern[str], articles: Articles, since: float) -> Flags:
    return np.array([bool(story.search(title)) for title in articles.titles]) & (articles.published >= since)


def places(activity: Activity, articles: Articles, ours: Flags, as_of: float) -> dict[int, int]:
    """The story's places in the top ten, each with the number of its articles there."""
    topics = find_topics(activity, articles, Options(as_of)).topics[:10]
    counts = [int(ours[[support.article for support in topic.articles]].sum()) for topic in topics]
    return {place + 1: counts[place] for place, topic in enumerate(topics) if ours[topic.seed]}


def delays(activity: Activity, articles: Articles, ours: Flags) -> dict[str, int]:
    """Minutes from the story's first click to the first run that has it in the top three."""
    first, found = articles.published[ours].min(), {}
    for as_of in np.arange((first // STEP + 1) * STEP, first + DAY, STEP).tolist():
        day = (activity.times >= as_of - DAY) & (activity.times < as_of)
        readers = count_distinct(activity.articles[day], activity.readers[day], len(ours))
        if "most-read" not in found and ours[np.argsort(-readers)[:3]].any():
            found["most-read"] = round((as_of - first) / MINUTE)
        if "adaptive" not in found and min(places(activity, articles, ours, as_of), default=4) <= 3:
            found["adaptive"] = round((as_of - first) / MINUTE)
    return found


def main() -> None:
    activity, articles = caixin()
    for name, story, day in (("Kunming", KUNMING, 1), ("MH370", MH370, 8)):
        ours = about(story, articles, march(day))
        print(f"{name}: minutes to the top three {delays(activity, articles, ours)}")
        for later in range(day + 2, day + 7):
            print(f"  {later} March, its articles by place: {places(activity, articles, ours, march(later))}")


if __name__ == "__main__":
    main()
