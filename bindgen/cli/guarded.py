"""Which snapshot `check` and `verify` look at, and the inputs that they hold it against."""

import shlex
from dataclasses import dataclass, replace
from pathlib import Path

from bindgen.cli import settings
from bindgen.cli.options import LAYOUT_FIELDS, has_choices, refuse_two_toolkits, requested
from bindgen.snapshot import manifest
from bindgen.snapshot.inputs import Inputs, gather
from bindgen.snapshot.request import Request
from bindgen.support.cache_root import cache_root
from bindgen.support.errors import InputError
from bindgen.toolkit import choose, layouts
from bindgen.toolkit.layouts import Toolkit
from bindgen.toolkit.versions import is_of_release


@dataclass(frozen=True, kw_only=True)
class Guarded:
    out: Path
    stored: manifest.Manifest
    configured: Request | None  # What the project's settings ask for, if the snapshot is theirs.
    # From the options, or else from the settings. At most one is set.
    cuda_root: Path | None
    cuda_version: str | None

    def recorded_inputs(self) -> Inputs:
        """What the snapshot says that it binds."""
        recorded = Request.replayed(self.stored["request"], self.out)
        is_of_its_release = is_of_release(self.cuda_version, self.stored.get("cuda_version"))
        version = self.cuda_version if is_of_its_release else None
        return gather(replace(recorded, cuda_root=self.cuda_root, cuda_version=version), self.stored)

    def wanted_inputs(self) -> Inputs:
        """What regenerating would bind now. The project's settings may have moved on."""
        if self.configured:
            recorded = self.stored["request"]
            layout = {key: recorded[key] for key in ("vendored", *LAYOUT_FIELDS) if key in recorded}
            request = replace(self.configured, **layout)
        else:
            request = Request.replayed(self.stored["request"], self.out)
        request = replace(request, cuda_root=self.cuda_root, cuda_version=self.cuda_version)
        stays_at_its_release = not request.headers and self._stays_at_its_release()
        return gather(request, self.stored if stays_at_its_release else None)

    def cure(self, inputs: Inputs, regenerated: manifest.Manifest) -> str:
        """How to bring the snapshot up to date with those inputs."""
        if self.configured:
            return "To regenerate, run bindgen"
        command = regenerated["command"]
        toolkit = inputs.toolkit
        if not toolkit or not self._has_other_headers(toolkit, inputs.request.include_dirs):
            return f"To regenerate, run in {self.out}: {command}"
        # The recorded command would take NVIDIA's wheels.
        root = shlex.quote(str(toolkit.include_dirs[0]))
        command = command.replace(f"--cuda-version {toolkit.name}", f"--cuda-root {root}")
        return (
            f"If it follows NVIDIA's wheels and not this toolkit, check with --cuda-version {toolkit.name}.\n"
            f"To regenerate, run in {self.out}: {command}"
        )

    def _has_other_headers(self, toolkit: Toolkit, users_dirs: tuple[Path, ...]) -> bool:
        """Whether it is an installed toolkit, and not the one that the snapshot was made from."""
        own_dirs = toolkit.include_dirs[: len(toolkit.include_dirs) - len(users_dirs)]
        toolkit = replace(toolkit, include_dirs=own_dirs)
        is_fetched = toolkit.include_dirs[0].is_relative_to(Path(cache_root(), "wheels").resolve())
        return not is_fetched and not choose.has_headers(toolkit, self.stored["inputs"]["headers"])

    def _stays_at_its_release(self) -> bool:
        release = self.stored.get("cuda_version")
        if not release or self.cuda_root:
            return False
        if self.cuda_version:
            return is_of_release(self.cuda_version, release)
        # Settings that name no release follow the installed toolkit, as a bare `bindgen` does.
        followed = choose.installed_choice() if self.configured else None
        return followed is None or followed.name == release


def guarded(named: Path | None, cuda_root: Path | None, cuda_version: str | None) -> Guarded:
    project: _Project | None
    if named:
        out = named
        project = _project_of(named)
    else:
        project = _Project.at(Path.cwd())
        out = project.snapshot()
    stored = manifest.read(out)
    release = stored.get("cuda_version")
    refuse_two_toolkits(cuda_root, cuda_version)
    if cuda_version and not is_of_release(cuda_version, release):
        raise InputError(f"{out} does not bind CUDA {cuda_version}. To compare releases, use bindgen diff.")

    configured = None
    if project and project.file:
        # Settings that choose nothing leave it to the options of `vendor`, or of whoever names the folder.
        leaves_it_open = named or stored["request"].get("vendored")
        if has_choices(project.request) or not leaves_it_open:
            configured = project.request
    if not cuda_root and not cuda_version:
        cuda_root = configured.cuda_root if configured else _root_in_settings(release)
        cuda_version = configured.cuda_version if configured else None
    return Guarded(
        out=out, stored=stored, configured=configured, cuda_root=cuda_root, cuda_version=cuda_version
    )


def _root_in_settings(release: str | None) -> Path | None:
    """It also serves the project's other snapshots of its release."""
    root: Path | None = settings.find(Path.cwd()).values.get("cuda_root")
    if release and root and layouts.at(root, "cuda-root").name == release:
        return root
    return None


@dataclass(frozen=True)
class _Project:
    file: Path | None  # Its settings.
    request: Request
    output: Path | None

    @classmethod
    def at(cls, start: Path) -> "_Project":
        request, output = requested({}, start)
        return cls(settings.find(start).file, request, output)

    def snapshots(self) -> list[Path]:
        """Its `output`, or else those in the default place that may be its own."""
        if self.output:
            return [self.output]
        folder = self.file.parent if self.file else Path()
        manifests = (folder / "generated").glob(f"{self._default_folder_pattern()}/{manifest.NAME}")
        return sorted(path.parent for path in manifests)

    def snapshot(self) -> Path:
        folders = self.snapshots()
        if len(folders) == 1:
            return folders[0]
        message = "name the snapshot's folder, or set `output` in bindgen.toml."
        if folders:
            message += f" There are {', '.join(map(str, folders))}."
        raise InputError(message)

    def _default_folder_pattern(self) -> str:
        if self.request.headers:
            return self.request.headers[0].stem
        if not self.request.cuda_version:
            return "cuda-*"
        major_and_minor = self.request.cuda_version.split(".")[:2]
        return "cuda-" + ".".join(major_and_minor)


def _project_of(out: Path) -> _Project | None:
    """The one whose snapshot that folder is. Its settings are at or above the current folder, or that one."""
    real_out = out.resolve()
    for start in (Path.cwd(), real_out):
        file, values = settings.find(start)
        if file is None:
            continue
        if values.get("output"):
            may_be_its_own = values["output"].resolve() == real_out
        else:
            may_be_its_own = (file.parent / "generated").resolve() == real_out.parent
        if may_be_its_own:
            project = _Project.at(start)
            if [folder.resolve() for folder in project.snapshots()] == [real_out]:
                return project
    return None
