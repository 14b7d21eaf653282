"""cuSOLVER's dense API. Each check gets a precision and a shape with m > n, and tries the 64-bit form too."""

import numpy
from cuda_ctypes import cublas_api, cusolver_api
from fitting import DATA_TYPES, HAS_GPU, call, expect, given, handle_for, in_out, indices, made_by, room

LOWER = cublas_api.FillMode.LOWER
UPPER = cublas_api.FillMode.UPPER
LEFT = cublas_api.SideMode.LEFT
RIGHT = cublas_api.SideMode.RIGHT
AS_IT_IS = cublas_api.Operation.OP_N
VECTORS = cusolver_api.EigMode.VECTOR
NO_VECTORS = cusolver_api.EigMode.NOVECTOR
BATCH = 3
RIGHT_SIDES = 2


def singular_values(matrix):
    return numpy.linalg.svd(matrix, compute_uv=False)


def check_cholesky(p, m, n):
    matrix, x = p.positive_definite(n), p.random(n, RIGHT_SIDES)
    for form in ("X", p.letter):
        a, b = in_out(matrix), in_out(matrix @ x)
        call(f"Dn{form}potrf", LOWER, n, a)
        call(f"Dn{form}potrs", LOWER, n, RIGHT_SIDES, a.as_input(), b)
        expect(b, x)
    call(f"Dn{p.letter}potri", LOWER, n, a)
    expect(numpy.tril(a.get()), numpy.tril(numpy.linalg.inv(matrix)))

    triangle = numpy.triu(matrix)
    a = in_out(triangle)
    call("DnXtrtri", UPPER, cublas_api.DiagType.NON_UNIT, n, a)
    expect(a, numpy.linalg.inv(triangle))
    a = in_out(triangle)
    call(f"Dn{p.letter}lauum", UPPER, n, a)
    expect(numpy.triu(a.get()), numpy.triu(triangle @ triangle.conj().T))


def check_batched_cholesky(p, m, n):
    matrix, x = p.positive_definite(n), p.random(n)
    factors = [in_out(matrix) for _ in range(BATCH)]
    sides = [in_out(matrix @ x) for _ in range(BATCH)]
    a, b = (given(numpy.array([each.address for each in arrays], "i8")) for arrays in (factors, sides))
    call(f"Dn{p.letter}potrfBatched", LOWER, n, a, room("i4", BATCH), BATCH, lda=factors[0].leading)
    call(f"Dn{p.letter}potrsBatched", LOWER, n, 1, a, b, BATCH, lda=factors[0].leading, ldb=n)
    expect(sides[-1], x)


def check_lu(p, m, n):
    matrix, x = p.positive_definite(n)[::-1], p.random(n, RIGHT_SIDES)
    for form, pivot in (("X", "i8"), (p.letter, "i4")):
        call(f"Dn{form}getrf", m, n, in_out(p.random(m, n)), room(pivot, n))
        call(f"Dn{form}getrf", n, m, in_out(p.random(n, m)), room(pivot, n))
        a, pivots, b = in_out(matrix), room(pivot, n), in_out(matrix @ x)
        call(f"Dn{form}getrf", n, n, a, pivots)
        call(f"Dn{form}getrs", AS_IT_IS, n, RIGHT_SIDES, a.as_input(), pivots.as_input(), b)
        expect(b, x)

    rows = p.random(3, n)
    a = in_out(rows)
    call(f"Dn{p.letter}laswp", n, a, 2, 3, indices([1, 1, 3]), 1)
    expect(a, rows[[1, 0, 2]])


def check_bunch_kaufman(p, m, n):
    matrix, x = p.positive_definite(n).real.astype(p.type), p.random(n, RIGHT_SIDES)
    a, pivots, b = in_out(matrix), room("i4", n), in_out(matrix @ x)
    call(f"Dn{p.letter}sytrf", LOWER, n, a, pivots)
    call("DnXsytrs", LOWER, n, RIGHT_SIDES, a.as_input(), given(pivots.get().astype("i8")), b)
    expect(b, x)
    if not HAS_GPU:  # That of CUDA 13.0 succeeds, and writes neither the inverse nor `info`.
        call(f"Dn{p.letter}sytri", LOWER, n, a, pivots.as_input())


