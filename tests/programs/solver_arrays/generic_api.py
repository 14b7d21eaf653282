"""cuSPARSE's generic API."""

import gc
import weakref

import numpy
from cuda_ctypes import cusparse_api
from fitting import HAS_GPU, call, csr_of, expect, given, given_csr, handle_for, in_out, indices, room
from legacy_api import AS_IT_IS, BATCH, ZERO, bsr_of, buffer_from, expect_parts

INT32 = cusparse_api.IndexType.INDEX_32_I
INT64 = cusparse_api.IndexType.INDEX_64_I
BY_COLUMNS = cusparse_api.Order.COL
DEFAULT = 0  # Of each kind of algorithm.
FAR = 10_000  # A stride that is more than any matrix here.


def scalar(p, number):
    return given(numpy.array([number], p.type), on_host=True)


def vector(p, values):
    return call("CreateDnVec" if values.is_written else "CreateConstDnVec", values.count, values, p.data_type)


def dense(p, m, n, values, order=BY_COLUMNS):
    return call(
        "CreateDnMat" if values.is_written else "CreateConstDnMat",
        m,
        n,
        values,
        p.data_type,
        order,
        ld=values.leading,
    )


def csr(p, m, n, parts):
    values, pointers, columns = parts
    name = "CreateCsr" if values.is_written else "CreateConstCsr"
    return call(name, m, n, values.count, pointers, columns, values, INT32, INT32, ZERO, p.data_type)


def in_each_format(p, matrix):
    shape = (*matrix.shape, numpy.count_nonzero(matrix))
    values, pointers, columns = given_csr(matrix)
    yield csr(p, *matrix.shape, (values, pointers, columns))
    yield call(
        "CreateConstCoo", *shape, indices(matrix.nonzero()[0]), columns, values, INT32, ZERO, p.data_type
    )
    values, pointers, rows = csr_of(matrix.T)
    parts = map(given, (pointers.astype("i8"), rows.astype("i8"), values))
    yield call("CreateConstCsc", *shape, *parts, INT64, INT64, ZERO, p.data_type)


def expect_product(p, descriptor, matrix):
    x, y = p.random(len(matrix.T)), in_out(numpy.zeros(len(matrix), p.type))
    product = (
        AS_IT_IS,
        scalar(p, 2),
        descriptor,
        vector(p, given(x)),
        scalar(p, 0),
        vector(p, y),
        p.data_type,
        DEFAULT,
    )
    buffer = buffer_from("SpMV_bufferSize", *product)
    call("SpMV_preprocess", *product, buffer)
    for _ in range(2):
        call("SpMV", *product, buffer)
        expect(y, 2 * matrix @ x)


def check_matrix_times_vector(p, m, n):
    matrix = p.sparse(m, n)
    for descriptor in in_each_format(p, matrix):
        expect_product(p, descriptor, matrix)


def check_blocks_and_slices(p, m, n):
    matrix = p.sparse(2 * m, 2 * n)
    values, pointers, columns = map(given, bsr_of(matrix))
    settings = (INT32, INT32, ZERO, p.data_type)
    by_rows = cusparse_api.Order.ROW
    call("CreateConstBsr", m, n, columns.count, 2, 2, pointers, columns, values, *settings, by_rows)

    # Three rows make two slices of two, with one entry in each row.
    values = p.random(4)
    parts = (indices([0, 2, 4]), indices([0, 1, 2, -1]), given(values))
    expect_product(p, call("CreateConstSlicedEll", 3, 3, 3, 4, 2, *parts, *settings), numpy.diag(values[:3]))
    call(
        "CreateConstBlockedEll",
        6,
        8,
        2,
        4,
        indices([0, 1] * 3),
        given(p.random(6 * 4)),
        INT32,
        ZERO,
        p.data_type,
    )


def check_matrix_times_matrices(p, m, n):
    matrix, x = p.sparse(m, n), p.random(BATCH, n, 4)
    a = csr(p, m, n, given_csr(matrix))
    cusparse_api.csr_set_strided_batch(a, BATCH, 0, 0)
    for order, stored in (
        (BY_COLUMNS, numpy.asarray),
        (cusparse_api.Order.ROW, lambda each: each.swapaxes(-1, -2)),
    ):
        descriptors, arrays = [], [in_out(stored(each)) for each in (x, numpy.zeros_like(matrix @ x))]
        for height, values in zip((n, m), arrays, strict=True):
            descriptor = dense(p, height, 4, in_out(values.get()[0]), order)
            cusparse_api.dn_mat_set_strided_batch(descriptor, BATCH, values.stride)
            cusparse_api.dn_mat_set_values(descriptor, values.as_argument())
            descriptors.append(descriptor)
        b, c = descriptors
        product = (AS_IT_IS, AS_IT_IS, scalar(p, 1), a, b, scalar(p, 0), c, p.data_type, DEFAULT)
        buffer = buffer_from("SpMM_bufferSize", *product)
        call("SpMM_preprocess", *product, buffer)
        call("SpMM", *product, buffer)
        expect(arrays[1], stored(matrix @ x))


