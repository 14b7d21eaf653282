"""Finds what a macro does with each of its arguments, by going up clang's tree from where that stands.

An argument whose type is not known yet is an expression with an error in it. clang keeps the tree around
such a one, as it does in a template of C++, and only leaves out the types that depend on it.
"""

import re
from enum import Enum, auto
from typing import NamedTuple

from bindgen.model.types import VOID, CType, Pointer, Scalar
from bindgen.parse import libclang as clang
from bindgen.parse.libclang import TypeKind
from bindgen.parse.macros.expansions import Expansion
from bindgen.parse.macros.probe_types import INT, LONG, ProbeTypes
from bindgen.parse.macros.tree import Kind, Node
from bindgen.parse.type_reader import scalar_of

_ARGUMENT = re.compile(r"bindgen_(?:argument|unknown)_(\d+)_")
_ORDERINGS = ("<", ">", "<=", ">=")
_ONLY_FOR_INTEGERS = {"~", "&", "|", "^", "<<"}
# The low bits of their results follow from the low bits of their operands.
_KEEPING_LOW_BITS = {"+", "-", "*", *_ONLY_FOR_INTEGERS}
_CHOICE = "?:"
_NEGATION = "negation"


class How(Enum):
    # These come with a type, and the first of them that a parameter has gives it its own.
    CONVERTED = auto()  # As an argument or by an assignment.
    CAST = auto()
    BESIDE = auto()  # It meets an operand whose type it takes.
    COUNT = auto()  # An index or a shift, for which any integer will do.
    # These say nothing of the type, but would show if it were too narrow.
    TESTED = auto()  # For being zero.
    PASSED_ON = auto()  # As the result, to a variadic function, or to what is not known yet.
    COMPUTED = auto()  # The same, after arithmetic.
    SIGN_TESTED = auto()
    ORDERED = auto()
    DIVIDED = auto()  # Or shifted right.
    FOLLOWED = auto()  # To a member, an element, a target or a call.
    # These need more than a value.
    CHANGED = auto()  # Or its address is taken.
    MEASURED = auto()


class Use(NamedTuple):
    how: How
    type: CType | None = None


def find_uses(body: Node, expansion: Expansion, types: ProbeTypes) -> list[list[Use] | None]:
    """For each parameter. None for one that stands where C takes no value, such as for a type or a member."""
    places: list[list[Node]] = [[] for _ in expansion.macro.params]
    for node in body.walk():
        if node.kind == Kind.NAME and (argument := _ARGUMENT.fullmatch(node.name)):
            places[int(argument[1])].append(node)

    all_positions = expansion.positions_of_arguments()
    uses: list[list[Use] | None] = []
    for index, nodes in enumerate(places):
        positions = all_positions.get(index, [])
        if len(nodes) != len(positions):
            # clang shows the left of `?:` more than once.
            uses.append(None if len(nodes) < len(positions) else [Use(How.PASSED_ON)])
            continue
        pairs = zip(nodes, positions, strict=True)
        found = [_Way(expansion, position, types).use_of(node) for node, position in pairs]
        uses.append([use for use in found if use])
    return uses


