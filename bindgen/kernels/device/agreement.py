"""Holds the device's side of a program against the host's. Where they differed, results would be wrong."""

from pathlib import Path

from bindgen.kernels.device.refusals import ada_name, refuse_any
from bindgen.kernels.host_units import HostUnits
from bindgen.kernels.report import Constant, Kernel, Place
from bindgen.kernels.steps import short_hash
from bindgen.kernels.units import Ali, find_ali
from bindgen.support.errors import JobError
from bindgen.support.freshness import Record

_CURE = "Give both sides the same sources, scenario, switches and configuration pragmas"


def check_sources(host: HostUnits, device_alis: dict[str, Ali], folder: Path) -> None:
    """Plain gprbuild goes by time stamps, and may have kept an object whose source has changed."""
    if host.device_project:
        return
    for stem, on_device in device_alis.items():
        path = find_ali(stem, host.ali_folders)
        if path:
            on_host = Ali.read(path)
            _check_other_files(path, on_host, host, folder)
            _check_checksums(on_host, on_device, host.sources.files)


def _check_checksums(on_host: Ali, on_device: Ali, sources: dict[str, Path]) -> None:
    for name, checksum in on_host.checksums.items():
        is_read_by_both = name in sources and name in on_device.checksums
        if is_read_by_both and on_device.checksums[name] != checksum:
            raise _missed_edit(sources[name])


def _check_other_files(path: Path, ali: Ali, host: HostUnits, folder: Path) -> None:
    """An ALI file has no checksums of configuration pragmas. So they must not change while it stays.

    Two records are written when an ALI file is first met. One tells later whether it is still that ALI file,
    and the other whether the pragmas are still the same too.
    """
    places = host.folders_of_unit(path, ali.name)
    files = {place / name for name in ali.other_files for place in places}
    for file in files:
        recipe = (path, path.stat().st_mtime_ns)
        name = short_hash(path, file)
        of_ali = Record(folder / "met" / f"{name}.ali.record", recipe)
        of_ali_and_file = Record(folder / "met" / f"{name}.record", recipe)
        if not of_ali.holds():
            of_ali_and_file.finish([file])
            of_ali.finish([])
        elif not of_ali_and_file.holds():
            raise _missed_edit(file)


def _missed_edit(file: Path) -> JobError:
    return JobError(
        f"{file} is not the file that the host's code was compiled from, though its time stamp is the same. "
        "Build again with gprbuild -f, or with bindgen build."
    )


def check_arguments(host: HostUnits, kernels: list[Kernel], constants: list[Constant]) -> None:
    problems: list[tuple[Place, str]] = []
    on_device = {kernel.symbol: kernel for kernel in kernels}
    for kernel in host.kernels:
        if difference := _difference(kernel, on_device.get(kernel.symbol)):
            problems.append((kernel.place, f"kernel {ada_name(kernel.entity)}: {difference}. {_CURE}"))

    for constant in constants:
        on_host = host.constant_named(constant.symbol)
        if not on_host:
            continue
        if difference := _first_difference(on_host.representation, constant.representation):
            text = f"constant memory {ada_name(constant.symbol)}: {difference}. {_CURE}"
            problems.append((constant.place, text))
    refuse_any(problems, host.sources.files)


def _difference(on_host: Kernel, on_device: Kernel | None) -> str | None:
    if on_device is None:
        return "the device's sources do not have it"
    list_on_host = _list_of_parameters(on_host)
    list_on_device = _list_of_parameters(on_device)
    if list_on_host != list_on_device:
        return _both("the list of parameters", list_on_host, list_on_device)
    for host_param, device_param in zip(on_host.params, on_device.params, strict=True):
        if difference := _first_difference(host_param.representation, device_param.representation):
            return difference
        if host_param.size != device_param.size or host_param.array != device_param.array:
            return f"{host_param.name} is laid out differently on the host and on the device"
    return None


def _list_of_parameters(kernel: Kernel) -> str:
    names = ", ".join(param.name for param in kernel.params)
    return f"({names})"


def _first_difference(on_host: dict[str, str], on_device: dict[str, str]) -> str | None:
    """A longer name is of a smaller part, whose difference is the likelier cause."""
    for fact in sorted(on_host, key=len, reverse=True):
        if fact in on_device and on_device[fact] != on_host[fact]:
            return _both(fact, on_host[fact], on_device[fact])
    return None


def _both(what: str, on_host: str, on_device: str) -> str:
    return f"{what} is {on_host} on the host and {on_device} on the device"
