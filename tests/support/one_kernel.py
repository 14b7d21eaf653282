"""Writes a small program around one kernel.

Tests expect messages at certain lines, so each part of the program has a line of its own, which it shares
with the fixed text.
"""

from helpers import write

_SPEC = """\
package K is {spec}
{profile} with CUDA_Global;
end K;
"""
_BODY = """\
with CUDA.Device; use CUDA.Device; with CUDA.Runtime_Api; use CUDA.Runtime_Api; {withs}
package body K is {declarations}
{profile} is begin
{body}
end Run; end K;
"""
_MAIN = """\
with K; use K; with CUDA.Runtime_Api; use CUDA.Runtime_Api;
procedure Main is {before} begin
pragma CUDA_Execute ({call}, {launch});
Device_Synchronize; {after}
end Main;
"""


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
    """The kernel is K.Run. Returns the folder.

    In k.adb, `declarations` start at line 2 and `body` at line 4. The launch is at line 3 of main.adb.
    `before` holds the declarations of Main, and `after` its statements once the kernel has ended.
    """
    profile = f"procedure Run ({params})" if params else "procedure Run"
    call = f"Run ({arguments})" if arguments else "Run"
    files = {
        "k.ads": _SPEC.format(spec=spec, profile=profile),
        "k.adb": _BODY.format(withs=withs, declarations=declarations, profile=profile, body=body),
        "main.adb": _MAIN.format(before=before, call=call, launch=launch, after=after),
    }
    return write(folder, files)