def check_qr(p, m, n):
    matrix = p.random(m, n)
    for form in ("X", p.letter):
        call(f"Dn{form}geqrf", n, m, in_out(matrix.T), room(p.type, n))
        a, tau = in_out(matrix), room(p.type, n)
        call(f"Dn{form}geqrf", m, n, a, tau)
    factor, r, tau = a.as_input(), numpy.triu(a.get()), tau.as_input()

    c = in_out(r)
    call("Dn" + p.name("ormqr", "unmqr"), LEFT, AS_IT_IS, m, n, n, factor, tau, c)
    expect(c, matrix)
    first_rows = in_out(numpy.eye(2, m, dtype=p.type))
    call("Dn" + p.name("ormqr", "unmqr"), RIGHT, AS_IT_IS, 2, m, n, factor, tau, first_rows)
    expect(first_rows.get() @ r, matrix[:2])

    t = room(p.type, n, n)
    forward = cusolver_api.DirectMode.CUBLAS_DIRECT_FORWARD
    by_columns = cusolver_api.StorevMode.CUBLAS_STOREV_COLUMNWISE
    call("DnXlarft", forward, by_columns, m, n, factor, tau, t)
    expect(t.get().diagonal(), tau.get())
    call("Dn" + p.name("orgqr", "ungqr"), m, n, n, a, tau)
    expect(a.get() @ r[:n], matrix)


def check_iterative_refinement(p, m, n):
    square, tall, x = p.positive_definite(n), p.random(m, n), p.random(n, RIGHT_SIDES)
    precisions = p.letter + ("C" if p.is_complex else "S")
    found = room(p.type, n, RIGHT_SIDES)
    call(f"Dn{precisions}gesv", n, RIGHT_SIDES, in_out(square), room("i4", n), given(square @ x), found)
    expect(found, x)
    found = room(p.type, n, RIGHT_SIDES)
    call(f"Dn{precisions}gels", m, n, RIGHT_SIDES, in_out(tall), given(tall @ x), found)
    expect(found, x)

    settings, infos = cusolver_api.dn_irs_params_create(), cusolver_api.dn_irs_infos_create()
    main = cusolver_api.PrecType[p.data_type.name]
    lowest = cusolver_api.PrecType.C_32_F if p.is_complex else cusolver_api.PrecType.R_32_F
    cusolver_api.dn_irs_params_set_solver_precisions(settings, main, lowest)
    cusolver_api.dn_irs_params_set_refinement_solver(settings, cusolver_api.IRSRefinement.REFINE_CLASSICAL)
    found = room(p.type, n, RIGHT_SIDES)
    call("DnIRSXgesv", settings, infos, n, RIGHT_SIDES, in_out(square), given(square @ x), found)
    expect(found, x)
    found = room(p.type, n, RIGHT_SIDES)
    call("DnIRSXgels", settings, infos, m, n, RIGHT_SIDES, in_out(tall), given(tall @ x), found)
    expect(found, x)


def check_tridiagonal_form(p, m, n):
    matrix = p.positive_definite(n)
    for triangle in (LOWER, UPPER):
        a, d, e, tau = in_out(matrix), room(p.real, n), room(p.real, n - 1), room(p.type, n - 1)
        call("Dn" + p.name("sytrd", "hetrd"), triangle, n, a, d, e, tau)
        reduced = numpy.diag(d.get()) + numpy.diag(e.get(), 1) + numpy.diag(e.get(), -1)
        columns, rows = in_out(numpy.eye(n, 2, dtype=p.type)), in_out(numpy.eye(2, n, dtype=p.type))
        reflectors = a.as_input(), tau.as_input()
        call("Dn" + p.name("ormtr", "unmtr"), LEFT, triangle, AS_IT_IS, n, 2, *reflectors, columns)
        call("Dn" + p.name("ormtr", "unmtr"), RIGHT, triangle, AS_IT_IS, 2, n, *reflectors, rows)
        a = in_out(a.get(), pads_last=True)
        call("Dn" + p.name("orgtr", "ungtr"), triangle, n, a, tau.as_input())
        q = a.get()
        expect(q @ reduced @ q.conj().T, matrix)
        expect(columns, q[:, :2])
        expect(rows, q[:2])


