"""Written files that a snapshot copies. Each copy says that it is generated, since edits would be lost."""

from pathlib import Path

from bindgen.emit import ada_layout


def hash_comment(text: str) -> str:
    return _line_comments("#", text)


def _line_comments(marker: str, text: str) -> str:
    return "\n".join(f"{marker} {line}" for line in ada_layout.printable(text).split("\n"))


def _comment_for(suffix: str, text: str) -> str | None:
    """None for a kind of file whose comments are not known."""
    match suffix:
        case ".ads" | ".adb" | ".ada" | ".adc" | ".gpr":
            return ada_layout.comment(text, indent=0).strip()
        case ".c" | ".h" | ".cc" | ".cpp" | ".cu" | ".cuh":
            return _line_comments("//", text)
        case ".py" | ".sh" | ".toml" | ".specs":
            return hash_comment(text)
        case _:
            return None


def marked_copy(name: str, text: str, banner: str) -> bytes:
    comment = _comment_for(Path(name).suffix.lower(), banner)
    if not comment:
        return text.encode()
    if text.startswith("#!"):  # It counts only on the first line.
        interpreter, _, rest = text.partition("\n")
        return f"{interpreter}\n{comment}\n\n{rest}".encode()
    return f"{comment}\n\n{text}".encode()
