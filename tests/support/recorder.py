"""A C library with the real prototypes that checks each argument, and callers for every wrapper.

Argument number k is made of the byte 0x10 + k, and its output of 0x50 + k. Every count is 3.
A caller prints one line for each function: its name and the first byte of each output.
"""

import re

COUNT = 3
RETURNED = ("result", "string buffer", "count-then-fill")
RESULT = 0x4F
PRELUDE = r"""
#include <cuda.h>
#include <cuda_runtime.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
int recorder_armed, recorder_status;
#define EXPECT(fact) if (!(fact)) printf("WRONG %s: %s\n", __func__, #fact), fflush(stdout)
#define MADE_OF(x, byte) EXPECT(*(unsigned char *)&(x) == byte && (sizeof(x) > 8 || ((unsigned char *)&(x))[sizeof(x) / 2] == byte))
"""


class Function:
    def __init__(self, entry, enums):
        self.entry, self.params, self._enums = entry, entry["params"], enums

    def counted(self, count):
        return [p for p in self.params if p.get("length") == count["name"] and p["role"] != "memory"]

    def length(self, param):
        return COUNT * ("length" in param) + param.get("extra", 0) or 1

    def is_output(self, param):
        return param.get("direction", "in") != "in"

    def is_text(self, param):
        return param["abi"] == "**char" or param["role"] == "string buffer"

    def enum_value(self, param):
        """An enumeration must come back as one of its values."""
        return self._enums.get(param["type"].removesuffix(" *").removeprefix("enum "))

    def first_byte(self, number, param):
        value = self.enum_value(param)
        return ord("r") if self.is_text(param) else 0x50 + number if value is None else value & 0xFF

    def expected(self):
        result = self.entry["result"]["abi"]
        own = (
            []
            if self.entry.get("raises") or result == "void"
            else [ord("r") if result == "*char" else RESULT]
        )
        return own + [self.first_byte(n, p) for n, p in enumerate(self.params) if self.is_output(p)]

    # ---- C ----

    def _c_checks(self, number, param):
        name, role, byte, last = f"p{number}", param["role"], 0x10 + number, self.length(param) - 1
        if role in ("length", "filled"):
            kind, value = self.counted(param)[0]["role"], f"*{name}" if role == "filled" else name
            return {"count-then-fill": "", "string buffer": f"EXPECT({value} > 8);"}.get(
                kind, f"EXPECT({value} == {COUNT});"
            )
        if role in ("value", "memory", "raw"):
            return f"MADE_OF({name}, {byte});"
        if role == "string":
            return f'EXPECT(!strcmp({name}, "s{number}"));'
        if role == "arguments":
            return f"MADE_OF(*(int *){name}[0], {byte});"
        return f"MADE_OF({name}[0], {byte}); MADE_OF({name}[{last}], {byte});" * (
            param.get("direction") != "out"
        )

    def _c_output(self, number, param):
        name, length = f"p{number}", self.length(param)
        if param["role"] == "filled" and self.counted(param)[0]["role"] == "count-then-fill":
            return f"*{name} = {COUNT};"
        if not self.is_output(param):
            return ""
        if self.is_text(param):
            return f'strcpy({name}, "r");' if param["role"] == "string buffer" else f'*{name} = "r";'
        if (value := self.enum_value(param)) is not None:
            return f"*{name} = {value};"
        return f"if ({name}) memset((void *){name}, {0x50 + number}, {8 if param['abi'] == '*void' else f'{length} * sizeof *{name}'});"

    def c(self):
        entry, result = self.entry, self.entry["result"]
        params = ", ".join(f"__typeof__({p['type']}) p{n}" for n, p in enumerate(self.params)) or "void"
        steps = [step(n, p) for step in (self._c_checks, self._c_output) for n, p in enumerate(self.params)]
        ending = f"__typeof__({result['type']}) r; memset(&r, {RESULT}, sizeof r); return r;"
        ending = (
            "return 0;"
            if entry.get("raises")
            else {"void": "", "*char": 'return "r";'}.get(result["abi"], ending)
        )
        early = "if (recorder_status) return recorder_status;" * bool(entry.get("raises"))
        if entry["name"] == "cudaRuntimeGetVersion":  # The bindings ask first.
            early = "if (!recorder_armed) return *p0 = CUDART_VERSION, 0;"
        elif "ErrorString" in entry["name"] and result["abi"] == "*char":
            early = 'if (recorder_status) return "as CUDA says";'
        return f"#undef {entry['symbol']}\n__typeof__({result['type']}) {entry['symbol']}({params}) {{ {early} {' '.join(steps)} {ending} }}"

    # ---- Ada ----

    def ada(self, profiles):
        marks, result = profiles[self.entry["host"]]
        hidden = [p for p in self.params if p["role"] in (*RETURNED, "length")]
        hidden += [p for p in self.params if p["role"] == "filled" and self.counted(p)[0]["role"] in RETURNED]
        visible = [(n, p) for n, p in enumerate(self.params) if p not in hidden]
        declarations, actuals, outputs = [], [], {}
        for (number, param), mark in zip(visible, marks, strict=False):
            role, name = param["role"], f"P{number}"
            bounds = f" (1 .. {self.length(param)})" * (role == "array")
            if role not in ("string", "arguments"):
                declarations.append(
                    f"{name} : aliased {mark.removeprefix('access constant ')}{bounds} with Import, Address => Slot ({number});"
                )
            reference = f"{name}'Access" if mark.startswith("access ") else name
            actuals.append(
                {"string": f'"s{number}"', "arguments": f"(1 => Slot ({number}))"}.get(role, reference)
            )
            if self.is_output(param):
                outputs[number] = f"{name}'Address"
        call = self.entry["host"] + f" ({', '.join(actuals)})" * bool(actuals)
        returned = [n for n, p in enumerate(self.params) if p["role"] in RETURNED] or [-1] * bool(result)
        if len(returned) > 1:
            outputs |= {n: f"R.{name}'Address" for n, name in zip(returned, profiles[result], strict=True)}
        elif returned:
            outputs[returned[0]] = "R'Address"
        declarations += [f"R : aliased constant {result} := {call};"] * bool(result)
        shown = "".join(f" & Byte ({outputs[number]})" for number in sorted(outputs))
        return f'Reset; declare {" ".join(declarations)} begin {"" if result else call + ";"} Put_Line ("{self.entry["name"]}"{shown}); end;'