def expect_refusal(p, words, a, b, c):
    one = p.type.type(1)
    try:
        cusparse_api.sp_mm(
            handle_for("SpMM"), AS_IT_IS, AS_IT_IS, one, a, b, one, c, p.data_type, DEFAULT, None
        )
        refusal = "nothing"
    except (TypeError, ValueError) as error:
        refusal = str(error)
    assert words in refusal, refusal


def check_batches_beyond_their_arrays(p, m, n):
    matrix, values = p.sparse(m, n), room(p.type, m, 4)
    a, b, c = csr(p, m, n, given_csr(matrix)), dense(p, n, 4, given(p.random(n, 4))), dense(p, m, 4, values)
    size = p.type.itemsize
    cusparse_api.dn_mat_set_strided_batch(c, 3, FAR)
    expect_refusal(p, f"values of mat_c holds {values.count * size} bytes", a, b, c)
    expect_refusal(p, f"fewer than the {(2 * FAR + values.count) * size} asked", a, b, c)
    call("DnMatSetValues", c, values)
    cusparse_api.dn_mat_set_strided_batch(c, 1, FAR)
    expect_refusal(p, "values of mat_c is written to", a, b, dense(p, m, 4, values.as_input()))

    cusparse_api.csr_set_strided_batch(a, 3, FAR, 0)
    expect_refusal(p, f"fewer than the {(2 * FAR + m + 1) * 4} asked", a, b, c)
    entries = numpy.count_nonzero(matrix)
    _, coo, _ = in_each_format(p, matrix)
    cusparse_api.coo_set_strided_batch(coo, 2, FAR)
    expect_refusal(p, f"fewer than the {(FAR + entries) * 4} asked", coo, b, c)

    blocks, pointers, columns = map(given, bsr_of(p.sparse(2 * m, 2 * n)))
    settings = (INT32, INT32, ZERO, p.data_type, cusparse_api.Order.ROW)
    bsr = call("CreateConstBsr", m, n, columns.count, 2, 2, pointers, columns, blocks, *settings)
    for count in (2, 3):
        cusparse_api.bsr_set_strided_batch(bsr, count, 0, 0, FAR)
        expect_refusal(p, f"the {((count - 1) * FAR + blocks.count) * size} asked", bsr, b, c)


def check_preprocessing_keeps_its_buffer(p, m, n):
    a = csr(p, m, n, given_csr(p.sparse(m, n)))
    x, y = vector(p, given(p.random(n))), vector(p, room(p.type, m))
    product = (AS_IT_IS, scalar(p, 1), a, x, scalar(p, 0), y, p.data_type, DEFAULT)
    buffer = buffer_from("SpMV_bufferSize", *product).as_argument()
    call("SpMV_preprocess", *product, buffer)
    is_alive = weakref.ref(buffer)
    del buffer
    assert is_alive() is not None
    cusparse_api.destroy_sp_mat(a)
    assert is_alive() is None


def check_sampled_product(p, m, n):
    pattern, left, right = p.sparse(m, n), p.random(m, 3), p.random(3, n)
    parts = [in_out(part) for part in csr_of(pattern)]
    factors = dense(p, m, 3, given(left)), dense(p, 3, n, given(right))
    product = (
        AS_IT_IS,
        AS_IT_IS,
        scalar(p, 1),
        *factors,
        scalar(p, 0),
        csr(p, m, n, parts),
        p.data_type,
        DEFAULT,
    )
    buffer = buffer_from("SDDMM_bufferSize", *product)
    call("SDDMM_preprocess", *product, buffer)
    call("SDDMM", *product, buffer)
    expect(parts[0], (left @ right)[pattern != 0])


