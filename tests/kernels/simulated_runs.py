"""Runs a program in the simulator, and has the lines with which a failed one ends."""

from build_messages import unhandled
from helpers import bindgen
from one_kernel import program


def simulate(folder, *switches, **options):
    return bindgen("run", "--simulate", folder, *switches, timeout=120, **options)


def raised_by_waiting(error, code):
    return unhandled(error, f"cudaDeviceSynchronize: {error} (code {code})")


LAUNCH_FAILURE = raised_by_waiting("cudaErrorLaunchFailure", 719)
ILLEGAL_ADDRESS = raised_by_waiting("cudaErrorIllegalAddress", 700)
MISALIGNED_ADDRESS = raised_by_waiting("cudaErrorMisalignedAddress", 716)


def errors_of(folder, body, launch="2, 64", **parts):
    """Standard error of a program that fails."""
    return simulate(program(folder, body, launch=launch, **parts), status=1).stderr
