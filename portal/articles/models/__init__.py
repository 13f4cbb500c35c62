from portal.articles.models.articles import Article, ArticleChange, ArticleUrl, log_changes
from portal.articles.models.events import Event
from portal.articles.models.pages import PageFetch, PageRule, fetch_again
from portal.articles.models.posts import Post
from portal.articles.models.sources import Source

__all__ = [
    "Article",
    "ArticleChange",
    "ArticleUrl",
    "Event",
    "PageFetch",
    "PageRule",
    "Post",
    "Source",
    "fetch_again",
    "log_changes",
]
