"""Statements that fail no check. Shapes have the form that `loops` describes."""

from dataclasses import replace

from random_kernels import loops, slices
from random_kernels.ada_types import Array, Record, Scalar, Unconstrained, Variant
from random_kernels.expressions import condition, expression, noted, offset, place
from random_kernels.text import block, if_statement, indented

DEEPEST_NESTING = 2


def statements(scope, count=None):
    shapes = SIMPLE_SHAPES
    if scope.depth < DEEPEST_NESTING:
        shapes = SIMPLE_SHAPES + ENCLOSING_SHAPES
    lines = []
    for _ in range(count or scope.random.randint(1, 2)):
        lines += scope.first_that_applies(shapes, statements)
    return lines


def assign_scalar(scope, body):
    target = place(scope, lambda ada_type: isinstance(ada_type, Scalar), writable=True)
    if target is None:
        return None
    return [f"{target.name} := {expression(scope, target.type)};"]


def any_composite(scope, **conditions):
    wanted = scope.random.choice(scope.types.composites)
    return place(scope, lambda ada_type: ada_type == wanted, **conditions)


def assign_composite(scope, body):
    target = any_composite(scope, writable=True)
    if target is None:
        return None
    return [f"{target.name} := {expression(scope, target.type, depth=1)};"]


def assign_variant_component(scope, body):
    variant = place(scope, lambda ada_type: isinstance(ada_type, Variant), writable=True, depth=0)
    if variant is None:
        return None
    kind, component = scope.random.choice(list(enumerate(variant.type.alternatives)))
    value = expression(scope, component.type, depth=1)
    common = expression(scope, variant.type.common.type, depth=0)
    return if_statement(
        f"{variant.name}.Kind = {kind}",
        then_lines=[f"{variant.name}.{component.name} := {value};"],
        else_lines=[f"{variant.name} := (Kind => {kind}, Common => {common}, {component.name} => {value});"],
    )


def note_value(scope, body):
    noted_type = scope.random.choice(scope.types.scalars)
    return [noted(noted_type, expression(scope, noted_type, depth=3))]


def call_procedure(scope, body):
    procedures = [
        each
        for each in scope.subprograms
        if not each.result and not isinstance(each.parameter, Unconstrained)
    ]
    if not procedures:
        return None
    procedure = scope.random.choice(procedures)
    argument = place(scope, lambda ada_type: ada_type == procedure.parameter, writable=True, private=True)
    if argument is None:
        return None
    return [f"{procedure.name} ({argument.name}, Hash);"]


def exit_loop(scope, body):
    if not scope.loop_names:
        return None
    return [f"exit {scope.random.choice(scope.loop_names)} when {condition(scope)};"]


def choose_by_if(scope, body):
    return if_statement(condition(scope), body(scope.inside()), body(scope.inside()))


def choose_by_case(scope, body):
    alternatives = []
    for choice in ("0 | 5", "1 .. 3", "others"):
        alternatives += [f"when {choice} =>", *indented(body(scope.inside()))]
    return [f"case {offset(scope, 8)} is", *indented(alternatives), "end case;"]


def rename_part(scope, body):
    renamed = any_composite(scope)
    if renamed is None or not isinstance(renamed.type, Record | Array):
        return None
    view = replace(renamed, name=scope.new_name("View"))
    return block([f"{view.name} : {view.type.name} renames {renamed.name};"], body(scope.inside(view)))


SIMPLE_SHAPES = [
    assign_scalar,
    assign_scalar,
    assign_scalar,
    assign_scalar,
    assign_composite,
    assign_composite,
    assign_variant_component,
    note_value,
    note_value,
    call_procedure,
    call_procedure,
    exit_loop,
    *slices.SIMPLE_SHAPES,
]
ENCLOSING_SHAPES = [choose_by_if, choose_by_case, rename_part, *slices.ENCLOSING_SHAPES, *loops.SHAPES]
