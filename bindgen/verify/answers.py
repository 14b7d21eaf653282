"""How a probe answers. It prints a line for each question: the question's number, a space, and one of

    -12             an integer, or a pointer's value
    real 4607182    a floating-point number, by the bits of its double; or `nan`
    104 105 0       the bytes of a string
    signed          the kind of a type: bool, char, signed, unsigned, float, pointer or aggregate
    signed 4        the shape of a type, which is its kind and its size; or `void`
    2...            a number of parameters, with dots if more may follow
    cuMemAlloc_v2   a symbol

The code that prints them is in the folder `probes`. Two answers agree if their text is the same.
"""

Answers = dict[int, str]  # By the number of the question.

VOID = "void"
POINTER_SHAPE = "pointer 8"
NOTHING = "nothing"  # The binding lacks what is asked about.
UNTYPED = "untyped"  # The binding rightly does not say, as of the target of a bare address.


def parse_answers(output: str) -> Answers:
    answers = {}
    for line in output.splitlines():
        number, _, answer = line.strip().partition(" ")
        answers[int(number)] = answer.strip()
    return answers


def parameter_count(count: int, variadic: bool) -> str:
    return f"{count}..." if variadic else str(count)


def is_floating_point(answer: str) -> bool:
    return answer.startswith(("real", "nan"))


def is_integer_type(answer: str) -> bool:
    return answer.startswith(("signed", "unsigned"))


def in_terms_of_ada(kind_or_shape: str) -> str:
    """To Ada, both bool and char are enumerations."""
    kind, space, size = kind_or_shape.partition(" ")
    if kind in ("bool", "char"):
        kind = "enumeration"
    return kind + space + size
