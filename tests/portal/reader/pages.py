"""Reading readers' pages in tests."""

from selectolax.lexbor import LexborHTMLParser

from portal.activity.models import Drop


def select(response, selector):
    return LexborHTMLParser(response.text).css(selector)


def texts(response, selector):
    return [" ".join(node.text().split()) for node in select(response, selector)]


def headlines(response):
    return texts(response, ".hits h2")


def links(response):
    return [link.attributes["href"] for link in select(response, ".hits h2 a")]


def drops():
    return dict(Drop.objects.values_list("reason", "count"))
