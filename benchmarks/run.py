"""Prints each measure as a ratio to its peer in the same run. docs/performance.md describes them."""

import argparse
import json
import shutil
import tempfile
from pathlib import Path

import on_cpu
import on_gpu


def measures(options, scratch):
    if options.prepared:
        yield from on_gpu.measure(options.prepared.resolve())
        return
    from bindgen.kernels.toolchain.cuda_tools import local_architectures

    yield from on_cpu.measure(scratch)
    if local_architectures():
        on_gpu.prepare(scratch, options.arch)
        yield from on_gpu.measure(scratch)
    else:
        print(
            "There is no GPU here. For the kernels, use --prepare here and --prepared on a machine with one."
        )


def plot(results, picture):
    from matplotlib import pyplot

    ratios = json.loads(results.read_text())
    names = [title.removesuffix(", checked") for title in ratios if title.endswith(", checked")]
    pyplot.rcParams["svg.hashsalt"], pyplot.rcParams["svg.fonttype"] = "bindgen", "none"
    figure, axes = pyplot.subplots(figsize=(7, 5), layout="constrained")
    for shift, variant, label in ((-0.2, "unchecked", "checks off"), (0.2, "checked", "checks on")):
        values = [ratios[f"{name}, {variant}"] for name in names]
        axes.bar_label(
            axes.barh([row + shift for row in range(len(names))], values, 0.4, label=label), fmt=" %.2f"
        )
    axes.axvline(1, color="black", linewidth=0.8)
    axes.set_yticks(range(len(names)), names)
    axes.set_xlabel("Time of the Ada kernel over that of CUDA C (less is faster)")
    axes.margins(x=0.1)
    axes.invert_yaxis()
    figure.legend(loc="outside upper center", ncols=2)
    figure.savefig(picture, metadata={"Date": None})


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--prepare", type=Path, metavar="DIR", help="only build the GPU's part into DIR")
    parser.add_argument("--prepared", type=Path, metavar="DIR", help="only run the GPU's part from DIR")
    parser.add_argument("--arch", action="append", default=[], metavar="sm_NN")
    parser.add_argument("--save", type=Path, metavar="JSON", help="write the ratios here too")
    parser.add_argument("--plot", type=Path, nargs=2, metavar=("JSON", "SVG"), help="only draw saved ratios")
    options = parser.parse_args()
    if options.plot:
        return plot(*options.plot)
    if options.prepare:
        on_gpu.prepare(options.prepare.resolve(), options.arch)
        return shutil.rmtree(options.prepare / "work")
    ratios = {}
    with tempfile.TemporaryDirectory() as scratch:
        for title, ratio, detail in measures(options, Path(scratch)):
            ratios[title] = ratio
            print(f"{title:42} {ratio:5.2f}   {detail}", flush=True)
    if options.save:
        options.save.write_text(json.dumps(ratios, indent=2))


if __name__ == "__main__":
    main()
