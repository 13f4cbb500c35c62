"""From the bytes of a feed or page to plain text."""

import zlib
from collections.abc import Iterable, Iterator

from selectolax.lexbor import LexborHTMLParser
from w3lib.encoding import html_to_unicode

from detection.text.analyser import tidy

GZIP = b"\x1f\x8b"
_UNREAD = ["script", "style", "noscript", "template", "svg", "iframe"]
_BLOCKS = "p,div,br,hr,li,dt,dd,tr,td,th,h1,h2,h3,h4,h5,h6,blockquote,pre,figure,figcaption,section,article"
_BREAK = "\u2029"


def inflate(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """Unpack gzip or zlib data in small pieces, so that the caller can stop before memory fills."""
    stream = zlib.decompressobj(zlib.MAX_WBITS | 32)
    try:
        for chunk in chunks:
            while piece := stream.decompress(chunk, 1 << 18):
                yield piece
                chunk = stream.unconsumed_tail
            if stream.unused_data:
                return
    except zlib.error:
        raise ValueError("its compressed data is damaged") from None


def gather(chunks: Iterable[bytes], limit: int) -> bytes:
    body = bytearray()
    for chunk in chunks:
        body += chunk
        if len(body) > limit:
            raise ValueError(f"it is larger than the limit of {limit / 2**20:g} MiB")
    return bytes(body)


def decode(body: bytes, content_type: str = "") -> str:
    """Text in the encoding that a browser would choose."""
    return html_to_unicode(content_type, body)[1]


def plain_text(html: str) -> str:
    """What a reader sees of `html`, with a line for each paragraph.

    >>> plain_text("<p>Fish &amp; <b>chip</b>s</p><script>x</script><p>Peas</p>")
    'Fish & chips\\nPeas'
    """
    if "<" not in html and "&" not in html:
        return tidy(html)
    tree = LexborHTMLParser(f"<body>{html}")
    tree.strip_tags(_UNREAD)
    for block in tree.css(_BLOCKS):
        block.insert_before(_BREAK)
        block.insert_after(_BREAK)
    return "\n".join(filter(None, map(tidy, tree.text().split(_BREAK))))
