"""An SVG picture cut down to what it draws.

An SVG is a document: it can hold scripts, name other files, and keep hidden layers, comments and its own file's name.
"""

import re
from base64 import b64decode, b64encode
from urllib.parse import unquote_to_bytes
from xml.etree.ElementTree import Element, ParseError, fromstring, tostring

from ebbtide.views.story.bare_pictures import without_metadata

_SVG, _XLINK = "http://www.w3.org/2000/svg", "http://www.w3.org/1999/xlink"
_DRAWN = re.compile(
    r"svg|g|a|switch|defs|symbol|use|style|path|rect|circle|ellipse|line|polyline|polygon|text|tspan|textPath|image"
    r"|linearGradient|radialGradient|stop|pattern|clipPath|mask|marker|filter|fe[A-Z]\w+"
)
_HIDES = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden|(?<![\w-])opacity\s*:\s*0(?:\.0*)?\s*(?:;|$)", re.I)
_OWN = re.compile(r"#|data:image/(?:png|jpe?g|gif|webp);")
_REMARK_OR_ADDRESS = re.compile(r"""/\*(?s:.*?)(?:\*/|\Z)|@import[^;]*;?|url\((?!\s*["']?#)[^)]*\)?""", re.I)
_EMBEDDED = re.compile(rb'(href="data:image/\w+;base64,)([^"]*)')
_DEEPEST = 100


def is_drawing(data: bytes) -> bool:
    """No other kind of picture begins with a tag."""
    return data[:1000].lstrip(b"\xef\xbb\xbf\xfe\xff\0 \t\r\n").startswith(b"<")


def for_players(data: bytes) -> bytes:
    """Return a picture of any kind with only what it shows, or nothing if it is not sound."""
    return _EMBEDDED.sub(_bare, as_drawn(data)) if is_drawing(data) else without_metadata(data)


def _bare(embedded: re.Match[bytes]) -> bytes:
    coded = re.sub(rb"&#\d+;|[^A-Za-z0-9+/]", b"", unquote_to_bytes(embedded[2]))
    return embedded[1] + (b64encode(without_metadata(b64decode(coded + b"=="))) if len(coded) % 4 != 1 else b"")


def as_drawn(data: bytes) -> bytes:
    """Return an SVG with only what it draws, or nothing if it is not sound. Any other picture comes back as it is."""
    if not is_drawing(data):
        return data
    try:
        root = fromstring(data)
    except (ParseError, LookupError, ValueError):
        return b""
    if _name(root) != "svg":
        return b""
    styles = _REMARK_OR_ADDRESS.sub("", " ".join(one.text or "" for one in root.iter() if _name(one) == "style"))
    rules = (rule.rpartition("{") for rule in styles.split("}"))
    hidden = {one.strip() for selectors, _, looks in rules if _HIDES.search(looks) for one in selectors.split(",")}
    drawn = _drawn(root, hidden, 0)
    # A layer's name is its id, and is needed only if something refers to it.
    values = (value[:1000] for one in drawn.iter() for value in one.attrib.values())
    used = set(re.findall(r"#([^\s\"'),{]+)", " ".join((styles, *values))))
    for one in drawn.iter():
        if one.get("id") not in used:
            one.attrib.pop("id", None)
    # Its ink is black unless it says otherwise, which a dark page would swallow.
    drawn.attrib |= {"xmlns": _SVG, "xmlns:xlink": _XLINK, "style": f"background:#fff;{drawn.get('style', '')}"}
    return tostring(drawn, encoding="unicode").encode()


def _name(element: Element) -> str:
    return element.tag.removeprefix(f"{{{_SVG}}}")


def _drawn(element: Element, hidden: set[str], depth: int) -> Element:
    copy = Element(_name(element))
    has_words = copy.tag in ("text", "tspan", "textPath")
    copy.text = element.text if has_words else None
    if copy.tag == "style":
        copy.text = _REMARK_OR_ADDRESS.sub("", element.text or "")
    for name, value in element.attrib.items():
        if name in ("href", f"{{{_XLINK}}}href"):
            if _OWN.match(value) and (copy.tag in ("image", "feImage")) != value.startswith("#"):
                copy.set("xlink:href", value)
        elif not name.lower().startswith(("{", "on", "data-", "aria-")):
            copy.set(name, _REMARK_OR_ADDRESS.sub("", value))
    for child in element:
        if _DRAWN.fullmatch(_name(child)) and not _is_hidden(child, hidden) and depth < _DEEPEST:
            inner = _drawn(child, hidden, depth + 1)
            inner.tail = child.tail if has_words else None
            if inner.tag != "image" or inner.get("xlink:href"):
                copy.append(inner)
    return copy


def _is_hidden(element: Element, hidden: set[str]) -> bool:
    looks = [f"{name}:{element.get(name, '')}" for name in ("display", "visibility", "opacity")]
    selectors = {f"#{element.get('id')}", *(f".{one}" for one in element.get("class", "").split())}
    selectors |= {_name(element) + one for one in selectors}
    return bool(selectors & hidden or _HIDES.search(";".join((*looks, element.get("style", "")))))
