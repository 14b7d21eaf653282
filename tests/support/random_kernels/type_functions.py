"""Writes two functions for each type T, which connect it with every other type.

`Make_T` gives a valid value for any word, often an extreme one. `Digest_T` gives a word that depends on all
of a value.
"""

from random_kernels.ada_types import Array, Enumerated, Fixed, Floating, Modular, Record, Signed, Variant
from random_kernels.text import indented, loop_statement, subprogram_body


def make(ada_type, word):
    return f"Make_{ada_type.name} ({word})"


def digest(ada_type, value):
    return f"Digest_{ada_type.name} ({value})"


def make_profile(ada_type):
    return f"function Make_{ada_type.name} (Seed : Word) return {ada_type.name}"


def digest_profile(ada_type):
    return f"function Digest_{ada_type.name} (Item : {ada_type.name}) return Word"


def make_body(ada_type):
    profile = make_profile(ada_type)
    match ada_type:
        case Array():
            fill = ["Next := Mix (Next, 1);", f"Element := {make(ada_type.element, 'Next')};"]
            declarations = [f"Result : {ada_type.name};", "Next : Word := Seed;"]
            body = [*loop_statement("for Element of Result", fill), "return Result;"]
            return subprogram_body(profile, declarations, body)
        case Variant():
            cases = []
            common = make(ada_type.common.type, "Mix (Seed, 1)")
            for kind, alternative in enumerate(ada_type.alternatives):
                own = make(alternative.type, "Mix (Seed, 2)")
                cases.append(f"when {kind} => return ({kind}, {common}, {own});")
            selection = f"case {ada_type.name}_Kind (Seed mod {len(cases)}) is"
            return subprogram_body(profile, [], [selection, *indented(cases), "end case;"])
        case Record():
            assignments = []
            for number, component in enumerate(ada_type.components):
                value = make(component.type, f"Mix (Seed, {number})")
                assignments.append(f"Result.{component.name} := {value};")
            return subprogram_body(profile, [f"Result : {ada_type.name};"], [*assignments, "return Result;"])
    return subprogram_body(profile, [], [f"return {_scalar_of_seed(ada_type)};"])


def _scalar_of_seed(scalar):
    name = scalar.name
    match scalar:
        case Signed() if scalar.bits > 64:
            return _often_extreme(name, f"{name} (Wide_Signed_Bits (Seed, {scalar.bits}))")
        case Signed():
            return _often_extreme(name, f"{name} (Signed_Bits (Seed, {scalar.bits}))")
        case Modular() if scalar.bits > 64:
            return _often_extreme(name, f"{name}'Mod (Widen (Seed))")
        case Modular():
            return _often_extreme(name, f"{name}'Mod (Mix (Seed, 0))")
        case Enumerated():
            return f"{name}'Val ({scalar.first_position} + Seed mod {scalar.count})"
        case Floating():
            return f"{name} (Signed_Bits (Seed, 12)) / 4.0"
        case Fixed():
            return f"{name}'Fixed_Value (Signed_Bits (Seed, 14))"
    raise ValueError(scalar)


def _often_extreme(name, any_value):
    small_value = f"{name} (Seed / 8 mod 4)"
    alternatives = [
        f"when 0 => {name}'First",
        f"when 1 => {name}'Last",
        f"when 2 => {small_value}",
        f"when others => {any_value}",
    ]
    return f"(case Seed mod 8 is {', '.join(alternatives)})"


def digest_body(ada_type):
    def include(part_type, part):
        return f"Result := Mix (Result, {digest(part_type, part)});"

    match ada_type:
        case Array():
            steps = loop_statement("for Element of Item", [include(ada_type.element, "Element")])
        case Variant():
            cases = []
            for kind, alternative in enumerate(ada_type.alternatives):
                step = include(alternative.type, f"Item.{alternative.name}")
                cases.append(f"when {kind} => {step}")
            steps = [
                include(ada_type.common.type, "Item.Common"),
                "case Item.Kind is",
                *indented(cases),
                "end case;",
            ]
        case Record():
            steps = [include(component.type, f"Item.{component.name}") for component in ada_type.components]
        case _:
            return subprogram_body(digest_profile(ada_type), [], [f"return {_word_of_item(ada_type)};"])
    return subprogram_body(digest_profile(ada_type), ["Result : Word := 0;"], [*steps, "return Result;"])


def _word_of_item(scalar):
    match scalar:
        case Signed() if scalar.bits > 64:
            return "Fold (To_Unsigned (Integer_128 (Item)))"
        case Modular() if scalar.bits > 64:
            return "Fold (Unsigned_128 (Item))"
        case Signed() | Modular():
            return "Word'Mod (Item)"
        case Enumerated():
            return f"{scalar.name}'Pos (Item)"
        case Floating():
            return "Word'Mod (Integer (4.0 * Item))"
        case Fixed():
            return "Word'Mod (Integer'Integer_Value (Item))"
    raise ValueError(scalar)


def tame_profile(floating):
    return f"function Tame_{floating.name} (Item : {floating.name}) return {floating.name}"


def tame_body(floating):
    """Brings the result of an operation back among the values on which the next one is exact."""
    result = f"{floating.name} (Integer (4.0 * Item) rem 2048) / 4.0"
    return subprogram_body(tame_profile(floating), [], [f"return {result};"])