def check_vectors(p, m, n):
    start, values, places = p.random(m), p.random(2), in_out(numpy.array([1, 4], "i4"))
    x = call("CreateSpVec", m, 2, places, room(p.type, 2), INT32, ZERO, p.data_type)
    call("SpVecSetValues", x, in_out(values))
    y, found = vector(p, room(p.type, m)), in_out(start)
    call("DnVecSetValues", y, found)

    result = room(p.type, 1, on_host=True)
    product = (AS_IT_IS, x, y, result, p.data_type)
    call("SpVV", *product, buffer_from("SpVV_bufferSize", *product))
    expect(result, values @ start[[1, 4]])
    call("Axpby", scalar(p, 2), x, scalar(p, 0), y)
    expect(found.get()[[1, 4]], 2 * values)
    call("Rot", scalar(p, 0), scalar(p, 1), x, y)
    expect(found.get()[[1, 4]], -values)


def check_new_pointers(p, m, n):
    matrix = p.sparse(m, n)
    shape = (m, n, numpy.count_nonzero(matrix))
    values, pointers, rows = map(in_out, csr_of(matrix.T))
    descriptor = call("CreateCsc", *shape, pointers, rows, values, INT32, INT32, ZERO, p.data_type)
    call("CscSetPointers", descriptor, pointers, rows, values)
    call("SpMatSetValues", descriptor, in_out(2 * values.get()))
    expect_product(p, descriptor, 2 * matrix)

    parts = [in_out(part) for part in (*matrix.nonzero(), csr_of(matrix)[0])]
    descriptor = call("CreateCoo", *shape, *parts, INT64, ZERO, p.data_type)
    call("CooSetPointers", descriptor, *parts)
    call("SpMatSetValues", descriptor, parts[2])
    expect_product(p, descriptor, matrix)


def check_new_values_of_blocks_and_slices(p, m, n):
    """cuSPARSE counts the entries of these formats in other ways than their values."""
    blocks, pointers, columns = map(in_out, bsr_of(p.sparse(2 * m, 2 * n)))
    settings = (INT32, INT32, ZERO, p.data_type)
    by_rows = cusparse_api.Order.ROW
    bsr = call("CreateBsr", m, n, columns.count, 2, 2, pointers, columns, blocks, *settings, by_rows)
    call("SpMatSetValues", bsr, blocks)
    cusparse_api.bsr_set_strided_batch(bsr, 1, 0, 0, 0)
    call("SpMatSetValues", bsr, blocks)

    offsets, columns = (in_out(numpy.array(part, "i4")) for part in ([0, 2, 4], [0, 1, 2, -1]))
    sliced = call("CreateSlicedEll", 3, 3, 3, 4, 2, offsets, columns, room(p.type, 4), *settings)
    call("SpMatSetValues", sliced, room(p.type, 4))

    columns = in_out(numpy.array([0, 1] * 3, "i4"))
    blocked = call("CreateBlockedEll", 6, 8, 2, 4, columns, room(p.type, 24), INT32, ZERO, p.data_type)
    call("SpMatSetValues", blocked, room(p.type, 24))


def empty_csr(p, m, n):
    """A descriptor, and its row pointers."""
    pointers = room("i4", m + 1)
    return call("CreateCsr", m, n, 0, pointers, None, None, INT32, INT32, ZERO, p.data_type), pointers


def give_room(descriptor, pointers, wanted):
    """Once an operation has counted the entries, which a stand-in does not."""
    values, columns = (room(part.dtype, len(part), is_sized=HAS_GPU) for part in wanted[::2])
    call("CsrSetPointers", descriptor, pointers, columns, values)
    return values, pointers, columns


def check_to_and_from_dense(p, m, n):
    matrix = p.sparse(m, n)
    descriptor, pointers = empty_csr(p, m, n)
    conversion = (dense(p, m, n, given(matrix)), descriptor, DEFAULT)
    buffer = buffer_from("DenseToSparse_bufferSize", *conversion)
    call("DenseToSparse_analysis", *conversion, buffer)
    parts = give_room(descriptor, pointers, csr_of(matrix))
    call("DenseToSparse_convert", *conversion, buffer)
    expect(parts[1], csr_of(matrix)[1])  # The entries of a row may be in any order.

    found = room(p.type, m, n)
    conversion = (descriptor, dense(p, m, n, found), DEFAULT)
    call("SparseToDense", *conversion, buffer_from("SparseToDense_bufferSize", *conversion))
    expect(found, matrix)


