"""Lets a store to shared memory wait until the checks that follow it have passed.

A store waits for its value, and ptxas moves nothing across a check. So a tile's loads would run one at a
time. Shared memory ends with a failed kernel, so nothing can tell that the store came late.
"""

import re
from collections import Counter

from bindgen.kernels.device.ptx.module import with_registers

_REPORT = r"(?:\s*(?:\.loc .*|(?:mov|cvta)\.[^;]*;)\n)*\s*bra \$Failed;\n"
_IN_THE_WAY = re.compile(rf"@(!?)(%r\d+)\s+bra\s+(\$L\d+);\n((?:\$L\d+:\n)*{_REPORT})\3:\n")
_FAILING = re.compile(rf"(?m)^(\$L\w+):\n(?=(?:\$L\w+:\n)*{_REPORT})")
_BRANCH = re.compile(r"\s*@!?%r\d+\s+bra\s+(\$L\w+);")
_STORE = re.compile(r"\s*st\.shared\.([usf](?:32|64))\s+\[(%r\w+)(\+-?\d+)?\], (%r\d+);")
_INDEPENDENT = re.compile(
    r"\s*(\.loc .*|(ld\.(global|param)|add|sub|mul|mad|fma|neg|min|max|and|or|xor|not|shl|shr"
    r"|mov|cvta?|setp|selp)\.[^;]*;)"
)


def _straightened(function: str) -> str:
    """Moves failures to the end, so that the checks in between make one run with no label."""
    uses, moved = Counter(re.findall(r"\$L\d+\b", function)), list[str]()

    def inverted(check: re.Match[str]) -> str:
        negated, condition, passed, failure = check.groups()
        moved.append(f"{passed}_failed:\n{failure}")
        return f"@{'' if negated else '!'}{condition} bra {passed}_failed;\n" + f"{passed}:\n" * (
            uses[passed] > 2
        )

    function = _IN_THE_WAY.sub(inverted, function)
    return function.replace("\n$Failed:\n", f"\n{''.join(moved)}$Failed:\n")


def defer_shared_stores(function: str) -> str:
    if "$Failed:" not in function or "st.shared" not in function:
        return function
    function = _straightened(function)
    failing, place = set(_FAILING.findall(function)), ""
    lines, waiting, registers = list[str](), list[str](), dict[str, str]()
    for line in function.split("\n"):
        place = line if line.lstrip().startswith(".loc ") else place
        if store := _STORE.fullmatch(line):
            kind, address, offset, value = store.groups("")
            late = f"%late{len(registers) // 2}"
            registers |= {f"{late}_at": "u64", late: kind}
            lines += (f"\tmov.u64 {late}_at, {address};", f"\tmov.{kind} {late}, {value};")
            waiting += (place, f"\tst.shared.{kind} [{late}_at{offset}], {late};")
            continue
        branch = _BRANCH.fullmatch(line)
        if waiting and not (_INDEPENDENT.fullmatch(line) or (branch and branch[1] in failing)):
            lines += (*waiting, place)
            waiting.clear()
        lines.append(line)
    return with_registers("\n".join(lines), registers)
