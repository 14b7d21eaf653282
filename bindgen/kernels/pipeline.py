"""One build of sources that have no project: to an executable, or to a fat binary with a Python module."""

from pathlib import Path

from bindgen.kernels import modules
from bindgen.kernels.cuda_c.specs import write_specs
from bindgen.kernels.device.linking import DeviceProgram
from bindgen.kernels.host import linking
from bindgen.kernels.host.gnatmake import Gnatmake
from bindgen.kernels.options import Options
from bindgen.kernels.products import Product
from bindgen.kernels.program import SIMULATED_SUFFIX, PlainSources
from bindgen.kernels.request import BuildRequest, no_main_to_run
from bindgen.kernels.setup import Setup, make_setup
from bindgen.kernels.sources import cuda_c_files_in
from bindgen.kernels.toolchain.gnat import Gnat
from bindgen.support.files import locked


def build(program: PlainSources, request: BuildRequest) -> Product:
    setup = _setup(program, request)
    with locked(setup.work):
        write_specs(setup, setup.generated_specs)
        gnatmake = Gnatmake(setup, program)
        main = gnatmake.find_main()
        if request.needs_main and not main:
            raise no_main_to_run(program.named or program.folder)
        host = gnatmake.compile(main)
        device = modules.link_device(setup, host)
        if not main:
            return modules.python_module(setup, device, program.folder)

        name = main.stem + SIMULATED_SUFFIX if setup.options.simulate else main.stem
        output = setup.options.output or program.folder / name
        additions, kept = _additions(setup, device, output)
        executable = gnatmake.link(main, host, additions.files, additions.switches)
        linking.deliver(executable, output)
        others = [*kept, *linking.deliver_libraries(setup, output)]
        return Product(kind="executable", path=output, others=others, needs_gpu=not setup.options.simulate)


def _setup(program: PlainSources, request: BuildRequest) -> Setup:
    gnat = Gnat.installed()  # First, since the snapshot may take a download.
    snapshot, stored, toolkit = request.snapshot()
    setup = make_setup(
        name=program.name,
        options=Options(**request.options),
        gnat=gnat,
        toolkit=toolkit,
        snapshot=snapshot,
        stored=stored,
        verbose=request.verbose,
        work=request.work_folder(program.folder, program.name),
        cuda_c_files=cuda_c_files_in(program.source_dirs),
    )
    setup.announce()
    return setup


def _additions(
    setup: Setup, device: DeviceProgram | None, output: Path
) -> tuple[linking.Additions, list[Path]]:
    """Also returns what --keep-c and --keep-ptx have written."""
    of_cuda_c = modules.cuda_c_objects(setup, list(setup.cuda_c_files))
    module = modules.module_objects(setup, device, output)
    return linking.for_executable(setup, [*of_cuda_c, *module.objects]), module.kept