def check_eigenvalues(p, m, n):
    matrix, twice = p.positive_definite(n), 2 * numpy.eye(n, dtype=p.type)
    wanted = numpy.linalg.eigvalsh(matrix)
    jacobi = {"params": made_by(cusolver_api.dn_create_syevj_info)}
    for name, named in (("Xsyevd", {}), (p.name("syevd", "heevd"), {}), (p.name("syevj", "heevj"), jacobi)):
        w = room(p.real, n)
        call("Dn" + name, VECTORS, LOWER, n, in_out(matrix), w, **named)
        expect(w, wanted)
    first_kind = cusolver_api.EigType.TYPE_1
    for name, named in ((p.name("sygvd", "hegvd"), {}), (p.name("sygvj", "hegvj"), jacobi)):
        w = room(p.real, n)
        call("Dn" + name, first_kind, VECTORS, LOWER, n, in_out(matrix), in_out(twice), w, **named)
        expect(w, wanted / 2)

    first_two = (VECTORS, cusolver_api.EigRange.I, LOWER, n)
    w = room(p.real, n)
    expect(call("Dn" + p.name("syevdx", "heevdx"), *first_two, in_out(matrix), 0, 0, 1, 2, w), 2)
    expect(w.get()[:2], wanted[:2])
    both = in_out(matrix), in_out(twice)
    expect(call("Dn" + p.name("sygvdx", "hegvdx"), first_kind, *first_two, *both, 0, 0, 1, 2, w), 2)
    expect(w.get()[:2], wanted[:2] / 2)
    limits = [given(numpy.array([limit], p.real), on_host=True) for limit in (0, wanted[2:4].mean())]
    expect(call("DnXsyevdx", VECTORS, cusolver_api.EigRange.V, LOWER, n, in_out(matrix), *limits, 0, 0, w), 3)


def check_batched_eigenvalues(p, m, n):
    matrices = numpy.array([p.positive_definite(n) for _ in range(BATCH)])
    jacobi = {"params": made_by(cusolver_api.dn_create_syevj_info)}
    for name, named in (("XsyevBatched", {}), (p.name("syevjBatched", "heevjBatched"), jacobi)):
        w = room(p.real, BATCH * n)
        call("Dn" + name, VECTORS, LOWER, n, in_out(matrices), w, BATCH, info=room("i4", BATCH), **named)
        expect(w, numpy.linalg.eigvalsh(matrices).ravel())


def check_general_eigenvalues(p, m, n):
    matrix = p.random(n, n)
    w = room(p.type, n if p.is_complex else 2 * n)
    unused = {"data_type_vl": DATA_TYPES[p.type.name], "vl": None, "ldvl": 1}
    call("DnXgeev", NO_VECTORS, VECTORS, n, in_out(matrix), w, room(p.type, n, n), **unused)
    expect(w.get()[:n].sum(), matrix.trace())


def check_bidiagonal_form(p, m, n):
    matrix = p.random(m, n)
    a, d, e, tauq, taup = (
        in_out(matrix),
        room(p.real, n),
        room(p.real, n - 1),
        room(p.type, n),
        room(p.type, n),
    )
    call(f"Dn{p.letter}gebrd", m, n, a, d, e, tauq, taup)
    right = in_out(a.get()[:n])
    call("Dn" + p.name("orgbr", "ungbr"), RIGHT, n, n, m, right, taup.as_input())
    call("Dn" + p.name("orgbr", "ungbr"), LEFT, m, n, n, a, tauq.as_input())
    expect(a.get() @ (numpy.diag(d.get()) + numpy.diag(e.get(), 1)) @ right.get(), matrix)


