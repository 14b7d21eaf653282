"""What a repeated run must look at, besides the files that it has read."""

from pathlib import Path

from bindgen.snapshot.inputs import Inputs
from bindgen.toolkit import driver, layouts


def places_searched(inputs: Inputs, read: list[Path]) -> list[str]:
    """Where a new file, or a link that now leads elsewhere, would change what the same command reads."""
    places = []
    here = Path.cwd()
    for folder in (here, *here.parents):
        places += [folder / "bindgen.toml", folder / "pyproject.toml"]

    # A header could appear in any include folder under the name that it has in its own.
    include_dirs = (*inputs.sources.own_dirs, *inputs.sources.system_dirs)
    included_names: set[Path] = set()
    for folder in include_dirs:
        included_names.update(path.relative_to(folder) for path in read if path.is_relative_to(folder))
    for folder in include_dirs:
        places += [folder / name for name in included_names]

    if inputs.toolkit:
        places += layouts.usual_places()
        if inputs.toolkit.follows_driver:
            places += driver.usual_places()
    return [str(place) for place in places]
