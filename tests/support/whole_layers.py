"""Compiles every Ada unit of a snapshot, whether or not a program would use it."""

from helpers import ROOT_BY_GNAT, run

# The least that gives a library an idiomatic layer.
WITH_IDIOMATIC_LAYER = '[library]\npackage = "Api"\n'


def assert_ada_compiles(snapshot, folder, gnat="native"):
    """To the end, since GNAT finds a wrong layout only when it makes code. `folder` takes the objects."""
    specs = sorted(snapshot.glob("ada/*/*.ads"))
    assert specs
    bodies = [spec.with_suffix(".adb") for spec in specs]
    units = [body if body.exists() else spec for spec, body in zip(specs, bodies, strict=True)]
    search_path = [f"-I{snapshot / 'ada' / layer}" for layer in ("thin", "host")]
    run(*ROOT_BY_GNAT[gnat], "gcc", "-c", "-gnatws", *search_path, *units, cwd=folder)
