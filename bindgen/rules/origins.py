"""Where rules come from: the built-in files, and the place of each rule for messages and the manifest."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

from bindgen.support.errors import InputError
from bindgen.support.text import decode, decode_own
from bindgen.support.toml_files import nearest

# A wheel has the rules inside the package, and a checkout beside it.
_IN_PACKAGE = Path(__file__).parent / "builtin"
_IN_CHECKOUT = Path(__file__).parents[2] / "rules"
BUILTIN = (_IN_PACKAGE if _IN_PACKAGE.is_dir() else _IN_CHECKOUT).resolve()


@dataclass(frozen=True, kw_only=True)
class Origin:
    source: str  # A built-in file's name, the full path of a user's file, or an option of the command line.
    line: int | None = None
    is_builtin: bool = False

    def __str__(self) -> str:
        return self.with_names({})

    def with_names(self, names: Mapping[str, str]) -> str:
        """As text, where `names` has other names for some sources."""
        source = names.get(self.source, self.source)
        if self.line is None:
            return source
        return f"{source}:{self.line}"


class RuleError(InputError):
    """A rule does not fit the headers."""

    def __init__(self, origin: Origin, problem: str) -> None:
        super().__init__(origin, problem)
        self.origin = origin
        self.problem = problem

    def __str__(self) -> str:
        return f"{self.origin}: {self.problem}"


def builtin_name(path: Path) -> str | None:
    """Such as `builtin:cuda/roles.toml`, which is the same on every machine. None for a user's file."""
    if not path.is_relative_to(BUILTIN):
        return None
    return f"builtin:{path.relative_to(BUILTIN)}"


def decoder_for(path: Path) -> Callable[[bytes], str]:
    """For a rule file, or a file that one names."""
    return decode_own if builtin_name(path) else decode


def library_rules(name: str) -> Path:
    """The built-in file for `--with NAME`."""
    folder = BUILTIN / "libraries"
    known = sorted(path.stem for path in folder.glob("*.toml"))
    if name not in known:
        raise InputError(
            f"there are no built-in rules for '{name}', only for {', '.join(known)}.{nearest(name, known)} "
            "For another library, pass a rule file with --rules."
        )
    return folder / f"{name}.toml"
