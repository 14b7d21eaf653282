import fftw3

signal = (fftw3.fftw_complex * 4)((0, 0), (1, 0))
spectrum = (fftw3.fftw_complex * 4)()
plan = fftw3.fftw_plan_dft_1d(4, signal, spectrum, fftw3.FFTW_FORWARD, fftw3.FFTW_ESTIMATE)
fftw3.fftw_execute(plan)
fftw3.fftw_destroy_plan(plan)
assert [complex(*value) for value in spectrum] == [1, -1j, -1, 1j]
