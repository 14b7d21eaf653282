"""For each case that has a library: calls from Ada and from Python, and what C answers.

An Ada entry has declarations, statements, and then facts. In Python, `m` is the mirror.
"""

ADA = {
    "ada_reserved_words": (
        "R : aliased c_record; O : aliased int;", "R.c_type_2 := 5; R.c_range := 3;",
        "accept_one (4, O'Access, R'Access) = 5", "O = 7", "c_terminate (1) = 2",
    ),
    "aligned_attribute": ("D : array (1 .. 2) of descriptor;", "", "descriptor_misalignment (D (2)'Address) = 0"),
    "anonymous_members": (
        "E : aliased event;", "event_fill (E'Access);", "E.anon1.anon2.anon1.pressure = 0.5",
        "char'Pos (E.anon1.anon2.code) = 2", "E.anon2.serial = 40", "char'Pos (E.second.hi) = 6",
    ),
    "array_parameters": (
        "D : digest_t; G : array (0 .. 1) of aliased int_array_3 := ((1, 2, 3), (4, 5, 6));"
        "V : array (0 .. 1) of aliased double := (1.5, 2.5);"
        'W : Strings.chars_ptr_array := (Strings.New_String ("a"), Strings.New_String ("b"));',
        "digest_set (D (0)'Access);", "digest_sum (D (0)'Access) = 10", "corner (G (0)'Access) = 6",
        "second (G (0) (0)'Access) = 2", "last_of (2, V (0)'Access) = 2.5", "first_letter (W (W'First)'Address) = 98",
    ),
    "asm_labels": ("", "", "clock_ticks = 64", "clock_drift = 65", "clock_phase = 66", "clock_rate = 67"),
    "bitfields_mixed": (
        "M : aliased mixed; S : aliased shared_unit;", "mixed_fill (M'Access); shared_unit_fill (S'Access);",
        "M = (5, 100000, 300, 16#200000001#, 9)", "S = (char'Val (1), 2748, char'Val (3))",
    ),
    "bitfields_packed": ("use Extensions; W : aliased wire;", "wire_fill (W'Access);", "W = (6, 16#40000001#, -33, 2**63 + 3, 1)"),
    "bitfields_signed": (
        "use Extensions; T : aliased trim;", "trim_fill (T'Access);", "T = (-11, -1, 3, False, True, -70000)",
    ),
    "bitfields_zero_width": ("G : aliased gaps;", "gaps_fill (G'Access);", "G = (5, 9, 2, 20000000)"),
    "bool_long_double": ("", "", "Boolean (bool_not (False))", "long_half (5.0) = 2.5", "long_after (1, 20.0, 300) = 321"),
    "case_only_names": ("", "", "fetchRow (1, 2) = 12", "FetchRow_func (1, 2) = 102"),
    "complex_types": (
        "", "", "conj_single ((1.0, 2.0)) = (1.0, -2.0)", "conj_double ((3.0, 4.0)) = (3.0, -4.0)",
        "conj_long ((5.0, 6.0)) = (5.0, -6.0)",
    ),
    "enum_values": ("", "", "dense_from_newer_library = 57"),
    "enum_width": ("", "", "top_get = TOP_SET", "huge_get = HUGE_FAR"),
    "extern_variables": (
        "", "ev_counter := 20;", "ev_hook.all = 21", "ev_counter = 21", "ev_flag = 1", "ev_limits = (-4, 4)",
        'To_Ada (ev_banner (0 .. 5)) = "ready"', "String'(Strings.Value (ev_motto)) = \"steady\"", "ev_table = (7, 8, 9)",
    ),
    "flexible_arrays": (
        "Items : array (0 .. 2) of double with Import, Address => series_get.sample'Address;", "",
        "char'Pos (series_get.count) = 3", "Items (0) = 1.5", "Items (2) = 3.5",
    ),
    "function_pointers": (
        "D : aliased dispatch; function Own (A, B : int) return int is (A * B) with Convention => C;",
        "dispatch_fill (D'Access);", "int_add (1, 2) = 3", "pick (1) (5, 3) = 2", "apply (Own'Access, 4, 5) = 20",
        "apply (null, 4, 5) = -1", "D.op (1) (9, 4) = 5", "D.choose ('x') (1.5, 2.0) = 3.0",
    ),
    "int128": (
        "use type Interfaces.Unsigned_128;", "", "wide_product (2**63, 6) = 3 * 2**64", "wide_high (WIDE_BIT) = 2**36",
    ),
    "macro_function_alias": ("", "", "poolReserve (1) = 2", "poolFlush = 3", "poolCount = 4", "poolSize = 4"),
    "macro_pointers": ("", "", "queue_number (MP_QUEUE_LOCAL) = 2"),
    "missing_symbols": ("", "", "present_first + present_last = 3"),
    "multidim_arrays": ("V : aliased volume;", "volume_fill (V'Access);", "V.voxel (1, 2, 3) = 123", "V.voxel (0, 1, 2) = 12"),
    "opaque_handles": ("H : aliased ctx_t with Volatile;", "", "ctx_open (H'Address) = 0", "ctx_id (H) = 31"),
    "python_keywords": ("", "", "import (5, 3) = 2", "import_u = 77"),
    "static_inline": ("", "", "pitch_area (pitch_make (3, 4)) = 12", "pitch_units (65) = 2", "pitch_twice (4) = 8"),
    "struct_by_value": (
        "", "", "next_two_floats ((1.0, 2.0)) = (2.0, 3.0)", "next_int_float ((1, 2.0)) = (2, 3.0)",
        "next_double_int ((1.0, 2)) = (2.0, 3)", "next_float_gap ((1.0, 2.0)) = (2.0, 3.0)",
        "next_float_array ((v => (1.0, 2.0, 3.0))).v = (2.0, 3.0, 4.0)", "next_three_longs ((1, 2, 3)) = (2, 3, 4)",
        "next_unaligned (('a', 2)) = ('b', 3)",
    ),
    "tag_and_function": ("U : aliased usage_struct;", "", "usage (U'Access) = 0", "U = (4096, 3)", "level = LEVEL_HIGH"),
    "underscores": ("", "", "u_step = 1", "step_u = 2", "step_u_two = 3", "step_two = 4"),
    "union_by_value": (
        "", "", "twice_float_or_int ((0, 1.5)).f = 3.0", "twice_only_floats ((0, 1.5)).f = 3.0",
        "twice_wide_mix ((0, (0.0, 1.5))).s.f = 3.0", "twice_large ((0, 1.5)).f = 3.0",
        "twice_tagged ((1, (0, 1.5), 2.0)).u.f = 3.0", "twice_tagged ((1, (0, 1.5), 2.0)).extra = 4.0",
    ),
    "variadics": (
        "package Ints is new sum_ints_Plus_3 (int, int, int); package Reals is new sum_scaled_Plus_2 (double, double);",
        "", "Ints.Call (3, 1, 2, 4) = 7", "Reals.Call (2.0, 2, 1.5, 2.5) = 8.0", "sum_ints (0) = 0", "unprototyped = 8",
    ),
    "vector_types": (
        "V : aliased constant vec4f := vec_add ((1.0, 2.0, 3.0, 4.0), (others => 0.5));", "",
        "V = (1.5, 2.5, 3.5, 4.5)", "vec_last (V'Access) = 4.5",
    ),
}  # fmt: skip

