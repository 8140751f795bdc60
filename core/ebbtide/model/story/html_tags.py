"""What counts as a tag of HTML in a note. Anything else in angle brackets, such as `<the king's name>`, is text."""

import re

_BLOCKS = """address article aside blockquote caption center dd details div dl dt fieldset figcaption figure footer
    form h1 h2 h3 h4 h5 h6 header hgroup hr legend li main nav ol p pre section summary table tbody td tfoot th
    thead tr ul"""
_INLINE = """a abbr audio b bdi bdo big body br button cite code col colgroup del dfn em embed font html i img input ins
    kbd label link mark meta nobr object picture q rp rt ruby s samp small source span strike strong sub sup time tt u
    var video wbr"""
# A block stands apart from what is before and after it.
BLOCKS, INLINE = frozenset(_BLOCKS.split()), frozenset(_INLINE.split())
# What these hold is a program or a drawing, and not words to read.
UNSHOWN = frozenset({"head", "iframe", "noscript", "script", "style", "svg", "template"})

_FLAG = r"(?:hidden|open|controls|autoplay|loop|muted|checked|disabled|nowrap|reversed|markdown|\w*allowfullscreen)"
# Attributes are often mistyped. An `=` or a quotation mark tells them from words, as in `<a short rest>`.
_ATTRIBUTES = rf"""(?:\s++{_FLAG})*+\s*+/?(?=>)|\s(?=[^<>="]{{0,200}}+[="])(?:="[^"<]*+"|='[^'<]*+'|[^<>])*+"""
TAG = re.compile(
    rf"<(?P<closes>/?)(?P<name>{'|'.join(sorted(BLOCKS | INLINE | UNSHOWN))})(?P<attributes>{_ATTRIBUTES})>",
    re.IGNORECASE,
)
_ATTRIBUTE = re.compile(r"""(?<![\w-])([a-z]++)\s*+=\s*+(?:"([^"]*+)"|'([^']*+)'|([^\s"']++))""", re.IGNORECASE)


def well_formed(tag: re.Match[str]) -> str:
    """Write a tag again with those of its attributes that are sound, so that no stray quote swallows what follows."""
    pairs = ((name, "".join(value).replace('"', "&quot;")) for name, *value in _ATTRIBUTE.findall(tag["attributes"]))
    return f"<{tag['closes']}{tag['name']}" + "".join(f' {name}="{value}"' for name, value in pairs) + ">"
