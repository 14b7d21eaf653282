"""How a probe answers. It prints a line for each question: the question's number, a space, and one of

    -12             an integer, or a pointer's value
    real 4607182    a floating-point number, by the bits of its double; or `nan`
    519 * 2 ** -9   a long double, with 113 bits in the first number
    104 105 0       the bytes of a string, or of an object

The code that prints them is in the folder `probes`. Two answers agree if their text is the same.
"""

Answers = dict[int, str]  # By the number of the question.
UNKNOWABLE = "unknowable"  # C has no way to ask it, so no binding is asked.

# The forms of constants that are objects, with a type and bytes.
OBJECT_FORMS = ("record", "array", "complex", "vector")
TYPED_FORMS = (*OBJECT_FORMS, "pointer")


def parse_answers(output: str) -> Answers:
    answers = {}
    for line in output.splitlines():
        number, _, answer = line.strip().partition(" ")
        answers[int(number)] = answer.strip()
    return answers


def is_floating_point(answer: str) -> bool:
    return answer.startswith(("real", "nan"))