class _Way:
    """The way of one occurrence of an argument, through arithmetic, to what uses it."""

    def __init__(self, expansion: Expansion, position: int, types: ProbeTypes) -> None:
        self._expansion = expansion
        self._position = position
        self._types = types
        self._operators: set[str] = set()  # Those that it has gone through.
        self._has_met_unknown = False
        self._has_met_unsigned_int = False

    def use_of(self, name: Node) -> Use | None:
        """None if the value is thrown away."""
        if any(node.kind == Kind.SIZEOF for node in name.ancestors()):
            return Use(How.MEASURED)
        step: Node | Use | None = name
        while isinstance(step, Node):
            step = self._step(step.with_wrappers())
        return step

    def _step(self, node: Node) -> Node | Use | None:
        """Gives the node to go on from, or else the use."""
        parent = node.parent
        assert parent
        match parent.kind:
            case Kind.CALL if node.index > 0:
                return self._converted(self._parameter_type(parent, node.index - 1))
            case Kind.CAST:
                return self._cast(parent)
            case Kind.VARIABLE if "__auto_type" not in self._expansion.tokens:
                return self._converted(self._types.of_value(clang.cursor_type(parent.cursor)))
            case Kind.BRACES:
                return self._converted(self._component_type(parent, node.index))
            case Kind.IMPLICIT if parent.is_designated_value:
                return self._converted(self._designated_type(parent))
            case Kind.UNARY:
                return self._unary(parent)
            case Kind.BINARY:
                return self._binary(parent, node)
            case Kind.COMPOUND_ASSIGNMENT:
                return self._compound_assignment(parent, node)
            case Kind.CONDITIONAL if node.index > 0:
                return self._through(parent, _CHOICE, other=parent.children[3 - node.index])
            case Kind.SUBSCRIPT if node.index == 1:
                return Use(How.COUNT, LONG)
            case Kind.SUBSCRIPT | Kind.MEMBER | Kind.CALL:
                return Use(How.FOLLOWED)
            case Kind.CONDITIONAL | Kind.IF | Kind.WHILE if node.index == 0:
                return self._tested()
            case Kind.BLOCK if node.is_last and parent.parent:
                if parent.parent.kind == Kind.STATEMENT_EXPRESSION:
                    return parent.parent
        return self._passed_on()

    # Where the way ends

    @property
    def _is_computed(self) -> bool:
        return bool(self._operators - {_CHOICE})

    def _passed_on(self) -> Use:
        return Use(How.COMPUTED if self._is_computed else How.PASSED_ON)

    def _tested(self) -> Use:
        return self._passed_on() if self._operators else Use(How.TESTED)

    def _converted(self, ctype: CType | None, how: How = How.CONVERTED) -> Use:
        """The value becomes one of that type. The argument may have it if that changes nothing on the way."""
        types = self._types
        if ctype is None:
            return self._passed_on()
        if not self._is_computed:
            return Use(how, ctype)
        if pointer := types.pointer(ctype):
            is_offset = self._operators <= {"+", "-", _CHOICE} and not self._has_met_unknown
            keeps_stride = how is How.CONVERTED and not types.is_void(pointer.target)
            return Use(how, ctype) if is_offset and keeps_stride else self._passed_on()
        scalar = types.scalar(ctype)
        if scalar is None or scalar.kind == "bool":
            return self._passed_on()
        if scalar.kind == "float" and self._operators & _ONLY_FOR_INTEGERS:
            return self._passed_on()
        if self._has_met_unsigned_int and (scalar.kind == "float" or scalar.size > INT.size):
            return self._passed_on()  # An int would have lost its sign there, and this type would not.
        return Use(how, types.promoted(ctype))

    def _cast(self, cast: Node) -> Use | None:
        ctype = self._types.of_value(clang.cursor_type(cast.cursor))
        if self._types.is_void(ctype):
            return None
        if isinstance(ctype, Pointer) and _points_to_bytes(ctype) and _is_offset(cast):
            ctype = Pointer(VOID, ctype.qualifiers)  # `(char *)(p) + 8` counts the bytes of any object.
        # In `(int)((x) * 100)`, the cast is there because x is no int.
        may_be_floating = self._is_computed and not self._operators & _ONLY_FOR_INTEGERS
        if may_be_floating and self._types.is_integer(ctype):
            return self._passed_on()
        return self._converted(ctype, How.CAST)

    def _beside(self, ctype: CType) -> Use:
        return self._converted(self._types.promoted(ctype), How.BESIDE)

    # Operators

    def _through(self, operation: Node, operator: str, other: Node) -> Node | Use:
        ctype = self._type_of(other)
        if ctype and self._types.is_floating(ctype):
            # A float would leave the precision to the argument.
            is_float = self._types.promoted(ctype) != ctype
            return Use(How.COMPUTED) if is_float else self._beside(ctype)
        self._operators.add(operator)
        scalar = self._types.scalar(ctype)
        if scalar and scalar.size == INT.size and not scalar.signed:
            self._has_met_unsigned_int = True
        if ctype is None and operator != _CHOICE:
            self._has_met_unknown = True
        return operation

    def _unary(self, operation: Node) -> Node | Use:
        match operation.operator:
            case "++" | "--" | "&":
                return Use(How.CHANGED)
            case "*":
                return Use(How.FOLLOWED)
            case "!":
                return self._tested()
            case "+" | "-":
                self._operators.add(_NEGATION)
            case "~":
                self._operators.add("~")
            case _:
                return self._passed_on()
        return operation

    def _binary(self, operation: Node, operand: Node) -> Node | Use | None:
        operator = operation.operator
        other = operation.children[1 - operand.index]
        is_left = operand.index == 0
        if operator == ",":
            return None
        if operator == "=":
            return Use(How.CHANGED) if is_left else self._converted(self._type_of(other))
        if operator in ("&&", "||"):
            return self._tested()
        if operator in ("==", "!=", *_ORDERINGS):
            return self._comparison(operator, other)
        if operator in ("<<", ">>"):
            if not is_left:
                return Use(How.COUNT, INT)
            if operator == ">>":
                return Use(How.DIVIDED)
            self._operators.add(operator)
            return operation
        return self._arithmetic(operation, other)

    def _arithmetic(self, operation: Node, other: Node) -> Node | Use:
        operator = operation.operator
        ctype = self._type_of(other)
        if self._types.pointer(ctype):
            # Beside a minus it may be a pointer too.
            return Use(How.COUNT, LONG) if operator == "+" else Use(How.COMPUTED)
        scalar = self._types.scalar(ctype)
        if ctype and scalar and scalar.kind != "float":
            is_mask = operator == "&" and _has_no_sign(other, scalar.signed)
            # Every integer becomes one of 64 bits beside it. Beside a plus, the argument may be a pointer.
            is_widest = scalar.size >= LONG.size and operator not in ("+", "-")
            if is_mask or is_widest:
                return self._beside(ctype)
        if operator in _KEEPING_LOW_BITS or self._types.is_floating(ctype):
            return self._through(operation, operator, other)
        return Use(How.DIVIDED)

    def _comparison(self, operator: str, other: Node) -> Use:
        ctype = self._type_of(other)
        constant = _constant(other) if self._types.is_integer(ctype) else None
        if ctype and constant is None:
            return self._beside(ctype)
        if operator in _ORDERINGS:
            return Use(How.SIGN_TESTED if constant == 0 else How.ORDERED)
        if other.unwrapped().kind == Kind.NAME and (enum := self._types.enum_of(other.unwrapped().name)):
            return self._beside(enum)
        if operator == "!=" and constant == 0:
            return self._tested()
        return self._passed_on()

    def _compound_assignment(self, operation: Node, operand: Node) -> Use:
        if operand.index == 0:
            return Use(How.CHANGED)
        operator = operation.operator.removesuffix("=")
        ctype = self._type_of(operation.children[0])
        if self._types.pointer(ctype):
            return Use(How.COUNT, LONG)
        if operator in ("<<", ">>"):
            return Use(How.COUNT, INT)
        if operator not in _KEEPING_LOW_BITS and not self._types.is_floating(ctype):
            return Use(How.DIVIDED)
        self._operators.add(operator)
        return self._converted(ctype)

    # The types of what is around it

    def _type_of(self, expression: Node) -> CType | None:
        """Before any conversion. A call has its function's result, even if an argument is not known."""
        node = expression.unwrapped()
        if node.kind == Kind.CALL and (function := _called_type(node)):
            return self._types.of_value(clang.result_type(function))
        return self._types.of_value(clang.cursor_type(node.cursor))

    def _parameter_type(self, call: Node, index: int) -> CType | None:
        function = _called_type(call)
        if function is None or index >= clang.param_count(function):
            return None
        return self._types.of_value(clang.param_type(function, index))

    def _component_type(self, braces: Node, index: int) -> CType | None:
        """None where designators or braces that C lets one leave out could shift the components."""
        whole = _initialized_type(braces)
        if whole is None or any(child.is_designated_value for child in braces.children):
            return None
        if whole.kind in (TypeKind.ARRAY, TypeKind.OPEN_ARRAY):
            components = [clang.element_type(whole)] * (index + 1)
        else:
            components = [clang.cursor_type(field) for field in clang.fields(whole) if clang.spelling(field)]
        if index >= len(components) or not all(map(_is_scalar, components[: index + 1])):
            return None
        return self._types.of_value(components[index])

    def _designated_type(self, value: Node) -> CType | None:
        assert value.parent
        whole = _initialized_type(value.parent)
        name = self._expansion.designator_before(self._position)
        for field in clang.fields(whole) if whole else ():
            if clang.spelling(field) == name and _is_scalar(clang.cursor_type(field)):
                return self._types.of_value(clang.cursor_type(field))
        return None


