"""Types, order, writing and places in cuBLAS, the plans of cuFFT, and cuRAND. Only cuRAND is the real library."""

import ctypes
import weakref
from functools import partial

import numpy
import pytest
from cuda_ctypes import cublas as thin_cublas
from cuda_ctypes import cublas_api as cublas
from cuda_ctypes import cufft as thin_cufft
from cuda_ctypes import cufft_api as cufft
from cuda_ctypes import curand_api as curand
from cuda_ctypes import runtime_api as runtime

ADDRESS = 0x7000
SINGLE = runtime.DataType.R_32_F


class OnDevice:
    """16 bytes."""

    def __init__(self):
        self.__cuda_array_interface__ = {"shape": (16,), "typestr": "|u1", "data": (ADDRESS, False)}

    def __dlpack_device__(self):
        return (2, 0)


def needs(call, size):
    call(bytearray(size))
    with pytest.raises(ValueError, match=f"fewer than the {size} asked for"):
        call(bytearray(size - 1))


def check_elements():
    with pytest.raises(TypeError, match="x has elements of float64, but the function takes float32"):
        cublas.sasum(None, 2, numpy.zeros(2), 1)
    with pytest.raises(TypeError, match="x has elements of float64, but the function takes float32"):
        cublas.iamax_ex(None, 2, numpy.zeros(2), SINGLE, 1)
    with pytest.raises(TypeError, match="a has elements of float32, but the function takes uint64"):
        cublas.sgetrf_batched(None, 2, numpy.zeros(4, "f4"), 2, None, ADDRESS, 1)


def check_factors():
    """Their type is that of the computation, whatever the matrices hold."""
    half = runtime.DataType.R_16_F

    def gemm(alpha, compute_type):
        matrix = (ADDRESS, half, 1)
        cublas.gemm_ex(None, 0, 0, 1, 1, 1, alpha, *matrix, *matrix, alpha, *matrix, compute_type, -1)

    gemm(numpy.float16(1), cublas.ComputeType.COMPUTE_16_F)
    gemm(numpy.int32(1), cublas.ComputeType.COMPUTE_32_I)
    gemm(ctypes.c_float(1), cublas.ComputeType.COMPUTE_32_F_FAST_TF32)
    with pytest.raises(TypeError, match="alpha has elements of float16, but the function takes float32"):
        gemm(numpy.float16(1), cublas.ComputeType.COMPUTE_32_F)
    for number in (0, 1):
        with pytest.raises(ValueError, match=f"alpha is {number}, which is no address"):
            gemm(number, cublas.ComputeType.COMPUTE_32_F)


def check_pointer_modes():
    scale = partial(cublas.scal_ex, None, 1, OnDevice(), SINGLE, ADDRESS, SINGLE, 1, SINGLE)
    thin_cublas.cublasSetPointerMode(None, thin_cublas.CUBLAS_POINTER_MODE_DEVICE)
    scale()
    thin_cublas.cublasSetPointerMode(None, thin_cublas.CUBLAS_POINTER_MODE_HOST)
    with pytest.raises(TypeError, match="alpha is used by the host"):
        scale()
    with pytest.raises(TypeError, match="info is used by the host"):
        cublas.sgeqrf_batched(None, 1, 1, ADDRESS, 1, ADDRESS, OnDevice(), 1)


def check_order_and_writing():
    for order in "CF":
        matrix = numpy.zeros((2, 3), "f4", order=order)
        cublas.set_matrix(2, 3, 4, matrix, 2, ADDRESS, 2)
        cublas.sgemm(None, 0, 0, 2, 3, 1, 1, matrix, 2, matrix, 1, 0, matrix, 2)
        cublas.sscal(None, 6, 2, matrix, 1)
    with pytest.raises(TypeError, match="y is written to"):
        cublas.get_vector(1, 4, ADDRESS, 1, bytes(4), 1)


def check_math_modes():
    math = cublas.Math
    mode = math.FP32_EMULATED_BF16_X9_MATH | math.FP64_EMULATED_FIXEDPOINT_MATH
    cublas.set_math_mode(None, mode | math.DISALLOW_REDUCED_PRECISION_REDUCTION)
    assert cublas.get_math_mode(None) == 4 + 8 + 16
    assert cublas.get_math_mode(None) & math.DISALLOW_REDUCED_PRECISION_REDUCTION


