"""Names for records that have none of their own."""

from typing import NamedTuple


class Site(NamedTuple):
    """Where a type is used. That names a record which has no name of its own.

    In `struct outer { struct { int x; } *inner; }`, the inner struct is named `struct outer.inner`, and
    its lvalue is `(*(*(struct outer *)0).inner)`. Anonymous members are numbered: `struct outer.#1`.
    """

    name: str
    lvalue: str | None = None  # An expression of that type, if C can write one. `__typeof__` then names it.

    @classmethod
    def of_type(cls, spelling: str, name: str) -> "Site":
        return cls(name, lvalue=f"(*({spelling} *)0)")

    @property
    def is_anonymous_member(self) -> bool:
        _, _, last_step = self.name.rpartition(".")
        return last_step.startswith("#")

    def target(self) -> "Site":
        return Site(self.name, f"(*{self.lvalue})" if self.lvalue else None)

    def element(self) -> "Site":
        return Site(self.name, f"{self.lvalue}[0]" if self.lvalue else None)

    def field(self, name: str) -> "Site":
        return Site(f"{self.name}.{name}", f"{self.lvalue}.{name}" if self.lvalue else None)

    def anonymous_member(self, number: int) -> "Site":
        """C reaches its fields through the record around it."""
        return Site(f"{self.name}.#{number}", self.lvalue)
