"""The measures that need a GPU. They run on what `prepare` has built, with CuPy but no GNAT."""

import importlib
import statistics
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

HERE = Path(__file__).resolve().parent
VARIANTS = {"cuda_c": ("cuda_c", []), "unchecked": ("ada", ["--no-checks"]), "checked": ("ada", [])}
ROUNDS, LAUNCHES = 9, 5


def prepare(folder, architectures):
    def build(path, name, *switches):
        command = [sys.executable, "-m", "bindgen", "build", path, "-o", folder / name, *switches]
        command += ["--build-dir", folder / "work" / name, *(f"--arch={each}" for each in architectures)]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)

    for name, (sources, switches) in VARIANTS.items():
        build(HERE / "kernels" / sources, name, *switches)
    build(HERE / "calls", "calls")


def workloads(cupy):
    """For each kernel: inputs, outputs, its length, the grid, the block, and the right answer."""
    n, side, square, bodies = 1 << 26, 8192, 4096, 1 << 16
    cupy.random.seed(1)

    def uniform(*shape, low=0.0):
        return cupy.random.random(shape, dtype=cupy.float32) + cupy.float32(low)

    def zeros(*shape, dtype=cupy.float32):
        return cupy.zeros(shape, dtype)

    x, y, image, a, b = (
        uniform(n),
        uniform(n),
        uniform(side, side),
        uniform(square, square),
        uniform(square, square),
    )
    yield "vector_add", [x, y], [zeros(n)], n, n // 256, 256, [x + y]
    yield "saxpy", [2.0, x], [y.copy()], n, n // 256, 256, [2 * x + y]
    yield "reduce", [x], [zeros(1)], n, 1056, 256, [x.sum(dtype=cupy.float64).reshape(1)]
    small = cupy.random.randint(0, 100, n, dtype=cupy.int32)
    yield (
        "scan",
        [small],
        [zeros(n, dtype=cupy.int32)],
        n,
        n // 256,
        256,
        [small.reshape(-1, 256).cumsum(1).ravel()],
    )
    yield "transpose", [image], [zeros(side, side)], side, (side // 32, side // 32), (32, 8), [image.T]
    blurred = zeros(side, side)
    blurred[1:-1, 1:-1] = 0.2 * (
        image[1:-1, 1:-1] + image[:-2, 1:-1] + image[2:, 1:-1] + image[1:-1, :-2] + image[1:-1, 2:]
    )
    yield "stencil", [image], [zeros(side, side)], side, (side // 32, side // 8), (32, 8), [blurred]
    octets = cupy.random.randint(0, 256, 4 * n, dtype=cupy.int32).astype(cupy.uint8)
    yield "histogram", [octets], [zeros(256, dtype=cupy.int32)], 4 * n, 1056, 256, [cupy.bincount(octets)]
    places = uniform(bodies, 4)
    apart = places[None, :, :3].astype(cupy.float64) - places[:64, None, :3]
    pulls = (apart * (places[:, 3] / ((apart**2).sum(2) + 0.01) ** 1.5)[:, :, None]).sum(1)
    yield (
        "n_body",
        [places],
        [zeros(bodies, 4)],
        bodies,
        bodies // 256,
        256,
        [cupy.pad(pulls, ((0, 0), (0, 1)))],
    )
    price, strike, years = 25 * uniform(n, low=0.2), 99 * uniform(n, low=0.01), 9 * uniform(n, low=0.03)
    normal = importlib.import_module("cupyx.scipy.special").ndtr
    d = (cupy.log(price / strike) + 0.065 * years) / (spread := 0.3 * cupy.sqrt(years))
    call = price * normal(d) - (today := strike * cupy.exp(-0.02 * years)) * normal(d - spread)
    yield (
        "black_scholes",
        [price, strike, years],
        [zeros(n), zeros(n)],
        n,
        n // 256,
        256,
        [call, call + today - price],
    )
    yield "tiled_product", [a, b], [zeros(square, square)], square, (square // 32,) * 2, (32, 32), [a @ b]
    yield "register_product", [a, b], [zeros(square, square)], square, (square // 64,) * 2, (16, 16), [a @ b]


def kernel_times(folder):
    """Milliseconds for each kernel and variant: the median of rounds in which the variants take turns."""
    cupy = importlib.import_module("cupy")
    sys.path.insert(0, str(folder))
    modules = {variant: importlib.import_module(variant) for variant in VARIANTS}
    times = {}
    for name, inputs, outputs, length, grid, block, answers in workloads(cupy):

        def launch(variant, targets, name=name, inputs=inputs, length=length, grid=grid, block=block):
            getattr(modules[variant], name)(
                *inputs, *targets, *[length] * (variant == "cuda_c"), grid=grid, block=block
            )

        for variant in VARIANTS:
            launch(variant, results := [each.copy() for each in outputs])
            for result, answer in zip(results, answers, strict=True):
                if float(abs(result[: len(answer)] - answer).max()) > 1e-4 * float(abs(answer).max()) * (
                    result.dtype.kind == "f"
                ):
                    sys.exit(f"{name} is wrong in the variant {variant}")
        rounds, ballast = defaultdict(list), cupy.zeros(1 << 28)
        for _ in range(ROUNDS):
            for variant in VARIANTS:
                start, stop = cupy.cuda.Event(), cupy.cuda.Event()
                for _ in range(
                    3
                ):  # Keeps the GPU busy while Python queues the launches, and empties the cache.
                    ballast += 1
                start.record()
                for _ in range(LAUNCHES):
                    launch(variant, outputs)
                stop.record()
                stop.synchronize()
                rounds[variant].append(cupy.cuda.get_elapsed_time(start, stop) / LAUNCHES)
        times[name] = {variant: statistics.median(listed) for variant, listed in rounds.items()}
    return times


def measure(folder):
    times = kernel_times(folder)
    for variant in ("unchecked", "checked"):
        ratios = []
        for name, each in times.items():
            ratios.append(each[variant] / each["cuda_c"])
            yield f"{name}, {variant}", ratios[-1], f"{each[variant]:.3f} ms, nvcc {each['cuda_c']:.3f} ms"
        yield (
            f"kernels, {variant}: geometric mean",
            statistics.geometric_mean(ratios),
            f"worst {max(ratios):.2f}",
        )
    seconds = defaultdict(list)
    for line in subprocess.run(
        [folder / "calls"], check=True, capture_output=True, text=True
    ).stdout.splitlines():
        what, side, value = line.split()
        seconds[what, side].append(float(value))
    for what, title in (("launch", "CUDA_Execute over <<<>>>"), ("call", "an Ada call over C's")):
        ada, c = (statistics.median(seconds[what, side]) for side in ("ada", "c"))
        yield title, ada / c, f"{ada * 1e9:.0f} ns, C {c * 1e9:.0f} ns"