def check_kept_until(end, give, make=lambda: numpy.zeros(1000, "u1")):
    memory = make()
    is_alive = weakref.ref(memory)
    give(memory)
    del memory
    assert is_alive() is not None
    end()
    assert is_alive() is None


def check_work_areas_are_kept():
    handle, plan = 0x8000, cufft.create()
    set_workspace = partial(cublas.set_workspace, handle, workspace_size_in_bytes=0)
    check_kept_until(lambda: set_workspace(None), set_workspace)
    check_kept_until(lambda: cublas.destroy(handle), set_workspace)
    check_kept_until(lambda: cufft.destroy(plan), partial(cufft.set_work_area, plan))


class ForeignStream:
    def __cuda_stream__(self):
        return 0, ADDRESS


def check_streams_are_kept():
    generator = curand.create_generator_host(curand.RngType.PSEUDO_DEFAULT)
    for set_stream, destroy, handle in [
        (cublas.set_stream, cublas.destroy, 0x8000),
        (cufft.set_stream, cufft.destroy, cufft.create()),
        (curand.set_stream, curand.destroy_generator, generator),
    ]:
        for end in (partial(set_stream, handle, None), partial(destroy, handle)):
            check_kept_until(end, partial(set_stream, handle), make=ForeignStream)


def check_negative_strides():
    def gemm(c, count):
        cublas.sgemm_strided_batched(None, 0, 0, 2, 2, 2, 1, ADDRESS, 2, 0, ADDRESS, 2, 0, 0, c, 2, -4, count)

    plan = cufft.plan_many([4], [4], 1, 4, [4], 1, -4, cufft.Type.C2C, 3)
    for call in (partial(gemm, count=3), partial(cufft.exec_c2c, plan, ADDRESS, direction=1)):
        call(ADDRESS)
        call(ctypes.c_void_p(ADDRESS))
        with pytest.raises(ValueError, match="leads before the start"):
            call(bytearray(1000))
    needs(partial(gemm, count=1), 16)


def check_plan(plan, execute, input_size, output_size):
    needs(lambda given: execute(plan, given, ADDRESS), input_size)
    needs(lambda taken: execute(plan, ADDRESS, taken), output_size)


def made(make_plan, *arguments):
    plan = cufft.create()
    make_plan(plan, *arguments)
    return plan


def check_layouts():
    kind = cufft.Type
    c2c, z2z = partial(cufft.exec_c2c, direction=1), partial(cufft.exec_z2z, direction=1)
    check_plan(cufft.plan1_d(9, kind.R2C, 2), cufft.exec_r2c, 18 * 4, 10 * 8)
    check_plan(cufft.plan2_d(3, 8, kind.C2R), cufft.exec_c2r, 15 * 8, 24 * 4)
    check_plan(cufft.plan3_d(2, 3, 4, kind.D2Z), cufft.exec_d2z, 24 * 8, 18 * 16)
    check_plan(made(cufft.make_plan1_d, 8, kind.Z2D, 1), cufft.exec_z2d, 5 * 16, 8 * 8)
    check_plan(made(cufft.make_plan2_d, 3, 5, kind.C2C), c2c, 15 * 8, 15 * 8)
    check_plan(made(cufft.make_plan3_d, 2, 3, 5, kind.Z2Z), z2z, 30 * 16, 30 * 16)

    # Without an embedding, strides and distances do not count.
    check_plan(cufft.plan_many([3, 4], None, 9, 99, None, 9, 99, kind.R2C, 2), cufft.exec_r2c, 24 * 4, 18 * 8)
    check_plan(cufft.plan_many([4], [4], 2, 100, [4], 3, 1, kind.C2C, 3), c2c, 207 * 8, 12 * 8)
    plan = made(cufft.make_plan_many, [3, 4], [3, 10], 1, 100, [3, 5], 2, 50, kind.R2C, 2)
    check_plan(plan, cufft.exec_r2c, 124 * 4, 75 * 8)
    plan = made(cufft.make_plan_many64, [2, 3, 4], [2, 5, 10], 1, 0, [2, 3, 4], 1, 0, kind.C2R, 1)
    check_plan(plan, cufft.exec_c2r, 73 * 8, 24 * 4)
    needs(partial(cufft.set_work_area, plan), 1000)


