import isl

triangle = isl.isl_set_read_from_str(isl.isl_ctx_alloc(), b"{ [i, j] : 0 <= j <= i < 4 }")
assert isl.isl_val_get_num_si(isl.isl_set_count_val(triangle)) == 10
