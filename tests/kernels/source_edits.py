"""Small changes to the sources of a test's program."""


def replace_in(path, old, new):
    text = path.read_text()
    assert old in text, f"{path} has no {old!r}"
    path.write_text(text.replace(old, new))


def add_clauses(path, clauses):
    """Puts clauses before a unit, on its first line, so that no line number changes."""
    path.write_text(f"{clauses} {path.read_text()}")
