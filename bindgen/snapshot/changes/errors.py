"""What has changed in the way that the idiomatic layers treat the codes of an error type."""

from collections.abc import Collection, Iterator

from bindgen.snapshot.changes.findings import COMPATIBLE, SOURCE, Entry, Finding


def findings_on_error_type(old: Entry, new: Entry, lasting_codes: Collection[str]) -> Iterator[Finding]:
    """`lasting_codes` are declared on both sides. One that comes or goes is listed in its own right."""
    if old["success"] != new["success"]:
        yield Finding(SOURCE, f"success {_listed(old['success'])} -> {_listed(new['success'])}")
    old_exceptions, new_exceptions = _languages_by_code(old), _languages_by_code(new)
    for code in old_exceptions | new_exceptions:
        if code not in lasting_codes:
            continue
        was, now = old_exceptions.get(code, set()), new_exceptions.get(code, set())
        if was - now:
            yield Finding(SOURCE, f"{code} no longer has an exception in {_listed(was - now)}")
        elif now - was:
            yield Finding(COMPATIBLE, f"{code} now has an exception in {_listed(now - was)}")


def _languages_by_code(error_type: Entry) -> dict[str, set[str]]:
    """Those in which it has an exception."""
    languages = {code: {"Ada", "Python"} for code in error_type["failures"]}
    return languages | {code: {"Ada"} for code in error_type["further_names"]}


def _listed(items: Collection[int] | Collection[str]) -> str:
    return " and ".join(map(str, sorted(items)))
