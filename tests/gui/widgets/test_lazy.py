import re
from pathlib import Path
from pkgutil import resolve_name

import ebbtide_gui


def test_everything_that_is_named_for_later_is_there():
    """No type checker sees these names."""
    sources = (path.read_text(encoding="utf-8") for path in Path(ebbtide_gui.__file__).parent.rglob("*.py"))
    names = {name for source in sources for name in re.findall(r'later\("([\w.]+:\w+)"\)', source)}
    assert len(names) > 20
    assert all(callable(resolve_name(f"ebbtide_gui.{name}")) for name in names)