PYTHON = {
    "ada_reserved_words": "o = c_int(); assert m.accept_one(4, o, m.record(type=5, range=3)) == 5 and o.value == 7",
    "aligned_attribute": "assert not any(m.descriptor_misalignment(byref(m.descriptor())) for _ in range(20))",
    "anonymous_members": "e = m.event(); m.event_fill(e); assert (e.code, e.pressure, e.serial, e.second.hi) == (b'\\2', 0.5, 40, b'\\6')",
    "array_parameters": (
        "d = m.digest_t(); m.digest_set(d); assert m.digest_sum(d) == 10;"
        "assert m.corner((c_int * 3 * 2)((1, 2, 3), (4, 5, 6))) == 6 and m.second((c_int * 2)(1, 2)) == 2;"
        "assert m.last_of(2, (c_double * 2)(1, 2.5)) == 2.5 and m.first_letter((c_char_p * 2)(b'a', b'b')) == 98"
    ),
    "asm_labels": "assert (m.clock_ticks(), m.clock_drift(), m.clock_phase(), m.clock_rate.value) == (64, 65, 66, 67)",
    "bitfields_mixed": (
        "x = m.mixed(); m.mixed_fill(x); assert (x.lane, x.count, x.port, x.stamp, x.last) == (5, 100000, 300, 0x200000001, 9);"
        "s = m.shared_unit(); m.shared_unit_fill(s); assert bytes(s) == bytes(m.shared_unit(b'\\1', 2748, b'\\3'))"
    ),
    "bitfields_packed": "w = m.wire(); m.wire_fill(w); assert bytes(w) == bytes(m.wire(6, 0x40000001, -33, 2**63 + 3, 1)) and w.skew == -33",
    "bitfields_signed": "t = m.trim(); m.trim_fill(t); assert (t.coarse, t.sign, t.stage, t.armed, t.fired, t.fine) == (-11, -1, 3, 0, 1, -70000)",
    "bitfields_zero_width": "g = m.gaps(); m.gaps_fill(g); assert (g.a, g.b, g.c, g.d) == (5, 9, 2, 20000000)",
    "bool_long_double": "assert (m.bool_not(False), m.long_half(5), m.long_after(1, 20, 300)) == (True, 2.5, 321)",
    "case_only_names": "assert (m.fetchRow(1, 2), m.FetchRow(1, 2)) == (12, 102)",
    "complex_types": "assert [complex(f(1 + 2j)) for f in (m.conj_single, m.conj_double, m.conj_long)] == [1 - 2j] * 3",
    "enum_values": "assert m.dense_from_newer_library() == 57",
    "enum_width": "assert (m.top_get(), m.huge_get()) == (m.TOP_SET, m.HUGE_FAR)",
    "extern_variables": (
        "m.ev_counter.value = 20; assert m.ev_hook() == 21 == m.ev_counter.value and m.ev_limits.low == -4;"
        "assert (string_at(m.ev_banner), m.ev_motto.value, list(m.ev_table)) == (b'ready', b'steady', [7, 8, 9]);"
        "assert not hasattr(m, 'ev_local')"
    ),
    "flexible_arrays": "assert m.series_get().contents.sample[:3] == [1.5, 2.5, 3.5]",
    "function_pointers": (
        "d = m.dispatch(); m.dispatch_fill(d); assert (m.pick(1)(5, 3), d.op[1](9, 4), d.choose(b'x')(1.5, 2)) == (2, 5, 3);"
        "assert [m.apply(f, 4, 5) for f in (m.binary_fn(int.__mul__), m.int_add, None)] == [20, 9, -1]"
    ),
    "int128": "assert m.wide_product(2**63, 6) == 3 * 2**64 and m.wide_high(m.WIDE_BIT) == 2**36",
    "macro_function_alias": "assert (m.poolReserve(1), m.poolFlush(), m.poolCount(), m.poolSize()) == (2, 3, 4, 4)",
    "macro_pointers": "assert m.queue_number(m.MP_QUEUE_LOCAL) == 2",
    "missing_symbols": (
        "assert m.present_first() + m.present_last() == 3\n"
        "try: m.added_later(1); assert False\n"
        "except AttributeError as error: assert 'added_later is not in' in str(error) and 'missing_symbols.so' in str(error)"
    ),
    "multidim_arrays": "v = m.volume(); m.volume_fill(v); assert (v.voxel[1][2][3], v.voxel[0][1][2]) == (123, 12)",
    "opaque_handles": "h = m.ctx_t(); assert m.ctx_open(byref(h)) == 0 and m.ctx_id(h) == 31 and m.ctx_t is not m.blob_t",
    "python_keywords": "assert (m.import__(5, 3), m.import_(), m.nonlocal__, m.nonlocal_) == (2, 77, 21, 22)",
    "static_inline": "assert (m.pitch_area(m.pitch_make(3, 4)), m.pitch_units(65), m.pitch_twice(4)) == (12, 2, 8)",
    "struct_by_value": (
        "names = 'two_floats int_float double_int float_gap three_longs'.split();"
        "results = [getattr(m, 'next_' + n)(getattr(m, n)(1, 2)) for n in names];"
        "assert all((r.a, r.b) == (2, 3) for r in results) and m.next_unaligned(m.unaligned(b'a', 2)).b == 3;"
        "assert list(m.next_float_array(m.float_array((1, 2, 3))).v) == [2, 3, 4]"
    ),
    "tag_and_function": "u = m.usage.argtypes[0]._type_(); assert (m.usage(u), u.bytes, m.level.value) == (0, 4096, 1)",
    "underscores": "assert (m._step(), m.step_(), m.step__two(), m.step_two()) == (1, 2, 3, 4)",
    "union_by_value": (
        "assert all(getattr(m, 'twice_' + n)(getattr(m, n)(1.5)).f == 3 for n in ('float_or_int', 'only_floats', 'large'));"
        "t = m.twice_tagged(m.tagged(1, (1.5,), 2)); assert (t.u.f, t.extra) == (3, 4);"
        "assert m.twice_wide_mix(m.wide_mix((0, 1.5))).s.f == 3"
    ),
    "variadics": "assert (m.sum_ints(3, 1, 2, 4), m.sum_scaled(2, 2, 1.5, 2.5), m.unprototyped()) == (7, 8, 8)",
    "vector_types": "v = m.vec_add(m.vec4f(1, 2, 3, 4), m.vec4f(1, 1, 1, 1)); assert list(v) == [2, 3, 4, 5] and m.vec_last(v) == 5",
}
