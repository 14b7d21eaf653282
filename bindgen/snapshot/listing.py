"""Lists in messages."""


def abridged(names: list[str], most: int) -> str:
    """For example `a, b, c and 2 more`."""
    text = ", ".join(names[:most])
    if len(names) > most:
        text += f" and {len(names) - most} more"
    return text