def _constant(expression: Node) -> int | float | None:
    """The expression must have a type."""
    if any(node.kind == Kind.CALL or _depends_on_unknown(node) for node in expression.walk()):
        return None
    return clang.evaluate(expression.unwrapped().cursor)


def _depends_on_unknown(node: Node) -> bool:
    return node.kind == Kind.NAME and node.name.startswith("bindgen_unknown")


def _has_no_sign(expression: Node, is_signed: bool) -> bool:
    if not is_signed:
        return True
    constant = _constant(expression)
    return constant is not None and constant >= 0


def _points_to_bytes(pointer: Pointer) -> bool:
    return isinstance(pointer.target, Scalar) and pointer.target.size == 1


def _is_offset(expression: Node) -> bool:
    outer = expression.with_wrappers().parent
    return outer is not None and outer.kind == Kind.BINARY and outer.operator in ("+", "-")


def _called_type(call: Node) -> clang.Type | None:
    callee = call.children[0].unwrapped()
    if callee.operator == "*":
        callee = callee.children[0].unwrapped()
    # A built-in function has its type only in its declaration.
    ctype: clang.Type = clang.cursor_type(
        clang.referenced(callee.cursor) if callee.kind == Kind.NAME else callee.cursor
    )
    while ctype.kind in (TypeKind.ELABORATED, TypeKind.TYPEDEF, TypeKind.POINTER):
        if ctype.kind == TypeKind.POINTER:
            ctype = clang.pointee(ctype)
        else:
            ctype = clang.underlying_type(clang.declaration(ctype))
    return ctype if clang.canonical(ctype).kind == TypeKind.FUNCTION else None


def _initialized_type(braces: Node) -> clang.Type | None:
    owner = braces.parent
    if owner is None or owner.kind not in (Kind.COMPOUND_LITERAL, Kind.VARIABLE):
        return None
    ctype: clang.Type = clang.canonical(clang.cursor_type(owner.cursor))
    return ctype if ctype.kind in (TypeKind.RECORD, TypeKind.ARRAY, TypeKind.OPEN_ARRAY) else None


def _is_scalar(ctype: clang.Type) -> bool:
    return scalar_of(ctype) is not None or clang.canonical(ctype).kind == TypeKind.POINTER
