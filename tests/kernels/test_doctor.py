"""Finding GNAT and its parts, and doctor, on systems that are made of stand-in programs."""

import os
import pickle
import shutil
import sys
from dataclasses import dataclass

import pytest
from build_messages import last_line, last_lines
from helpers import bindgen, run, write
from stand_in_driver import BINDGEN_WITHOUT_TOOLKIT, driver

from bindgen.kernels.toolchain import doctor, needs
from bindgen.kernels.toolchain.gnat import Gnat
from bindgen.support.errors import InputError, JobError

OTHER_PROGRAMS = ("gprbuild", "ld", "objcopy", "nm", "ar")
ORDINARY_USER = 1000

# The stand-ins need these by their paths, since the tests replace PATH.
COPY = shutil.which("cp")
ENV = shutil.which("env")

READY = "Ready to build kernels."
LISTS_ARE_OLD = ["Not ready. To update apt's lists and install what they have:", "  bindgen doctor --install"]


def script(path, body=""):
    write(path.parent, {path.name: f"#!/bin/sh\n{body}\n"})
    path.chmod(0o755)


def add_gnat(folder, major, suffix=""):
    for name in ("gnatmake", "gnatbind"):
        script(folder / f"{name}{suffix}", f"echo {name.upper()} {major}.3.0")


def add_gcc(folder, major, suffix="", home=None):
    home = home or folder.parent / f"lib/{major}"
    answers = f"""case $1 in
        -dumpversion) echo {major}.3.0;;
        -print-libgcc-file-name) echo {home}/libgcc.a;;
        -M) echo null.o: /usr/include/$4;;
    esac"""
    for name in ("gcc", "g++"):
        script(folder / f"{name}{suffix}", answers)


def add_plugin_headers(root, major):
    write(root, {f"lib/{major}/plugin/include/gcc-plugin.h": ""})


class System:
    """A /usr with apt. Its apt-get logs its arguments, and installs whatever lies in `packages`."""

    def __init__(self, folder):
        self.usr = folder / "usr"
        self.bin = folder / "usr/bin"
        self.packages = folder / "packages"
        self.log = folder / "log"
        self.packages.mkdir()
        self.log.touch()
        apt_get = f"""
            echo "$*" >> {self.log}
            if [ "$1" != update ]; then
              {COPY} -r {self.packages}/. {self.usr}
            fi"""
        script(self.bin / "apt-get", apt_get)
        sudo = f"""
            printf "sudo " >> {self.log}
            shift  # Its first argument is env, which is not on this PATH.
            exec {ENV} "$@"
        """
        script(self.bin / "sudo", sudo)
        for name in OTHER_PROGRAMS:
            script(self.bin / name)

    def offer(self, default, majors):
        """Like apt, it knows of no package before the first update."""
        listed = "".join(f"gnat-{major} - GNU Ada compiler\\n" for major in majors)
        answers = f"""[ -s {self.log} ] && case $1 in
            depends) printf 'gnat\\n  Depends: gnat-{default}\\n';;
            search) printf '{listed}';;
        esac"""
        script(self.bin / "apt-cache", answers)

    def calls(self):
        return self.log.read_text().splitlines()

    def calls_without_sudo(self):
        """The same whether or not the tests run as root."""
        return [call.removeprefix("sudo ") for call in self.calls()]


@pytest.fixture
def system(tmp_path, monkeypatch):
    made = System(tmp_path)
    monkeypatch.setenv("PATH", str(made.bin))
    return made


@pytest.fixture
def ubuntu_22_04(system):
    add_gnat(system.bin, 10)
    add_gcc(system.bin, 11)
    system.offer(default=10, majors=[9, 10, 11, 12])
    add_gnat(system.packages / "bin", 12)
    add_gcc(system.packages / "bin", 12, suffix="-12", home=system.usr / "lib/12")
    add_plugin_headers(system.packages, 12)
    return system


@pytest.fixture
def private(tmp_path, system, monkeypatch):
    """A toolchain such as Alire's, before a system that has a gcc of the same version."""
    add_gcc(system.bin, 14)
    add_gcc(system.bin, 14, suffix="-14")
    add_plugin_headers(system.usr, 14)
    folder = tmp_path / "alire/bin"
    add_gnat(folder, 14)
    add_gcc(folder, 14)
    monkeypatch.setenv("PATH", f"{folder}:{system.bin}")
    return folder


@dataclass
class Report:
    lines: list
    is_ready: bool

    @property
    def text(self):
        return "\n".join(self.lines)


