"""Finds what a macro does with each of its arguments, by going up clang's tree from where that stands.

An argument whose type is not known yet is an expression with an error in it. clang keeps the tree around
such a one, as it does in a template of C++, and only leaves out the types that depend on it.
"""

import re
from enum import Enum, auto
from typing import NamedTuple

from bindgen.model.types import VOID, CType, Pointer, Scalar
from bindgen.parse import libclang as clang
from bindgen.parse.macros import operands
from bindgen.parse.macros.expansions import Expansion
from bindgen.parse.macros.probe_types import INT, LONG, ProbeTypes
from bindgen.parse.macros.tree import Kind, Node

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
    COMPARED = auto()  # With a signed integer, which C would widen for a wider argument.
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
        self._may_cancel = False  # A difference can be exact in integers, and lost in doubles.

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
                return self._converted(operands.parameter_type(parent, node.index - 1, self._types))
            case Kind.CAST:
                return self._cast(parent)
            case Kind.VARIABLE if "__auto_type" not in self._expansion.tokens:
                return self._converted(self._types.of_value(clang.cursor_type(parent.cursor)))
            case Kind.BRACES:
                return self._converted(operands.component_type(parent, node.index, self._types))
            case Kind.IMPLICIT if parent.is_designated_value:
                field = self._expansion.designator_before(self._position)
                return self._converted(operands.designated_type(parent, field, self._types))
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
        if scalar.kind == "float" and (self._operators & _ONLY_FOR_INTEGERS or self._may_cancel):
            return self._passed_on()
        if self._has_met_unsigned_int and (scalar.kind == "float" or scalar.size > INT.size):
            return self._passed_on()  # An int would have lost its sign there, and this type would not.
        return Use(how, types.promoted(ctype))

    def _cast(self, cast: Node) -> Use | None:
        ctype = self._types.of_value(clang.cursor_type(cast.cursor))
        if self._types.is_void(ctype):
            return None
        if isinstance(ctype, Pointer) and operands.points_to_bytes(ctype) and operands.is_offset(cast):
            ctype = Pointer(VOID, ctype.qualifiers)  # `(char *)(p) + 8` counts the bytes of any object.
        # In `(int)((x) * 100)`, the cast is there because x is no int. Likewise for `(double)`.
        if self._is_computed and self._types.is_floating(ctype):
            return self._passed_on()
        may_be_floating = self._is_computed and not self._operators & _ONLY_FOR_INTEGERS
        if may_be_floating and self._types.is_integer(ctype):
            return self._passed_on()
        return self._converted(ctype, How.CAST)

    def _beside(self, ctype: CType) -> Use:
        return self._converted(self._types.promoted(ctype), How.BESIDE)

    # Operators

    def _through(self, operation: Node, operator: str, other: Node) -> Node | Use:
        ctype = operands.operand_type(other, self._types)
        if ctype and self._types.is_floating(ctype):
            # A float would leave the precision to the argument.
            is_float = self._types.promoted(ctype) != ctype
            return Use(How.COMPUTED) if is_float else self._beside(ctype)
        self._operators.add(operator)
        if operator in ("+", "-") and not (ctype and operands.is_small_constant(other)):
            self._may_cancel = True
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
            return Use(How.CHANGED) if is_left else self._converted(operands.type_of(other, self._types))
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
        ctype = operands.operand_type(other, self._types)
        if self._types.pointer(ctype):
            # Beside a minus it may be a pointer too.
            return Use(How.COUNT, LONG) if operator == "+" else Use(How.COMPUTED)
        scalar = self._types.scalar(ctype)
        if ctype and scalar and scalar.kind != "float":
            is_mask = operator == "&" and operands.has_no_sign(other, scalar.signed)
            # Every integer becomes one of 64 bits beside it. Beside a plus, the argument may be a pointer.
            is_widest = scalar.size >= LONG.size and operator not in ("+", "-")
            if is_mask or is_widest:
                return self._beside(ctype)
        if operator in _KEEPING_LOW_BITS or self._types.is_floating(ctype):
            return self._through(operation, operator, other)
        return Use(How.DIVIDED)

    def _comparison(self, operator: str, other: Node) -> Use:
        ctype = operands.operand_type(other, self._types)
        constant = operands.constant(other) if self._types.is_integer(ctype) else None
        if ctype and constant is None:
            return self._compared_with_variable(ctype)
        if operator in _ORDERINGS:
            return Use(How.SIGN_TESTED if constant == 0 else How.ORDERED)
        if other.unwrapped().kind == Kind.NAME and (enum := self._types.enum_of(other.unwrapped().name)):
            return self._beside(enum)
        if operator == "!=" and constant == 0:
            return self._tested()
        return self._passed_on()

    def _compared_with_variable(self, ctype: CType) -> Use:
        """A comparison cuts no argument down, so the parameter has to be wide."""
        promoted = self._types.promoted(ctype)
        integer = self._types.resolve(promoted)
        if not isinstance(integer, Scalar) or integer.kind == "float":
            return self._beside(ctype)  # An enum says what the argument is.
        is_wide = integer.size >= LONG.size
        if integer.signed:
            return self._converted(promoted if is_wide else LONG, How.COMPARED)
        # Beside an unsigned int, -1 is large if it is an int, and small if it is a long.
        return self._beside(ctype) if is_wide else self._passed_on()

    def _compound_assignment(self, operation: Node, operand: Node) -> Use:
        if operand.index == 0:
            return Use(How.CHANGED)
        operator = operation.operator.removesuffix("=")
        ctype = operands.type_of(operation.children[0], self._types)
        if self._types.pointer(ctype):
            return Use(How.COUNT, LONG)
        if operator in ("<<", ">>"):
            return Use(How.COUNT, INT)
        if operator not in _KEEPING_LOW_BITS and not self._types.is_floating(ctype):
            return Use(How.DIVIDED)
        self._operators.add(operator)
        return self._converted(ctype)
