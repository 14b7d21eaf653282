"""Finding GNAT and its parts, and doctor, on systems that are made of stand-in programs."""

import os
import pickle
import shutil
import sys

import pytest
from helpers import bindgen, run, write
from stand_in_driver import BINDGEN_WITHOUT_TOOLKIT, driver

from bindgen.kernels.toolchain import doctor, needs
from bindgen.kernels.toolchain.gnat import Gnat
from bindgen.support.errors import InputError, JobError

OTHER_PROGRAMS = ("gprbuild", "ld", "objcopy", "nm", "ar")
COPY, ENV = shutil.which("cp"), shutil.which("env")


def script(path, body=""):
    write(path.parent, {path.name: f"#!/bin/sh\n{body}\n"})
    path.chmod(0o755)


def gnat(folder, major, suffix=""):
    for name in ("gnatmake", "gnatbind"):
        script(folder / f"{name}{suffix}", f"echo {name.upper()} {major}.3.0")


def gcc(folder, major, suffix="", home=None):
    home = home or folder.parent / f"lib/{major}"
    answers = f"""case $1 in
        -dumpversion) echo {major}.3.0;;
        -print-libgcc-file-name) echo {home}/libgcc.a;;
        -M) echo null.o: /usr/include/$4;;
    esac"""
    for name in ("gcc", "g++"):
        script(folder / f"{name}{suffix}", answers)


def plugin_headers(root, major):
    write(root, {f"lib/{major}/plugin/include/gcc-plugin.h": ""})


class System:
    """A /usr with apt. Its apt-get logs its arguments, and installs whatever lies in `packages`."""

    def __init__(self, folder):
        self.usr, self.bin = folder / "usr", folder / "usr/bin"
        self.packages, self.log = folder / "packages", folder / "log"
        self.packages.mkdir()
        self.log.touch()
        install = f'[ "$1" = update ] || {COPY} -r {self.packages}/. {self.usr}'
        script(self.bin / "apt-get", f'echo "$*" >> {self.log}; {install}')
        script(self.bin / "sudo", f'printf "sudo " >> {self.log}; shift; exec {ENV} "$@"')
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


@pytest.fixture
def system(tmp_path, monkeypatch):
    made = System(tmp_path)
    monkeypatch.setenv("PATH", str(made.bin))
    return made


@pytest.fixture
def ubuntu_22_04(system):
    gnat(system.bin, 10)
    gcc(system.bin, 11)
    system.offer(default=10, majors=[9, 10, 11, 12])
    gnat(system.packages / "bin", 12)
    gcc(system.packages / "bin", 12, suffix="-12", home=system.usr / "lib/12")
    plugin_headers(system.packages, 12)
    return system


@pytest.fixture
def private(tmp_path, system, monkeypatch):
    """A toolchain such as Alire's, before a system that has a gcc of the same version."""
    gcc(system.bin, 14)
    gcc(system.bin, 14, suffix="-14")
    plugin_headers(system.usr, 14)
    folder = tmp_path / "alire/bin"
    gnat(folder, 14)
    gcc(folder, 14)
    monkeypatch.setenv("PATH", f"{folder}:{system.bin}")
    return folder


def report():
    lines, is_ready = doctor.examine(None)
    return "\n".join(lines), is_ready


def test_this_machine():
    assert "Ready to build kernels" in bindgen("doctor").stdout
    installed = pickle.loads(pickle.dumps(Gnat.installed()))
    assert f"GNATBIND {installed.major}." in run(installed.gnatbind, "--version").stdout


def test_gnat_imports_no_more_of_the_build():
    code = "import sys, bindgen.kernels.toolchain.gnat; print(*sys.modules)"
    assert "bindgen.kernels.steps" not in run(sys.executable, "-c", code).stdout.split()


def test_ubuntu_22_04_gets_the_packages_of_gnat_12(ubuntu_22_04):
    with pytest.raises(InputError, match=r"older than GNAT 12.*bindgen doctor --install"):
        Gnat.installed()
    text, is_ready = report()
    assert not is_ready and "To update apt's lists" in text and not ubuntu_22_04.calls()

    done = bindgen("doctor", "--install", input="")
    packages = "gnat-12 gcc-12 g++-12 gcc-12-plugin-dev"
    calls = [call.removeprefix("sudo ") for call in ubuntu_22_04.calls()]
    assert calls == ["update -q", f"install -q --no-install-recommends --yes {packages}"]
    assert "apt will remove that one" in done.stderr and "Ready to build kernels" in done.stdout
    assert Gnat.installed().gcc == ubuntu_22_04.bin / "gcc-12"

    needs.install_missing()
    assert len(ubuntu_22_04.calls()) == 2


def test_only_gnat_is_missing_where_its_gcc_is_whole(ubuntu_22_04):
    gcc(ubuntu_22_04.bin, 12, suffix="-12")
    plugin_headers(ubuntu_22_04.usr, 12)
    needs.install_missing()
    assert ubuntu_22_04.calls()[-1].endswith("--yes gnat-12")