def report():
    lines, is_ready = doctor.examine(None)
    return Report("\n".join(lines).splitlines(), is_ready)


def cure_with_apt(packages):
    return [
        "Install what is missing with:",
        "  bindgen doctor --install",
        "which runs:",
        f"  sudo apt-get install {packages}",
    ]


def message_of(error_type, call):
    with pytest.raises(error_type) as raised:
        call()
    return str(raised.value)


def test_this_machine():
    assert last_line(bindgen("doctor").stdout) == READY
    installed = pickle.loads(pickle.dumps(Gnat.installed()))
    assert f"GNATBIND {installed.major}." in run(installed.gnatbind, "--version").stdout


def test_gnat_imports_no_more_of_the_build():
    code = "import sys, bindgen.kernels.toolchain.gnat; print(*sys.modules)"
    assert "bindgen.kernels.steps" not in run(sys.executable, "-c", code).stdout.split()


def test_ubuntu_22_04_gets_the_packages_of_gnat_12(ubuntu_22_04):
    gnatmake = ubuntu_22_04.bin / "gnatmake"
    assert message_of(InputError, Gnat.installed) == (
        f"{gnatmake} is older than GNAT 12. Install a later one with: bindgen doctor --install"
    )
    before = report()
    assert not before.is_ready
    assert last_lines(before.text, 2) == LISTS_ARE_OLD
    assert ubuntu_22_04.calls() == []

    done = bindgen("doctor", "--install", input="")
    packages = "gnat-12 gcc-12 g++-12 gcc-12-plugin-dev"
    assert ubuntu_22_04.calls_without_sudo() == [
        "update -q",
        f"install -q --no-install-recommends --yes {packages}",
    ]
    conflict = f"{gnatmake} is of version 10. The two packages conflict, so apt will remove that one."
    assert f"GNAT 12 or later: {conflict}" in done.stderr.splitlines()
    assert last_line(done.stdout) == READY
    assert Gnat.installed().gcc == ubuntu_22_04.bin / "gcc-12"

    calls_so_far = ubuntu_22_04.calls()
    needs.install_missing()
    assert ubuntu_22_04.calls() == calls_so_far


def test_only_gnat_is_missing_where_its_gcc_is_whole(ubuntu_22_04):
    add_gcc(ubuntu_22_04.bin, 12, suffix="-12")
    add_plugin_headers(ubuntu_22_04.usr, 12)
    needs.install_missing()
    assert ubuntu_22_04.calls_without_sudo() == [
        "update -q",
        "install -q --no-install-recommends --yes gnat-12",
    ]


def test_a_bare_system_gets_its_default_gnat_through_sudo(system, monkeypatch):
    (system.bin / "objcopy").unlink()
    system.offer(default=14, majors=[12, 13, 14])
    monkeypatch.setattr(os, "geteuid", lambda: ORDINARY_USER)
    needs.install_missing()
    packages = "gnat gcc-14 g++-14 gcc-14-plugin-dev binutils g++"
    options = "-q --no-install-recommends --yes --no-remove"
    assert system.calls() == ["sudo update -q", f"sudo install {options} {packages}"]
    after = report()
    assert not after.is_ready
    assert last_lines(after.text, 4) == cure_with_apt(packages)
    assert "binutils: Not on PATH: objcopy." in after.lines


def test_where_installing_cannot_work(ubuntu_22_04, monkeypatch):
    monkeypatch.setattr(os, "geteuid", lambda: ORDINARY_USER)
    script(ubuntu_22_04.bin / "apt-get", "exit 100")
    assert message_of(JobError, needs.install_missing) == (
        "apt-get has failed with status 100. Mend what it reports above, and run: "
        "sudo apt-get install gnat-12 gcc-12 g++-12 gcc-12-plugin-dev"
    )

    (ubuntu_22_04.bin / "sudo").unlink()
    assert message_of(InputError, needs.install_missing) == (
        "installing takes root's rights, and sudo is not installed. As root, run: bindgen doctor --install"
    )

    (ubuntu_22_04.bin / "apt-get").unlink()
    assert message_of(InputError, needs.install_missing) == (
        "--install needs apt, which this system lacks. "
        "Install what is missing with its own package manager, and run bindgen doctor again."
    )
    text = report().text
    assert last_line(text) == "Not ready. Install what is missing with this system's package manager."
    assert "apt-get" not in text