def check_an_output_that_has_outgrown_its_arrays(p, m, n):
    """A stand-in counts no entries."""
    if not HAS_GPU:
        return
    arrays = room("i4", m + 1), room("i4", 2), room(p.type, 2)
    descriptor = call("CreateCsr", m, n, 2, *arrays, INT32, INT32, ZERO, p.data_type)
    conversion = (dense(p, m, n, given(p.sparse(m, n))), descriptor, DEFAULT)
    buffer = buffer_from("DenseToSparse_bufferSize", *conversion)
    call("DenseToSparse_analysis", *conversion, buffer)
    with numpy.testing.assert_raises_regex(ValueError, "the array for columns of mat_b holds 8 bytes"):
        cusparse_api.dense_to_sparse_convert(handle_for("DenseToSparse"), *conversion, buffer.as_argument())


def check_sparse_product(p, m, n):
    left, right = p.sparse(m, n), p.sparse(n, n)
    c, pointers = empty_csr(p, m, n)
    factors = csr(p, m, n, given_csr(left)), csr(p, n, n, given_csr(right))
    steps = cusparse_api.sp_gemm_create_descr()
    product = (AS_IT_IS, AS_IT_IS, scalar(p, 1), *factors, scalar(p, 0), c, p.data_type, DEFAULT, steps)
    for step in ("SpGEMM_workEstimation", "SpGEMM_compute"):
        size = call(step, *product, 0, None)
        call(step, *product, size, room("u1", size))
    parts = give_room(c, pointers, csr_of(left @ right))
    call("SpGEMM_copy", *product)
    expect_parts(parts, csr_of(left @ right))


def check_triangular_solvers(p, m, n):
    matrix, x = numpy.tril(p.sparse(n, n)), p.random(n, 2)
    parts = [in_out(part) for part in csr_of(matrix)]
    a = csr(p, n, n, parts)
    lower = given(numpy.array([cusparse_api.FillMode.LOWER], "i4").view("u1"), on_host=True)
    call("SpMatSetAttribute", a, cusparse_api.SpMatAttribute.SPMAT_FILL_MODE, lower, 4)

    found, columns = room(p.type, n), room(p.type, n, 2)
    for_vector = (AS_IT_IS, scalar(p, 1), a, vector(p, given(matrix @ x[:, 0])), vector(p, found))
    for_matrix = (
        AS_IT_IS,
        AS_IT_IS,
        scalar(p, 1),
        a,
        dense(p, n, 2, given(matrix @ x)),
        dense(p, n, 2, columns),
    )
    for name, operands, result, wanted in (
        ("SpSV", for_vector, found, x[:, 0]),
        ("SpSM", for_matrix, columns, x),
    ):
        steps = call(f"{name}_createDescr")
        problem = (*operands, p.data_type, DEFAULT, steps)
        call(f"{name}_analysis", *problem, buffer_from(f"{name}_bufferSize", *problem))
        call(f"{name}_solve", *problem)
        expect(result, wanted)
        whole, diagonal = cusparse_api.SpSVUpdate
        call(f"{name}_updateMatrix", steps, given(csr_of(matrix)[0]), whole)
        call(f"{name}_updateMatrix", steps, given(matrix.diagonal()), diagonal)


def check_arrays_of_other_libraries(p, m, n):
    """Only the descriptors refer to the inputs. The scalars are on the device."""
    if not HAS_GPU or p.letter != "D":
        return
    import cupy
    import torch
    from cuda_ctypes import cusparse

    matrix, x = p.sparse(m, n), p.random(n, 4)
    values, pointers, columns = csr_of(matrix)
    tensors = (torch.tensor(part, device="cuda") for part in (pointers, columns, values))
    a = cusparse_api.create_const_csr(m, n, len(values), *tensors, INT32, INT32, ZERO, p.data_type)
    b = cusparse_api.create_const_dn_mat(n, 4, n, cupy.asfortranarray(cupy.array(x)), p.data_type, BY_COLUMNS)
    found = cupy.zeros((m, 4), order="F")
    c = cusparse_api.create_dn_mat(m, 4, m, found, p.data_type, BY_COLUMNS)
    gc.collect()
    reusing_freed_memory = [torch.zeros(len(values), device="cuda") for _ in range(9)]

    handle = handle_for("SpMM")
    cusparse.cusparseSetPointerMode(handle, cusparse_api.PointerMode.DEVICE)
    product = (handle, AS_IT_IS, AS_IT_IS, cupy.ones(()), a, b, cupy.zeros(()), c, p.data_type, DEFAULT)
    try:
        cusparse_api.sp_mm(*product, cupy.empty(cusparse_api.sp_mm_buffer_size(*product), "u1"))
    finally:
        cusparse.cusparseSetPointerMode(handle, cusparse_api.PointerMode.HOST)
    expect(found.get(), matrix @ x)
    del reusing_freed_memory
