"""The data, the launch and the right answer for each kernel of the held-out set, under the kernel's name."""

import itertools
import math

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


WORKLOADS = [
    composite,
    median,
    resample,
    search,
    embedding_bag,
    layer_norm,
    kepler,
]