def test_apt_has_no_gnat_that_will_do(system):
    add_gcc(system.bin, 10)
    system.offer(default=10, majors=[9, 10])
    assert last_lines(bindgen("doctor", "--install", status=1).stdout, 3) == [
        "GNAT 12 or later: apt's lists have none. They may be out of date, or lack Ubuntu's universe. "
        "Else take a later release of the system, or Alire's GNAT. "
        "It needs gcc, g++ and GCC's plugin headers of its own version.",
        *LISTS_ARE_OLD,
    ]
    assert system.calls_without_sudo() == ["update -q"]


def test_a_numbered_gnatmake_stands_in_for_an_old_one(ubuntu_22_04):
    programs = ubuntu_22_04.bin
    add_gnat(programs, 12, suffix="-12")
    installed = Gnat.installed()
    assert installed == Gnat(12, programs / "gnatmake-12")
    assert installed.gnatbind == programs / "gnatbind-12"

    def lack_of(name):
        return (
            f"GNAT lacks {name}. {programs / name} is of version 11, and GNAT of 12. "
            f"Run bindgen doctor --install, or: sudo apt-get install {name}-12"
        )

    assert message_of(InputError, lambda: installed.gcc) == lack_of("gcc")
    assert message_of(InputError, lambda: installed.need("g++")) == lack_of("g++")

    found = report()
    assert not found.is_ready
    assert last_lines(found.text, 4) == cure_with_apt("gcc-12 g++-12 gcc-12-plugin-dev")
    warning = (
        f"warning: gprbuild and verify look for GNAT by its plain names, and find the older {programs}/gnatmake. "
        f"Put links without the number to {programs}/gnatmake-12 and GNAT's other tools first on PATH."
    )
    assert warning in found.lines


def test_debians_links_are_followed_and_nothing_is_run(system):
    add_gcc(system.bin, 11)
    for name in ("gnatmake", "gnatbind", "gcc"):
        script(system.bin / f"x86_64-linux-gnu-{name}-12", f"echo ran >> {system.log}")
    (system.bin / "gnatmake").symlink_to("x86_64-linux-gnu-gnatmake-12")
    installed = Gnat.installed()
    assert installed.gcc == system.bin / "x86_64-linux-gnu-gcc-12"
    assert installed.gnatbind == system.bin / "x86_64-linux-gnu-gnatbind-12"
    assert installed.fingerprint
    assert system.calls() == []


def test_a_private_toolchain_has_its_own_gcc(tmp_path, system, private, monkeypatch):
    add_plugin_headers(private.parent, 14)
    assert report().is_ready
    (system.bin / "gnatmake").symlink_to(private / "gnatmake")
    for path in (os.environ["PATH"], str(system.bin)):
        monkeypatch.setenv("PATH", path)
        installed = Gnat.installed()
        assert installed.gcc == private / "gcc"
        assert installed.gnatbind == private / "gnatbind"
        assert installed.need("g++") == private / "g++"
        assert installed.need("plugin") == tmp_path / "alire/lib/14/plugin/include"


def test_apt_is_no_cure_for_a_private_toolchains_plugin_headers(system, private):
    needs.install_missing()
    assert system.calls() == []

    headers = private.parent / "lib/14/plugin/include"
    cure = (
        "They come with a GCC that is configured with --enable-plugin. "
        f"{private}/gnatmake is not apt's, so apt cannot complete it. Get what belongs in {headers} from "
        "where that GNAT came from, or put another first on PATH (in Alire: alr toolchain --select)."
    )
    found = report()
    assert not found.is_ready
    assert f"GCC's plugin headers: {cure}" in found.lines
    assert last_line(found.text) == "Not ready, and apt cannot help."
    assert "plugin-dev" not in found.text
    refused = message_of(InputError, lambda: Gnat.installed().need("plugin"))
    assert refused == f"GNAT lacks GCC's plugin headers. {cure}"


def test_the_release_for_an_older_driver(tmp_path, toolkit):
    environment = driver(tmp_path, 12040)
    without_toolkit = run(*BINDGEN_WITHOUT_TOOLKIT, "doctor", env=environment).stdout
    assert "bindgen fetches CUDA 12.4: the driver is for CUDA 12.4\n" in without_toolkit
    assert "warning" not in without_toolkit

    with_newer_toolkit = bindgen("doctor", "--cuda-root", toolkit, env=environment).stdout
    assert last_lines(with_newer_toolkit, 2) == [
        "warning: CUDA 13.0 is newer than the driver, which is for CUDA 12.4 and cannot run its programs. "
        "Build with --cuda-version 12.4.",
        READY,
    ]
