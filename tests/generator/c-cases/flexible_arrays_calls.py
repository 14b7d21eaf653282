import flexible_arrays as lib

assert lib.series_get().contents.sample[:3] == [1.5, 2.5, 3.5]
