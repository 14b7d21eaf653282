"""Where the shared cache is. A repeated `bindgen` asks before it loads much, so this imports little."""

import os


def cache_root() -> str:
    users_caches = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    chosen = os.environ.get("BINDGEN_CACHE") or os.path.join(users_caches, "bindgen")
    return os.path.abspath(chosen)