def check_precision_is_the_plans():
    single, double = cufft.plan1_d(2, cufft.Type.C2C, 1), cufft.plan1_d(2, cufft.Type.Z2Z, 1)
    cufft.exec_c2c(single, numpy.zeros(2, "c8"), ADDRESS, 1)
    cufft.exec_z2z(double, numpy.zeros(2, "c16"), ADDRESS, 1)
    for execute in (cufft.exec_c2c, cufft.exec_z2z):
        with pytest.raises(
            TypeError, match="idata has elements of complex64, but the function takes float64"
        ):
            execute(double, numpy.zeros(99, "c8"), ADDRESS, 1)
        with pytest.raises(
            TypeError, match="odata has elements of complex128, but the function takes float32"
        ):
            execute(single, ADDRESS, numpy.zeros(99, "c16"), 1)
    with pytest.raises(TypeError, match="but the function takes float32"):
        cufft.exec_r2c(cufft.create(), numpy.zeros(99), ADDRESS)


def check_plans_are_forgotten():
    plan = cufft.plan1_d(8, cufft.Type.R2C, 1)
    cufft.destroy(plan)
    cufft.exec_r2c(plan, bytearray(1), ADDRESS)
    thin_cufft.cufftDestroy(cufft.plan1_d(8, cufft.Type.R2C, 1))
    assert cufft.create() == plan
    cufft.exec_r2c(plan, bytearray(1), ADDRESS)


def check_inputs_of_transforms():
    plan = cufft.create()
    for execute in (cufft.exec_r2c, cufft.exec_d2z):
        execute(plan, bytes(8), ADDRESS)
    for execute in (cufft.exec_c2c, cufft.exec_z2z):
        execute(plan, bytes(8), ADDRESS, 1)
    for execute in (cufft.exec_c2r, cufft.exec_z2d):
        with pytest.raises(TypeError, match="idata is written to"):
            execute(plan, bytes(8), ADDRESS)


def check_generators():
    pseudo = curand.create_generator_host(curand.RngType.PSEUDO_DEFAULT)
    quasi = curand.create_generator_host(curand.RngType.QUASI_SCRAMBLED_SOBOL64)
    for generator, generate, element, parameters in [
        (pseudo, curand.generate, "u4", ()),
        (quasi, curand.generate_long_long, "u8", ()),
        (pseudo, curand.generate_uniform, "f4", ()),
        (pseudo, curand.generate_uniform_double, "f8", ()),
        (pseudo, curand.generate_normal, "f4", (0, 1)),
        (pseudo, curand.generate_normal_double, "f8", (0, 1)),
        (pseudo, curand.generate_log_normal, "f4", (0, 1)),
        (pseudo, curand.generate_log_normal_double, "f8", (0, 1)),
        (pseudo, curand.generate_poisson, "u4", (50,)),
    ]:
        numbers = numpy.zeros(8, element)
        generate(generator, numbers[:6], 6, *parameters)
        assert (numbers != 0).tolist() == [True] * 6 + [False] * 2
        with pytest.raises(ValueError, match="fewer than"):
            generate(generator, numbers[:5], 6, *parameters)
        with pytest.raises(TypeError, match="has elements of float16"):
            generate(generator, numpy.zeros(99, "f2"), 6, *parameters)
        with pytest.raises(TypeError, match="is written to"):
            generate(generator, bytes(99), 6, *parameters)
        with pytest.raises(TypeError, match="is used by the host"):
            generate(generator, OnDevice(), 2, *parameters)


check_elements()
check_factors()
check_pointer_modes()
check_order_and_writing()
check_math_modes()
check_work_areas_are_kept()
check_streams_are_kept()
check_negative_strides()
check_layouts()
check_precision_is_the_plans()
check_plans_are_forgotten()
check_inputs_of_transforms()
check_generators()