def test_a_bare_system_gets_its_default_gnat_through_sudo(system, monkeypatch):
    (system.bin / "objcopy").unlink()
    system.offer(default=14, majors=[12, 13, 14])
    monkeypatch.setattr(os, "geteuid", lambda: 1000)
    needs.install_missing()
    packages = "gnat gcc-14 g++-14 gcc-14-plugin-dev binutils g++"
    options = "-q --no-install-recommends --yes --no-remove"
    assert system.calls() == ["sudo update -q", f"sudo install {options} {packages}"]
    text, is_ready = report()
    assert not is_ready and f"sudo apt-get install {packages}" in text
    assert "binutils: Not on PATH: objcopy." in text


def test_where_installing_cannot_work(ubuntu_22_04, monkeypatch):
    monkeypatch.setattr(os, "geteuid", lambda: 1000)
    script(ubuntu_22_04.bin / "apt-get", "exit 100")
    with pytest.raises(JobError, match=r"status 100.*sudo apt-get install gnat-12"):
        needs.install_missing()
    (ubuntu_22_04.bin / "sudo").unlink()
    with pytest.raises(InputError, match=r"sudo is not installed\. As root, run"):
        needs.install_missing()
    (ubuntu_22_04.bin / "apt-get").unlink()
    with pytest.raises(InputError, match="needs apt"):
        needs.install_missing()
    assert "apt-get" not in report()[0]


def test_apt_has_no_gnat_that_will_do(system):
    gcc(system.bin, 10)
    system.offer(default=10, majors=[9, 10])
    assert "apt's lists have none" in bindgen("doctor", "--install", status=1).stdout
    assert len(system.calls()) == 1


def test_a_numbered_gnatmake_stands_in_for_an_old_one(ubuntu_22_04):
    gnat(ubuntu_22_04.bin, 12, suffix="-12")
    installed = Gnat.installed()
    assert installed == Gnat(12, ubuntu_22_04.bin / "gnatmake-12")
    assert installed.gnatbind == ubuntu_22_04.bin / "gnatbind-12"
    with pytest.raises(InputError, match=r"gcc is of version 11, and GNAT of 12.*install gcc-12$"):
        _ = installed.gcc
    with pytest.raises(InputError, match=r"g\+\+ is of version 11, and GNAT of 12.*install g\+\+-12$"):
        installed.need("g++")
    text, is_ready = report()
    assert not is_ready and "sudo apt-get install gcc-12 g++-12 gcc-12-plugin-dev" in text
    assert "warning: gprbuild and verify look for GNAT by its plain names" in text


def test_debians_links_are_followed_and_nothing_is_run(system):
    gcc(system.bin, 11)
    for name in ("gnatmake", "gnatbind", "gcc"):
        script(system.bin / f"x86_64-linux-gnu-{name}-12", f"echo ran >> {system.log}")
    (system.bin / "gnatmake").symlink_to("x86_64-linux-gnu-gnatmake-12")
    installed = Gnat.installed()
    assert installed.gcc == system.bin / "x86_64-linux-gnu-gcc-12"
    assert installed.gnatbind == system.bin / "x86_64-linux-gnu-gnatbind-12"
    assert installed.fingerprint and not system.calls()


def test_a_private_toolchain_has_its_own_gcc(tmp_path, system, private, monkeypatch):
    plugin_headers(private.parent, 14)
    assert report()[1]
    (system.bin / "gnatmake").symlink_to(private / "gnatmake")
    for path in (os.environ["PATH"], str(system.bin)):
        monkeypatch.setenv("PATH", path)
        installed = Gnat.installed()
        assert installed.gcc == private / "gcc" and installed.gnatbind == private / "gnatbind"
        assert installed.need("g++") == private / "g++"
        assert installed.need("plugin") == tmp_path / "alire/lib/14/plugin/include"


def test_apt_is_no_cure_for_a_private_toolchains_plugin_headers(system, private):
    needs.install_missing()
    text, is_ready = report()
    assert not is_ready and not system.calls()
    assert "--enable-plugin" in text and "alire/lib/14/plugin/include" in text and "plugin-dev" not in text
    with pytest.raises(InputError, match="apt cannot complete it") as refused:
        Gnat.installed().need("plugin")
    assert "apt-get" not in str(refused.value)


def test_the_release_for_an_older_driver(tmp_path, toolkit):
    environment = driver(tmp_path, 12040)
    said = run(*BINDGEN_WITHOUT_TOOLKIT, "doctor", env=environment).stdout
    assert "bindgen fetches CUDA 12.4: the driver is for CUDA 12.4" in said and "warning" not in said
    said = bindgen("doctor", "--cuda-root", toolkit, env=environment).stdout
    assert "warning: CUDA 13.0 is newer than the driver" in said and "--cuda-version 12.4" in said
