# ---- A fat binary, and its module in each context ----

import os

from .contexts import _Context, _contexts_of_launches
from .driver import _beside_capture
from .modules import _AdaProgram, _Module


class _Image:
    """One fat binary, loaded and elaborated once in each context."""

    def __init__(self, file: str, program: _AdaProgram | None = None) -> None:
        self._path = os.path.join(os.path.dirname(os.path.abspath(__file__)), file)
        self.symbols: list[str] = []  # Of the functions that launchers take.
        self._program = program
        self._modules: dict[_Context, _Module] = {}

    def module(self, context: _Context) -> _Module:
        """The context must be the current one."""
        if context not in self._modules:
            with open(self._path, "rb") as file, _beside_capture():
                self._modules[context] = _Module(file.read(), context, self._program)
        return self._modules[context]

    def load(self) -> None:
        for context in _contexts_of_launches():
            with context:
                self.module(context).prepare(self.symbols)

    def synchronize(self) -> None:
        for context, module in list(self._modules.items()):
            if context.is_alive():
                module.synchronize_beside_launches()

    def set_constant(self, symbol: str, data: bytes) -> None:
        for context in _contexts_of_launches():
            with context:
                module = self.module(context)
            module.synchronize_beside_launches()
            with context:
                module.synchronize()  # For what other threads have launched meanwhile.
                module.write_variable(symbol, data)