def ada_profiles(folder):
    """The types of each wrapper's parameters and result, and the components of each result record."""
    found = {}
    for spec in folder.glob("cuda-*_api.ads"):
        unit, text = f"CUDA.{spec.stem[5:].title()}", re.sub(r"\s+", " ", spec.read_text())
        own = set(re.findall(r"type (\w+)", text))

        def qualified(mark, unit=unit, own=own):
            return re.sub(
                r"(?<![\w.])\w+$", lambda last: f"{unit}.{last[0]}" if last[0] in own else last[0], mark
            )

        for name, params, result in re.findall(
            r"(?:function|procedure) (\w+)(?: \(((?:(?!function |procedure ).)*?)\))?(?: return ([\w.]+))? with (?:Obsolescent, )?Inline",
            text,
        ):
            marks = [
                re.sub(r"^(in )?out | :=.*", "", each.partition(" : ")[2])
                for each in params.split("; ")
                if each
            ]
            found[f"{unit}.{name}"] = (list(map(qualified, marks)), qualified(result))
        for name, components in re.findall(
            r"type (\w+_Result) \(\w+ : Natural\) is record (.*?) end record", text
        ):
            found[f"{unit}.{name}"] = re.findall(r"(\w+) :", components)
    return found


def functions_of(manifest):
    declarations = manifest["declarations"]
    enums = {
        e["enum"].removeprefix("enum "): e["value"]
        for e in declarations
        if e["kind"] == "enumerator" and "enum" in e
    }
    for _ in range(3):
        typedefs = (e for e in declarations if e["kind"] == "typedef" and e.get("c"))
        enums |= {
            e["name"]: enums[behind]
            for e in typedefs
            if (behind := e["c"].split()[-2]) in enums and "*" not in e["c"]
        }
    wrapped = (e for e in declarations if e["kind"] == "function" and e.get("host") and e["symbol"])
    return [Function(entry, enums) for entry in wrapped]


ADA_MAIN = """with Ada.Text_IO; use Ada.Text_IO; with Interfaces.C.Extensions, Interfaces.C.Strings; use Interfaces.C; with System;
with CUDA.Driver_Api, CUDA.Runtime_Api, CUDA.Driver_Types, CUDA.Library_Types, CUDA.Stddef, CUDA.Stdint; use CUDA;
with CUDA.Surface_Types, CUDA.Texture_Types, CUDA.Vector_Types;
procedure Main is
   Armed : Integer with Import, External_Name => "recorder_armed";
   Slots : array (0 .. 23) of String (1 .. 8192) with Alignment => 4096, Volatile;
   function Slot (Number : Natural) return System.Address is (Slots (Number)'Address);
   procedure Reset is begin for N in Slots'Range loop Slots (N) := (others => Character'Val (16 + N)); end loop; end;
   function Byte (Place : System.Address) return String is
      First : Character with Import, Address => Place;
   begin return Integer'Image (Character'Pos (First)); end;
%s
begin Armed := 1; %s end;
"""


def ada_main(functions, folder):
    profiles = ada_profiles(folder)
    callers = "\n".join(
        f"procedure Call_{n} is begin {each.ada(profiles)} end;" for n, each in enumerate(functions)
    )
    return ADA_MAIN % (callers, " ".join(f"Call_{n};" for n in range(len(functions))))
