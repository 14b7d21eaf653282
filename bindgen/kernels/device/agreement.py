"""Holds the device's side of a program against the host's. Where they differed, results would be wrong."""

from bindgen.errors import JobError
from bindgen.kernels.device.refusals import ada_name, refuse_any
from bindgen.kernels.host_units import HostUnits
from bindgen.kernels.report import Constant, Kernel, Place
from bindgen.kernels.units import Ali

_CURE = "Give both sides the same sources, scenario, switches and configuration pragmas"


def check_sources(host: HostUnits, device_alis: dict[str, Ali]) -> None:
    """Plain gprbuild goes by time stamps, and may have kept an object whose source has changed."""
    if host.device_project:
        return
    for stem, on_device in device_alis.items():
        on_host = host.ali_of(stem)
        for name, checksum in on_host.checksums.items() if on_host else ():
            if name in host.sources.files and on_device.checksums.get(name, checksum) != checksum:
                raise JobError(
                    f"{host.sources.files[name]} is not the file that the host's code was compiled from, "
                    "though its time stamp is the same. Build again with gprbuild -f, or with bindgen build."
                )


def check_arguments(host: HostUnits, kernels: list[Kernel], constants: list[Constant]) -> None:
    problems: list[tuple[Place, str]] = []
    on_device = {kernel.symbol: kernel for kernel in kernels}
    for kernel in host.kernels:
        if difference := _difference(kernel, on_device.get(kernel.symbol)):
            problems.append((kernel.place, f"kernel {ada_name(kernel.entity)}: {difference}. {_CURE}"))

    sizes = {constant.symbol: constant.size for constant in constants}
    for constant in (each for report in host.reports.values() for each in report.constants):
        size = sizes.get(constant.symbol, constant.size)
        if size != constant.size:
            text = (
                f"{ada_name(constant.symbol)} has {constant.size} bytes on the host and {size} on the device"
            )
            problems.append((constant.place, f"{text}. {_CURE}"))
    refuse_any(problems, host.sources.files)


def _difference(on_host: Kernel, on_device: Kernel | None) -> str | None:
    if on_device is None:
        return "the device's sources do not have it"
    names_on_host = [param.name for param in on_host.params]
    names_on_device = [param.name for param in on_device.params]
    if names_on_host != names_on_device:
        return _both(
            "the list of parameters", f"({', '.join(names_on_host)})", f"({', '.join(names_on_device)})"
        )
    for host_param, device_param in zip(on_host.params, on_device.params, strict=True):
        # A longer name is of a smaller part, whose difference is the likelier cause.
        for fact in sorted(host_param.representation, key=len, reverse=True):
            value = host_param.representation[fact]
            if device_param.representation.get(fact, value) != value:
                return _both(fact, value, device_param.representation[fact])
        if (host_param.size, host_param.array) != (device_param.size, device_param.array):
            return f"{host_param.name} is laid out differently on the host and on the device"
    return None


def _both(what: str, on_host: str, on_device: str) -> str:
    return f"{what} is {on_host} on the host and {on_device} on the device"
