"""Writes a small program around one kernel."""

from helpers import write


def program(
    folder,
    body,
    *,
    declarations="",
    params="",
    withs="",
    spec="",
    arguments="",
    launch="1, 1",
    before="",
    after="",
):
    """The kernel's statements start at line 4 of k.adb, its declarations at line 2, and the launch is at line 3 of main.adb."""
    profile = f"procedure Run{f' ({params})' * bool(params)}"
    return write(
        folder,
        {
            "k.ads": f"package K is {spec}\n{profile} with CUDA_Global;\nend K;\n",
            "k.adb": f"with CUDA.Device; use CUDA.Device; with CUDA.Runtime_Api; use CUDA.Runtime_Api; {withs}\n"
            f"package body K is {declarations}\n{profile} is begin\n{body}\nend Run; end K;\n",
            "main.adb": f"with K; use K; with CUDA.Runtime_Api; use CUDA.Runtime_Api;\nprocedure Main is {before} begin\n"
            f"pragma CUDA_Execute (Run{f' ({arguments})' * bool(arguments)}, {launch});\nDevice_Synchronize; {after}\nend Main;\n",
        },
    )
