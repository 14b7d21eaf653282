"""The data, the launch and the right answer for each kernel of the tuned set, under the kernel's name."""

import itertools
import math
import zlib

import cupy
from cupyx.scipy.special import ndtr
from workload import SAMPLE, Output, Workload, double, integers, poisoned, uniform

RESIDENT_BLOCKS = 1056  # Of 256 threads, on an H100. A grid-stride loop gets that many.


def vector_add():
    n = 1 << 26
    a = uniform(n)
    b = uniform(n)
    return Workload(inputs=[a, b], outputs=[Output(poisoned(n), a + b)], sizes=[n], grid=n // 256, block=256)


def saxpy():
    n = 1 << 26
    x = uniform(n)
    y = uniform(n)
    return Workload(inputs=[2.0, x], outputs=[Output(y, 2 * x + y)], sizes=[n], grid=n // 256, block=256)


def reduce():
    n = 1 << 28
    values = uniform(n)
    total = double(values).reshape(1024, -1).sum(axis=1).sum().reshape(1)
    output = Output(cupy.zeros(1, dtype="float32"), total)
    return Workload(inputs=[values], outputs=[output], sizes=[n], grid=RESIDENT_BLOCKS, block=256)


def scan():
    n = 1 << 26
    values = integers(n, low=0, high=99)
    ones_up_to_column = cupy.tri(256).T
    sums = double(values).reshape(-1, 256) @ ones_up_to_column
    output = Output(poisoned(n, dtype="int32"), sums.ravel())
    return Workload(inputs=[values], outputs=[output], sizes=[n], grid=n // 256, block=256)


def transpose():
    side = 3 << 12
    image = uniform(side, side)
    output = Output(poisoned(side, side), image.T)
    return Workload(
        inputs=[image], outputs=[output], sizes=[side], grid=(side // 32, side // 32), block=(32, 8)
    )


def stencil():
    side = 1 << 13
    image = uniform(side, side)
    inside = (slice(1, -1), slice(1, -1))
    around = image[:-2, 1:-1] + image[2:, 1:-1] + image[1:-1, :-2] + image[1:-1, 2:]
    start = image.copy()
    start[inside] = cupy.nan
    expected = image.copy()
    expected[inside] = 0.2 * (image[inside] + around)
    output = Output(start, expected)
    return Workload(
        inputs=[image], outputs=[output], sizes=[side], grid=(side // 32, side // 8), block=(32, 8)
    )


def histogram():
    n = 1 << 29
    values = integers(n, low=0, high=255, dtype="uint8")
    output = Output(cupy.zeros(256, dtype="int32"), cupy.bincount(values))
    return Workload(inputs=[values], outputs=[output], sizes=[n], grid=RESIDENT_BLOCKS, block=256)


def sampled_gravity(places, masses):
    apart = double(places)[None, :, :] - double(places[SAMPLE])[:, None, :]
    squares = (apart * apart).sum(axis=2) + 0.01
    strengths = double(masses) / (squares * cupy.sqrt(squares))
    return (apart * strengths[:, :, None]).sum(axis=1)


def n_body():
    n = 1 << 15
    bodies = uniform(n, 4)
    pulls = sampled_gravity(places=bodies[:, :3], masses=bodies[:, 3])
    output = Output(poisoned(n, 4), pulls, part=(SAMPLE, slice(3)))
    return Workload(inputs=[bodies], outputs=[output], sizes=[n], grid=n // 256, block=256)


def black_scholes():
    n = 1 << 26
    rate = 0.02
    volatility = 0.3
    price = uniform(n, low=5, high=30)
    strike = uniform(n, low=1, high=100)
    years = uniform(n, low=0.25, high=9.25)
    spread = volatility * cupy.sqrt(years)
    d = (cupy.log(price / strike) + (rate + volatility**2 / 2) * years) / spread
    today = strike * cupy.exp(-rate * years)
    call = price * ndtr(d) - today * ndtr(d - spread)
    outputs = [Output(poisoned(n), call), Output(poisoned(n), call + today - price)]
    return Workload(inputs=[price, strike, years], outputs=outputs, sizes=[n], grid=n // 256, block=256)


def square_product(side, sizes, tile, block):
    """Each block makes `tile` by `tile` elements."""
    a = uniform(side, side, low=-1)
    b = uniform(side, side, low=-1)
    output = Output(poisoned(side, side), double(a) @ double(b))
    return Workload(
        inputs=[a, b], outputs=[output], sizes=sizes, grid=(side // tile, side // tile), block=block
    )


def tiled_product():
    side = 1 << 11
    return square_product(side, sizes=[side], tile=32, block=(32, 32))


def register_product():
    side = 3 << 10
    return square_product(side, sizes=[side], tile=64, block=(16, 16))


def untiled_product():
    side = 1 << 11
    return square_product(side, sizes=[side, side, side], tile=16, block=(16, 16))


def matrix_vector():
    rows = 1 << 17
    columns = 1000
    a = uniform(rows, columns, low=-1)
    x = uniform(columns, low=-1)
    output = Output(poisoned(rows), double(a) @ double(x))
    return Workload(inputs=[a, x], outputs=[output], sizes=[rows, columns], grid=rows // 256, block=256)


def sparse_product():
    rows = 1 << 21
    lengths = integers(rows, low=4, high=28)
    starts = cupy.zeros(rows + 1, dtype="int32")
    starts[1:] = double(lengths).cumsum()
    count = int(starts[-1])
    columns = integers(count, low=1, high=rows)
    values = uniform(count, low=-1)
    x = uniform(rows, low=-1)
    running_sums = cupy.zeros(count + 1)
    running_sums[1:] = (double(values) * double(x)[columns - 1]).cumsum()
    output = Output(poisoned(rows), running_sums[starts[1:]] - running_sums[starts[:-1]])
    return Workload(
        inputs=[starts + 1, columns, values, x], outputs=[output], sizes=[rows], grid=rows // 256, block=256
    )


def softmax():
    classes = 100
    samples = 1 << 19
    scores = uniform(classes, samples, low=-4, high=4)
    weights = cupy.exp(double(scores))
    output = Output(poisoned(classes, samples), weights / weights.sum(axis=0))
    return Workload(
        inputs=[scores], outputs=[output], sizes=[classes, samples], grid=samples // 256, block=256
    )


def column_sums():
    rows = 1000
    columns = 1 << 18
    table = integers(rows, columns, low=0, high=999)
    output = Output(poisoned(columns, dtype="int32"), double(table).sum(axis=0))
    return Workload(inputs=[table], outputs=[output], sizes=[rows, columns], grid=columns // 256, block=256)


def fir_filter():
    n = 1 << 24
    tap_count = 64
    signal = uniform(n + tap_count - 1, low=-1)
    taps = uniform(tap_count, low=-1)
    expected = cupy.zeros(n)
    for start, tap in enumerate(reversed(taps.tolist())):
        expected += tap * double(signal[start : start + n])
    output = Output(poisoned(n), expected)
    return Workload(inputs=[signal, taps], outputs=[output], sizes=[tap_count, n], grid=n // 256, block=256)


def blur():
    side = 1 << 13
    image = uniform(side, side)
    expected = double(image)
    for _ in ("down the columns", "along the rows"):
        blurred = cupy.zeros((side, side))
        for offset, weight in zip(range(-2, 3), (1, 4, 6, 4, 1), strict=True):
            rows = [min(max(row + offset, 0), side - 1) for row in range(side)]
            blurred += weight / 16 * expected[cupy.asarray(rows, dtype="int32")]
        expected = blurred.T.copy()
    output = Output(poisoned(side, side), expected)
    return Workload(
        inputs=[image], outputs=[output], sizes=[side, side], grid=(side // 32, side // 8), block=(32, 8)
    )


def stencil_3d():
    side = 3 << 7
    rate = 0.1
    field = uniform(side, side, side, dtype="float64")
    inside = (slice(1, -1), slice(1, -1), slice(1, -1))
    around = field[:-2, 1:-1, 1:-1] + field[2:, 1:-1, 1:-1]
    around += field[1:-1, :-2, 1:-1] + field[1:-1, 2:, 1:-1]
    around += field[1:-1, 1:-1, :-2] + field[1:-1, 1:-1, 2:]
    start = field.copy()
    start[inside] = cupy.nan
    expected = field.copy()
    expected[inside] = (1 - 6 * rate) * field[inside] + rate * around
    return Workload(
        inputs=[rate, field],
        outputs=[Output(start, expected, tolerance=1e-12)],
        sizes=[side, side, side],
        grid=(side // 32, side // 4, side // 2),
        block=(32, 4, 2),
    )


def nearest_centre():
    n = 1 << 22
    centre_count = 128
    features = 8
    # Whole coordinates make the distances exact, so that rounding cannot choose another centre.
    points = integers(n, features, low=0, high=999).astype("float32")
    centres = integers(centre_count, features, low=0, high=999).astype("float32")
    apart = double(points[SAMPLE])[:, None, :] - double(centres)[None, :, :]
    nearest = double((apart * apart).sum(axis=2).argmin(axis=1)) + 1
    output = Output(poisoned(n, dtype="int32"), nearest, part=SAMPLE)
    return Workload(
        inputs=[points, centres], outputs=[output], sizes=[n, centre_count], grid=n // 256, block=256
    )


def forces():
    n = 3 << 13
    places = uniform(n, 3)
    masses = uniform(n)
    output = Output(poisoned(n, 3), sampled_gravity(places, masses), part=SAMPLE)
    return Workload(inputs=[places, masses], outputs=[output], sizes=[n], grid=n // 128, block=128)


def monte_carlo():
    n = 1 << 21
    throws = 500
    seeds = integers(n, low=0, high=2**32 - 1, dtype="uint32")
    # The coordinates have 12 bits, so the kernel's arithmetic is exact too.
    state = seeds[SAMPLE].copy()
    hits = cupy.zeros(len(state))
    for _ in range(throws):
        square = cupy.zeros(len(state))
        for _ in ("x", "y"):
            state = state * 1_664_525 + 1_013_904_223
            coordinate = double(state >> 20)
            square += coordinate * coordinate
        hits += double(square < 4096.0**2)
    output = Output(poisoned(n, dtype="int32"), hits, part=SAMPLE)
    return Workload(inputs=[throws, seeds], outputs=[output], sizes=[n], grid=n // 256, block=256)


def life():
    side = 1 << 13
    board = integers(side, side, low=0, high=1, dtype="uint8")
    cells = double(board)
    in_column = cells + cupy.roll(cells, 1, axis=0) + cupy.roll(cells, -1, axis=0)
    neighbours = in_column + cupy.roll(in_column, 1, axis=1) + cupy.roll(in_column, -1, axis=1) - cells
    expected = double(neighbours == 3.0) + cells * double(neighbours == 2.0)
    output = Output(poisoned(side, side, dtype="uint8"), expected)
    return Workload(
        inputs=[board], outputs=[output], sizes=[side, side], grid=(side // 32, side // 8), block=(32, 8)
    )


def crc_table():
    table = []
    for remainder in range(256):
        for _ in range(8):
            remainder = (remainder >> 1) ^ (0xEDB88320 if remainder & 1 else 0)
        table.append(remainder)
    return cupy.asarray(table, dtype="uint32")


def checksum():
    length = 256
    n = 1 << 20
    messages = integers(length, n, low=0, high=255, dtype="uint8")
    sums = [zlib.crc32(bytes(message)) for message in messages[:, SAMPLE].T.tolist()]
    output = Output(poisoned(n, dtype="uint32"), cupy.asarray(sums, dtype="uint32"), part=SAMPLE)
    return Workload(
        inputs=[crc_table(), messages], outputs=[output], sizes=[length, n], grid=n // 256, block=256
    )


def edit_distance():
    pattern_length = 16
    read_length = 24
    n = 1 << 22
    patterns = integers(pattern_length, n, low=0, high=3, dtype="uint8")
    reads = integers(read_length, n, low=0, high=3, dtype="uint8")
    sampled_patterns = double(patterns[:, SAMPLE])
    zeros = cupy.zeros(sampled_patterns.shape[1])
    costs = [zeros + length for length in range(pattern_length + 1)]
    for letter in double(reads[:, SAMPLE]):
        above = costs
        costs = [above[0] + 1]
        for at, wanted in enumerate(sampled_patterns):
            replacing = above[at] + 1 - double(wanted == letter)
            costs.append(cupy.minimum(replacing, cupy.minimum(above[at + 1], costs[at]) + 1))
    output = Output(poisoned(n, dtype="int32"), costs[-1], part=SAMPLE)
    return Workload(
        inputs=[patterns, reads], outputs=[output], sizes=[read_length, n], grid=n // 256, block=256
    )


def cast_rays():
    n = 1 << 22
    spheres = 128
    directions = uniform(n, 3, low=0.1)
    centres = uniform(spheres, 3, low=2, high=20)
    radii = uniform(spheres, low=0.2)
    headings = double(directions[SAMPLE])
    headings /= cupy.sqrt((headings * headings).sum(axis=1))[:, None]
    along = headings @ double(centres).T
    outside = (double(centres) * double(centres)).sum(axis=1) - double(radii) * double(radii)
    discriminants = along * along - outside
    misses = double(discriminants < 0.0)
    depths = misses * 100 + (1 - misses) * (along - cupy.sqrt(abs(discriminants)))
    output = Output(poisoned(n), depths.min(axis=1), part=SAMPLE)
    return Workload(
        inputs=[directions, centres, radii], outputs=[output], sizes=[n, spheres], grid=n // 256, block=256
    )


def convolution_layer():
    channels = 32
    maps = 24
    side = 1 << 9
    values = uniform(channels, side, side, low=-1)
    filters = uniform(maps, channels, 3, 3, low=-1)
    bias = uniform(maps, low=-1)
    padded = cupy.zeros((channels, side + 2, side + 2))
    padded[:, 1:-1, 1:-1] = double(values)
    sums = cupy.zeros((maps, side * side)) + double(bias)[:, None]
    for y, x in itertools.product(range(3), repeat=2):
        shifted = padded[:, y : y + side, x : x + side].copy()
        sums += double(filters[:, :, y, x]) @ shifted.reshape(channels, -1)
    output = Output(poisoned(maps, side, side), cupy.maximum(sums, 0.0).reshape(maps, side, side))
    return Workload(
        inputs=[values, filters, bias],
        outputs=[output],
        sizes=[channels, side, side],
        grid=(side // 32, side // 8, maps),
        block=(32, 8),
    )


def motion_search():
    height, width = 2160, 3840
    side = 8
    reach = 7
    rows, columns = height // side, width // side
    # The camera pans, and the second frame has noise.
    scene = double(integers(height + 3, width + 5, low=64, high=191))
    previous = scene[3:, :width].astype("uint8")
    current = (scene[:height, 5:] + uniform(height, width, low=-64, high=64, dtype="float64")).astype("uint8")
    # A tile that leaves the frame costs infinitely much.
    padded = cupy.full((height + 2 * reach, width + 2 * reach), math.inf)
    padded[reach:-reach, reach:-reach] = double(previous)
    wanted = double(current)
    least = cupy.full((rows, columns), math.inf)
    best = cupy.zeros((rows, columns, 2))
    for y, x in itertools.product(range(2 * reach + 1), repeat=2):
        differences = abs(wanted - padded[y : y + height, x : x + width])
        costs = differences.reshape(rows, side, columns, side).sum(axis=3).sum(axis=1)
        best = cupy.where((costs < least)[:, :, None], cupy.asarray([y - reach, x - reach], "float64"), best)
        least = cupy.minimum(least, costs)
    return Workload(
        inputs=[previous, current],
        outputs=[Output(poisoned(*each.shape, dtype="int32"), each) for each in (best, least)],
        sizes=[height, width],
        grid=(columns // 32, math.ceil(rows / 4)),
        block=(32, 4),
    )


def matrix_products(left, right):
    """The products of matrices that lie along the last two axes."""
    return (left[..., :, :, None] * right[..., None, :, :]).sum(axis=-2)


def kalman_filter():
    n = 1 << 20
    scans = 16
    # A state is a place in the plane and a steady velocity. The radar sees the place.
    motion = [[1, 0, 0.5, 0], [0, 1, 0, 0.5], [0, 0, 1, 0], [0, 0, 0, 1]]
    motion_noise = [[0.02, 0, 0.06, 0], [0, 0.02, 0, 0.06], [0.06, 0, 0.25, 0], [0, 0.06, 0, 0.25]]
    sensor = [[1, 0, 0, 0], [0, 1, 0, 0]]
    sensor_noise = [[0.4, 0.1], [0.1, 0.3]]
    model = [cupy.asarray(each, dtype="float32") for each in (motion, motion_noise, sensor, sensor_noise)]
    motion, motion_noise, sensor, sensor_noise = map(double, model)
    places = uniform(n, 2, low=-10, high=10)
    velocities = uniform(n, 2, low=-1)
    plots = uniform(scans, n, 2, low=-1)
    for scan in range(scans):
        plots[scan] += places + 0.5 * (scan + 1) * velocities
    seen = uniform(scans, n) < 0.9
    states = uniform(n, 4, low=-1)
    states[:, :2] += places
    covariances = cupy.zeros((n, 4, 4), dtype="float32")
    for axis in range(4):
        covariances[:, axis, axis] = uniform(n, low=0.5, high=2)
    state = double(states)[:, :, None]
    covariance = double(covariances)
    for scan in range(scans):
        state = matrix_products(motion, state)
        covariance = matrix_products(matrix_products(motion, covariance), motion.T) + motion_noise
        cross = matrix_products(covariance, sensor.T)
        spread = matrix_products(sensor, cross) + sensor_noise
        adjugate = spread[:, ::-1, ::-1] * cupy.asarray([[1.0, -1.0], [-1.0, 1.0]])  # Spread is symmetric.
        determinant = matrix_products(spread, adjugate)[:, :1, :1]
        gain = matrix_products(cross, adjugate / determinant) * double(seen[scan])[:, None, None]
        surprise = double(plots[scan])[:, :, None] - matrix_products(sensor, state)
        state = state + matrix_products(gain, surprise)
        covariance = covariance - matrix_products(gain, cross.transpose(0, 2, 1))
    outputs = [Output(states, state[:, :, 0]), Output(covariances, covariance)]
    return Workload(inputs=[*model, plots, seen], outputs=outputs, sizes=[scans, n], grid=n // 256, block=256)


WORKLOADS = [
    vector_add,
    saxpy,
    reduce,
    scan,
    transpose,
    stencil,
    histogram,
    n_body,
    black_scholes,
    tiled_product,
    register_product,
    untiled_product,
    matrix_vector,
    sparse_product,
    softmax,
    column_sums,
    fir_filter,
    blur,
    stencil_3d,
    nearest_centre,
    forces,
    monte_carlo,
    life,
    checksum,
    edit_distance,
    cast_rays,
    convolution_layer,
    motion_search,
    kalman_filter,
]
