"""The YAML between two rules at the top of a note. It is read, and never written back but for one line."""

import re
from functools import lru_cache

from ebbtide.model.note import Note
from ebbtide.model.story.links import without_code
from ebbtide.refusal import Refusal

Properties = dict[str, tuple[str, ...]]

_LINE_END = r"(?>\r\n?|\n)"
_BLOCK = re.compile(
    rf"\A[\s\ufeff]*---[ \t]*{_LINE_END}((?:[^\r\n]*{_LINE_END})*?)(?:---|\.\.\.)[ \t]*(?:{_LINE_END}|\Z)"
)
_SHARED = re.compile(rf"""(?<![^\r\n])["']?shared["']?[ \t]*:[^\r\n]*{_LINE_END}""", re.IGNORECASE)
# A tag runs on through any script's letters, marks and emoji, up to a space or punctuation. It is more than a number.
_IN_A_TAG = r"[^\s!-,.:-@\[-^`{-~¡«»¿،؛؟।॥\u2000-\u200b\u200e-\u206f\u2e00-\u2e7f、。〈-】！（），：；？]"
TAG = re.compile(rf"#(?<![^\s(]#)(?<!\]\(#)(?![\d/-]*+(?!{_IN_A_TAG}))({_IN_A_TAG}+)")
_HTML_TAG = re.compile(r"<[a-z]+\s[^<>=]*+=[^<>]*+>")
_DEEPEST = 8


def split(text: str) -> tuple[str, str]:
    """The front matter without its rules, and the rest."""
    found = _BLOCK.match(text)
    return (found[1], text[found.end() :]) if found else ("", text)


def properties(text: str) -> Properties:
    """Each key in lower case, with its values as text. Front matter that is not sound YAML has none."""
    found = _BLOCK.match(text)
    return _read(found[1]) if found else {}


def is_shared(note: Note) -> bool:
    found = _BLOCK.match(note.text)
    if not found or "shared" not in found[1].lower():
        return False
    return [value.lower() for value in _read(found[1]).get("shared", ())] in (["true"], ["yes"])


def aliases(note: Note) -> tuple[str, ...]:
    found = _BLOCK.match(note.text)
    if not found or "alias" not in found[1].lower():
        return ()
    known = _read(found[1])
    return (*known.get("aliases", ()), *known.get("alias", ()))


def tags(note: Note) -> list[str]:
    """Those of the front matter, then each #tag in the text."""
    known = properties(note.text)
    listed = re.findall(r"[^\s,#]+", " ".join((*known.get("tags", ()), *known.get("tag", ()))))
    written = TAG.findall(_HTML_TAG.sub("", without_code(split(note.text)[1])))
    return list(dict.fromkeys([*listed, *written]))


def with_shared(note: Note, shared: bool) -> str:
    """The note's text, with `shared: true` put in or taken out."""
    found = _BLOCK.match(note.text)
    matter = _SHARED.sub("", found[1] if found else "") + "shared: true\n" * shared
    text = (f"---\n{matter}---\n" if matter else "") + note.text[found.end() if found else 0 :]
    if is_shared(Note(0, "", text=text)) != shared:
        raise Refusal(f"The front matter of {note.name} is not plain YAML, one key to a line. Mend it first.")
    return text


@lru_cache(maxsize=32768)
def _read(matter: str) -> Properties:
    # From events, so that no anchor is expanded and no object is built, whatever the file asks for.
    import yaml

    found: Properties = {}
    depth, key, values = 0, None, list[str]()
    try:
        for event in yaml.parse(matter, yaml.CBaseLoader):
            if isinstance(event, yaml.CollectionStartEvent):
                depth += 1
                if depth > _DEEPEST or (depth == 1 and isinstance(event, yaml.SequenceStartEvent)):
                    return {}
                continue
            depth -= isinstance(event, yaml.CollectionEndEvent)
            text = event.value if isinstance(event, yaml.ScalarEvent) else ""
            if depth == 1 and key is None:
                key, values = text.lower(), []
            elif depth and key is not None:
                values += [text] * bool(text)
                if depth == 1:
                    found[key], key = tuple(values), None
    except yaml.YAMLError:
        return {}
    return found