def check_singular_values(p, m, n):
    matrix = p.random(m, n)
    for form in ("X", p.letter):
        for job, width in (("A", m), ("S", n)):
            s, u, vt = room(p.real, n), room(p.type, m, width), room(p.type, n, n)
            call(
                f"Dn{form}gesvd",
                ord(job),
                ord(job),
                m,
                n,
                in_out(matrix),
                s,
                u,
                vt,
                rwork=room(p.real, n - 1),
            )
            expect(u.get()[:, :n] * s.get() @ vt.get(), matrix)
        nothing = room(p.type, 0)
        no_vectors = {"ldu": m, "ldvt": n, "rwork": None}
        call(f"Dn{form}gesvd", ord("N"), ord("N"), m, n, in_out(matrix), s, nothing, nothing, **no_vectors)
        expect(s, singular_values(matrix))


def check_singular_values_by_iteration(p, m, n):
    jacobi = {"params": made_by(cusolver_api.dn_create_gesvdj_info)}
    for name, named in (("Xgesvdp", {}), (f"{p.letter}gesvdj", jacobi)):
        for height, width, is_economical in ((m, n, 0), (m, n, 1), (n, m, 0), (n, m, 1)):
            matrix, s = p.random(height, width), room(p.real, n)
            u, v = (room(p.type, size, n if is_economical else size) for size in (height, width))
            call("Dn" + name, VECTORS, is_economical, height, width, in_out(matrix), s, u, v, **named)
            expect(u.get()[:, :n] * s.get() @ v.get()[:, :n].conj().T, matrix)
        call("Dn" + name, NO_VECTORS, 1, n, m, in_out(matrix), s, u, v, **named)


def check_batched_singular_values(p, m, n):
    m, n = min(m, 32), min(n, 20)
    matrices = p.random(BATCH, m, n)
    named = {"params": made_by(cusolver_api.dn_create_gesvdj_info), "info": room("i4", BATCH)}
    for job in (VECTORS, NO_VECTORS):
        s, u, v = room(p.real, BATCH * n), room(p.type, BATCH, m, m), room(p.type, BATCH, n, n)
        call(f"Dn{p.letter}gesvdjBatched", job, m, n, in_out(matrices), s, u, v, BATCH, **named)
        expect(s, singular_values(matrices).ravel())


def check_approximate_singular_values(p, m, n):
    rank = 2
    matrices = p.random(BATCH, m, rank) @ p.random(BATCH, rank, n)
    wanted = singular_values(matrices)[:, :rank]
    length = n if p.is_complex else rank
    a, s = given(matrices), room(p.real, length, BATCH, padding=n + rank - length)
    u, v = room(p.type, BATCH, m, rank), room(p.type, BATCH, n, rank)
    arrays = (a, a.stride, s, s.leading, u, u.stride, v, v.stride, room("f8", BATCH, on_host=True))
    call(f"Dn{p.letter}gesvdaStridedBatched", VECTORS, rank, m, n, *arrays, BATCH, d_info=room("i4", BATCH))
    expect(s.get()[:rank], wanted.T)


def check_randomized_singular_values(p, m, n):
    rank = 2
    matrix = p.random(m, rank) @ p.random(rank, n)
    s, u, v = room(p.real, rank), room(p.type, m, rank), room(p.type, n, rank)
    call("DnXgesvdr", ord("S"), ord("S"), m, n, rank, 2, 2, in_out(matrix), s, u, v)
    expect(u.get() * s.get() @ v.get().conj().T, matrix)


def refusal_of(function, *arguments):
    try:
        function(handle_for("DnXgeqrf"), *arguments)
    except ValueError as error:
        return str(error)
    return "nothing"


def check_too_little_workspace_is_refused(p, m, n):
    """cuSOLVER would not look at `lwork`."""
    letter = p.letter.lower()
    a = in_out(p.random(m, n))
    matrix = (a.as_argument(), a.leading)
    tau, work, info = (each.as_argument() for each in (room(p.type, n), room(p.type, 1), room("i4", 1)))
    refusal = refusal_of(getattr(cusolver_api, f"dn_{letter}geqrf"), m, n, *matrix, tau, work, 1, info)
    assert refusal.startswith("workspace holds"), refusal

    gels = getattr(cusolver_api, f"dn_{letter}_{letter}gels")
    refusal = refusal_of(gels, m, n, 1, *matrix, *matrix, tau, n, work, 1, info)
    assert refusal.startswith("d_workspace holds"), refusal
