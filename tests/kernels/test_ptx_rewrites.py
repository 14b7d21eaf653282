from bindgen.kernels.device.ptx.deferring import defer_shared_stores
from bindgen.kernels.device.ptx.inlining import inline_libdevice
from bindgen.kernels.device.ptx.module import Module
from bindgen.kernels.device.ptx.offsets import fold_offsets, fold_shared_offsets
from bindgen.kernels.device.ptx.widening import fuse_widening

SCALED = ("add.u64 %r2, %r1, 3;", "shl.b64 %r3, %r2, 2;", "add.u64 %r4, %r9, %r3;")
NARROW = ("add.u32 %r2, %r1, 3;", "mul.wide.s32 %r3, %r2, 4;", "add.u64 %r4, %r9, %r3;")


def function(*lines):
    return "\n".join([".func f\n{", *lines, "}"])


def test_a_constant_index_moves_into_the_access():
    text = fold_offsets(function(*SCALED, "ld.f32 %r5, [%r4+4];"))
    assert "ld.f32 %r5, [%r4_base+16];" in text
    assert "shl.b64 %r3_base, %r2_base, 2;" in text


def test_a_register_that_is_assigned_again_keeps_its_constant():
    for again in (
        "@%r7 mov.u64 %r3, %r8;",
        "{ .reg.u32 a; mov.b64 %r3, {a, a}; }",
        "ld.v2.u64 {%r8, %r3}, [x];",
    ):
        assert "[%r4]" in fold_offsets(function(*SCALED[:2], again, SCALED[2], "ld.f32 %r5, [%r4];"))


def test_an_index_that_may_wrap_is_folded_for_shared_memory_alone():
    text = function(*NARROW, "ld.shared.f32 %r5, [%r4];", "ld.global.f32 %r6, [%r4];")
    text = fold_shared_offsets(fold_offsets(text))
    assert "ld.shared.f32 %r5, [%r4_low+12];" in text
    assert "ld.global.f32 %r6, [%r4];" in text


def test_widening_uses_the_index_as_it_was():
    text = fuse_widening(function("cvt.s64.s32 %r2, %r1;", "add.u32 %r1, %r1, 1;", "shl.b64 %r3, %r2, 2;"))
    assert text.index("mov.u32 %r2_narrow, %r1;") < text.index("add.u32 %r1")
    assert "mul.wide.s32 %r3, %r2_narrow, 4;" in text


def test_only_a_libdevice_function_without_a_frame_is_inlined():
    def definition(name, frame):
        return (
            f".func (.param .b32 func_retval0) {name}(.param .b32 {name}_param_0)\n{{\n{frame}\n"
            f"ld.param.f32 %f1, [{name}_param_0];\nst.param.f32 [func_retval0+0], %f1;\nret;\n}}\n"
        )

    def call(name):
        return (
            f"{{\n.param.f32 %value_in;\n.param.f32 %out_arg1;\nst.param.f32 [%out_arg1], %r1;\n"
            f"call (%value_in), {name}, (%out_arg1);\nld.param.f32 %r2, [%value_in];\n}}"
        )

    module = Module({"f": function(call("libdevice_a"), call("libdevice_b"))})
    module.foreign = definition("libdevice_a", "") + definition("libdevice_b", ".local .b8 depot[4];")
    inline_libdevice(module)
    assert "libdevice_a" not in module.functions["f"]
    assert "call (%value_in), libdevice_b," in module.functions["f"]


def test_a_shared_store_waits_for_checks_but_not_for_a_barrier_or_a_branch():
    def place_of_store(follower):
        check = ("@%r3 bra $L1;", "mov.u32 %failure0, 7;", "bra $Failed;", "$L1:")
        lines = ("st.shared.f32 [%r1_in], %r2;", *check, "ld.global.f32 %r2, [%r4];", follower, "$Failed:")
        text = defer_shared_stores(function(*lines))
        assert "@!%r3 bra $L1_failed;" in text and "$L1_failed:\nmov.u32 %failure0, 7;" in text
        assert text.index("mov.f32 %late0, %r2;") < text.index("ld.global")
        return text.index("ld.global") < text.index("st.shared") < text.index(follower)

    for follower in (
        "bar.sync 0;",
        "@%r5 bra $L9;",
        "$L8:",
        "ld.shared.f32 %r6, [%r1_in];",
        "ld.f32 %r6, [%r7];",
    ):
        assert place_of_store(follower)
