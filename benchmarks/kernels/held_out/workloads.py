"""The data, the launch and the right answer for each kernel of the held-out set, under the kernel's name."""

import itertools
import math
import struct

import cupy
from workload import SAMPLE, Output, Workload, double, integers, poisoned, uniform


def composite():
    side = 1 << 12
    front = uniform(side, side, 4)
    back = uniform(side, side, 4)
    alpha = front[:, :, 3:]
    output = Output(poisoned(side, side, 4), back + alpha * (front - back))
    return Workload(
        inputs=[front, back],
        outputs=[output],
        sizes=[side, side],
        grid=(side // 32, side // 8),
        block=(32, 8),
    )


def median():
    side = 1 << 13
    image = uniform(side, side)
    window = [image[y : y + side - 2, x : x + side - 2].copy() for y in range(3) for x in range(3)]
    for last in range(8, 3, -1):  # Each pass carries the largest of the rest to the end.
        for at in range(last):
            left, right = window[at : at + 2]
            window[at : at + 2] = cupy.minimum(left, right), cupy.maximum(left, right)
    expected = image.copy()
    expected[1:-1, 1:-1] = window[4]
    output = Output(poisoned(side, side), expected, tolerance=0)
    return Workload(
        inputs=[image], outputs=[output], sizes=[side, side], grid=(side // 32, side // 8), block=(32, 8)
    )


def resample():
    side = 1 << 7
    n = 1 << 24
    volume = uniform(side, side, side)
    places = uniform(n, 3, high=side - 1.01)
    sampled = double(places[SAMPLE])
    corners = double(sampled.astype("int32"))
    parts = sampled - corners
    expected = cupy.zeros(len(sampled))
    for steps in itertools.product((0, 1), repeat=3):
        weights = 1.0
        voxels = 0.0
        for axis, step in enumerate(steps):
            weights = weights * (parts[:, axis] if step else 1 - parts[:, axis])
            voxels = voxels * side + corners[:, axis] + step
        expected += weights * double(volume).ravel()[voxels.astype("int32")]
    output = Output(poisoned(n), expected, part=SAMPLE)
    return Workload(
        inputs=[volume, places], outputs=[output], sizes=[side, side, n], grid=n // 256, block=256
    )


def search():
    key_count = 1 << 22
    n = 1 << 23
    # Each run of four numbers has one key, so a key's index follows from its value.
    runs = cupy.arange(key_count, dtype="float64")
    keys = (4 * runs + double(integers(key_count, low=0, high=3))).astype("int32")
    wanted = integers(n, low=0, high=4 * key_count - 1)
    places = (double(wanted) / 4).astype("int32")
    is_present = double(keys)[places] == double(wanted)
    output = Output(poisoned(n, dtype="int32"), double(is_present) * (double(places) + 1))
    return Workload(inputs=[keys, wanted], outputs=[output], sizes=[key_count, n], grid=n // 256, block=256)


def embedding_bag():
    tokens = 1 << 20
    n = 1 << 16
    slots = 32
    features = 128
    table = uniform(tokens, features, low=-1)
    lengths = double(integers(n, 1, low=8, high=slots))
    is_used = double(cupy.arange(slots, dtype="float64") < lengths)
    chosen = integers(n, slots, low=1, high=tokens)
    bags = (double(chosen) * is_used).astype("int32")
    rows = double(table)[chosen[SAMPLE] - 1]
    output = Output(poisoned(n, features), (rows * is_used[SAMPLE][:, :, None]).sum(axis=1), part=SAMPLE)
    return Workload(
        inputs=[table, bags],
        outputs=[output],
        sizes=[n, slots, features],
        grid=(1, n // 2),
        block=(features, 2),
    )


def layer_norm():
    rows = 1 << 17
    columns = 768
    values = uniform(rows, columns, low=-1, high=2)
    gain = uniform(columns, low=0.5, high=1.5)
    bias = uniform(columns, low=-1)
    centred = double(values) - double(values).sum(axis=1)[:, None] / columns
    variances = (centred * centred).sum(axis=1)[:, None] / columns
    output = Output(
        poisoned(rows, columns), centred / cupy.sqrt(variances + 1e-5) * double(gain) + double(bias)
    )
    return Workload(
        inputs=[values, gain, bias],
        outputs=[output],
        sizes=[rows, columns],
        grid=(1, rows // 8),
        block=(32, 8),
    )


def kepler():
    n = 1 << 24
    anomalies = uniform(n, high=2 * math.pi, dtype="float64")
    shapes = uniform(n, high=0.9, dtype="float64")
    means = anomalies - shapes * cupy.sin(anomalies)
    output = Output(poisoned(n, dtype="float64"), anomalies, tolerance=1e-11)
    return Workload(inputs=[means, shapes], outputs=[output], sizes=[n], grid=n // 256, block=256)


def bitonic_sort():
    rows = 1 << 15
    row_length = 1024
    keys = integers(rows, row_length, low=-(10**6), high=10**6)
    expected = cupy.asarray([sorted(row) for row in keys[SAMPLE].tolist()], dtype="int32")
    output = Output(poisoned(rows, row_length, dtype="int32"), expected, part=SAMPLE)
    return Workload(inputs=[keys], outputs=[output], sizes=[], grid=rows, block=row_length // 2)


def skin_mesh():
    n = 1 << 23
    bone_count = 64
    influences = 4
    # Each bone stays near its rest, so that no blend shrinks a normal to nothing.
    identity = cupy.asarray([[1, 0, 0], [0, 1, 0], [0, 0, 1], [0, 0, 0]], dtype="float32")
    pose = identity + uniform(bone_count, 4, 3, low=-0.25, high=0.25)
    bones = integers(n, influences, low=1, high=bone_count)
    weights = uniform(n, influences, low=0.05)
    weights /= weights.sum(axis=1)[:, None]
    at_rest = uniform(n, 2, 3, low=0.1)
    sampled = double(at_rest[SAMPLE])
    expected = cupy.zeros(sampled.shape)
    for influence in range(influences):
        transforms = double(pose)[bones[SAMPLE, influence] - 1]
        moved = (sampled[:, :, :, None] * transforms[:, None, :3, :]).sum(axis=2)
        moved[:, 0] += transforms[:, 3]
        expected += double(weights[SAMPLE, influence])[:, None, None] * moved
    normals = expected[:, 1].copy()
    expected[:, 1] = normals / cupy.sqrt((normals * normals).sum(axis=1))[:, None]
    output = Output(poisoned(n, 2, 3), expected, part=SAMPLE)
    return Workload(
        inputs=[pose, bones, weights, at_rest], outputs=[output], sizes=[n], grid=n // 256, block=256
    )


def lattice_boltzmann():
    side = 3 << 10
    rate = 1.7
    steps = [(0, 0), (1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)]
    shares = [4 / 9 / 4 ** (abs(x) + abs(y)) for x, y in steps]
    inside = (slice(1, -1), slice(1, -1))
    solid = cupy.full((side, side), True, dtype="bool")
    solid[inside] = uniform(side - 2, side - 2) < 0.02
    before = uniform(len(steps), side, side, low=0.7, high=1.3)
    before *= cupy.asarray(shares, dtype="float32")[:, None, None]
    arriving = []
    for direction, (x, y) in enumerate(steps):
        sources = (slice(1 - y, side - 1 - y), slice(1 - x, side - 1 - x))
        bounced = before[steps.index((-x, -y))][inside]
        arriving.append(double(cupy.where(solid[sources], bounced, before[direction][sources])))
    density = sum(arriving)
    vx = sum(x * part for (x, _), part in zip(steps, arriving, strict=True)) / density
    vy = sum(y * part for (_, y), part in zip(steps, arriving, strict=True)) / density
    start = before.copy()
    expected = before.copy()
    for direction, (x, y) in enumerate(steps):
        along = 3 * (x * vx + y * vy)
        equilibrium = (
            shares[direction] * density * (1 + along + (along * along - 3 * (vx * vx + vy * vy)) / 2)
        )
        after = ((1 - rate) * arriving[direction] + rate * equilibrium).astype("float32")
        kept = before[direction][inside]
        start[direction][inside] = cupy.where(solid[inside], kept, poisoned(side - 2, side - 2))
        expected[direction][inside] = cupy.where(solid[inside], kept, after)
    return Workload(
        inputs=[rate, solid, before],
        outputs=[Output(start, expected)],
        sizes=[side, side],
        grid=(side // 32, side // 8),
        block=(32, 8),
    )


def cholesky_solve():
    n = 1 << 22
    unknowns = 8
    # A symmetric matrix is positive definite if its diagonal outweighs the rest of each row.
    matrices = uniform(unknowns, unknowns, n, low=-1)
    for row in range(unknowns):
        matrices[row, row] += unknowns + 1.0
        for column in range(row):
            matrices[column, row] = matrices[row, column]
    solutions = uniform(unknowns, n, low=-1)
    products = cupy.zeros((unknowns, n))
    for column in range(unknowns):
        products += double(matrices[:, column]) * double(solutions[column])
    output = Output(poisoned(unknowns, n), solutions)
    return Workload(
        inputs=[matrices, products.astype("float32")], outputs=[output], sizes=[n], grid=n // 256, block=256
    )


def chacha20_stream(key, nonce, n):
    """The key stream for the counters from one to `n`, with a row for each."""
    words = [*struct.unpack("<4I", b"expand 32-byte k"), *key.tolist(), 0, *nonce.tolist()]
    start = cupy.zeros((16, n), dtype="uint32") + cupy.asarray(words, dtype="uint32")[:, None]
    start[12] = cupy.arange(1, n + 1, dtype="float64").astype("uint32")
    state = start.copy()
    for slant in (0, 1) * 10:  # Columns and diagonals take turns.
        for column in range(4):
            a, b, c, d = (state[4 * row + (column + slant * row) % 4] for row in range(4))
            for total, addend, mixed, bits in ((a, b, d, 16), (c, d, b, 12), (a, b, d, 8), (c, d, b, 7)):
                total += addend
                mixed ^= total
                mixed[:] = (mixed << bits) | (mixed >> (32 - bits))
    return (state + start).T.copy()


def chacha20():
    n = 1 << 23
    key = integers(8, low=0, high=2**32 - 1, dtype="uint32")
    nonce = integers(3, low=0, high=2**32 - 1, dtype="uint32")
    # The kernel decrypts, because a word of cipher text could be zero, which counts as not written.
    plain = integers(n, 16, low=1, high=2**32 - 1, dtype="uint32")
    encrypted = plain ^ chacha20_stream(key, nonce, n)
    output = Output(poisoned(n, 16, dtype="uint32"), plain[SAMPLE], part=SAMPLE)
    return Workload(inputs=[key, nonce, encrypted], outputs=[output], sizes=[n], grid=n // 256, block=256)


def likeliest_bits(symbols, delays):
    """Decodes one frame. Each state keeps its whole path, as a number whose highest bit is the newest."""
    branches = []
    for bits in itertools.product((0, 1), repeat=5):  # The newest comes first.
        signs = [(-1) ** sum(bits[delay] for delay in taps) for taps in delays]
        branches.append((bits[1:], bits[:-1], bits[0], *signs))
    rest = (0, 0, 0, 0)
    survivors = {rest: (0, 0)}
    for step, (first, second) in enumerate(symbols):
        before, survivors = survivors, {}
        for source, target, bit, first_sign, second_sign in branches:
            if source in before:
                cost, path = before[source]
                rival = (cost - first_sign * first - second_sign * second, path | bit << step)
                survivors[target] = min(rival, survivors.get(target, rival))
    return [survivors[rest][1] >> step & 1 for step in range(len(symbols))]


def viterbi_decode():
    n = 1 << 18
    steps = 228
    delays = [(0, 3, 4), (0, 1, 3, 4)]
    # A zero is sent as 1 and a one as -1, so a product gives parity. Four zeros lie on each side of the bits.
    signs = cupy.full((4 + steps, n), 1.0)
    signs[4:-4] = 1 - 2 * double(integers(steps - 4, n, low=0, high=1))
    heard = uniform(steps, n, 2, low=-70, high=70, dtype="float64")
    for half, taps in enumerate(delays):
        heard[:, :, half] += 48 * math.prod(signs[4 - delay : 4 - delay + steps] for delay in taps)
    received = heard.astype("int8")
    frames = zip(*received[:, SAMPLE].tolist(), strict=True)
    expected = cupy.asarray([likeliest_bits(frame, delays) for frame in frames], dtype="float64").T
    output = Output(poisoned(steps, n, dtype="uint8"), expected, part=(slice(None), SAMPLE))
    return Workload(inputs=[received], outputs=[output], sizes=[n], grid=n // 256, block=256)


def shallow_water():
    side = 1 << 12
    ratio = 0.05
    gravity = 9.81
    before = uniform(side, side, 3, low=-1)
    before[:, :, 0] += 2.0
    expected = double(before)
    # With the axes swapped, the flow along the rows is treated as that along the columns.
    for cells, result, flow in ((before, expected, 2), (before.swapaxes(0, 1), expected.swapaxes(0, 1), 1)):
        walled = cupy.zeros((side + 2, side, 3))
        walled[1:-1] = double(cells)
        for wall, inside in ((0, 1), (-1, -2)):
            walled[wall] = walled[inside]
            walled[wall, :, flow] *= -1
        depths = walled[:, :, 0]
        velocities = walled[:, :, flow] / depths
        fluxes = walled * velocities[:, :, None]
        fluxes[:, :, flow] += gravity / 2 * depths * depths
        speeds = abs(velocities) + cupy.sqrt(gravity * depths)
        damping = cupy.maximum(speeds[:-1], speeds[1:])[:, :, None] * (walled[1:] - walled[:-1])
        result -= ratio / 2 * (fluxes[2:] - fluxes[:-2] - damping[1:] + damping[:-1])
    return Workload(
        inputs=[ratio, before],
        outputs=[Output(poisoned(side, side, 3), expected)],
        sizes=[side, side],
        grid=(side // 32, side // 8),
        block=(32, 8),
    )


def count_triangles():
    vertex_count = 1 << 17
    most = 64
    # A vertex has an edge to one of each three that follow it, until its degree or the graph runs out.
    drawn = integers(vertex_count, low=8, high=most).tolist()
    degrees = [min(degree, (vertex_count - vertex) // 3) for vertex, degree in enumerate(drawn, 1)]
    starts = list(itertools.accumulate(degrees, initial=1))
    n = starts[-1] - 1
    owners = [vertex for vertex, degree in enumerate(degrees, 1) for _ in range(degree)]
    sources = cupy.asarray(owners, dtype="int32")
    ranks = cupy.arange(1, n + 1, dtype="float64") - cupy.asarray(starts, dtype="float64")[sources - 1]
    targets = (double(sources) + 3 * ranks + double(integers(n, low=1, high=3))).astype("int32")
    ends = targets.tolist()

    def successors(vertex):
        return set(ends[starts[vertex - 1] - 1 : starts[vertex] - 1])

    edges = zip(owners[SAMPLE], ends[SAMPLE], strict=True)
    expected = cupy.asarray([len(successors(low) & successors(high)) for low, high in edges], dtype="int32")
    return Workload(
        inputs=[cupy.asarray(starts, dtype="int32"), sources, targets],
        outputs=[Output(poisoned(n, dtype="int32"), expected, part=SAMPLE)],
        sizes=[n],
        grid=(n + 255) // 256,
        block=256,
    )


WORKLOADS = [
    composite,
    median,
    resample,
    search,
    embedding_bag,
    layer_norm,
    kepler,
    bitonic_sort,
    skin_mesh,
    lattice_boltzmann,
    cholesky_solve,
    chacha20,
    viterbi_decode,
    shallow_water,
    count_triangles,
]
