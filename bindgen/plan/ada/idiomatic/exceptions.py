"""One exception for each error code, and the `Check` that raises them."""

from bindgen.plan.ada.idiomatic.layer import IdiomaticAda
from bindgen.plan.ada.items import (
    Body,
    Call,
    Case,
    If,
    Item,
    Object,
    Package,
    Parameter,
    Statement,
    Subprogram,
)
from bindgen.plan.ada.marks import Marks, import_aspects
from bindgen.plan.idiomatic.statuses import Status
from bindgen.plan.names import ada_identifier

UNKNOWN = "Unknown_Error"


def add_exceptions(host: IdiomaticAda) -> None:
    if not host.idiomatic.statuses:
        return
    exceptions = host.package(host.qualified("Exceptions"))
    exceptions.summary = "One exception for each error code"
    doc = "A code that the headers do not name."
    exceptions.items.append(Object(name=exceptions.scope.claim(UNKNOWN), type="exception", doc=doc))
    for status in host.idiomatic.statuses:
        names = {}
        for code, value in status.failures:
            names[value] = exceptions.scope.claim(ada_identifier(f"Error_{code}"))
            exceptions.items.append(Object(name=names[value], type="exception"))
        for code, value in status.codes.items():
            if value in names and (other := ada_identifier(f"Error_{code}")) not in exceptions.scope:
                exceptions.items.append(
                    Object(name=exceptions.scope.claim(other), type="exception", renames=names[value])
                )
        _add_check(host, status, exceptions, names)


def _add_check(host: IdiomaticAda, status: Status, exceptions: Package, names: dict[int, str]) -> None:
    package = host.main_package(status.first_user)
    hidden = ("Status", "Call", "Describe", "Text", "Described", "Id", "Name")
    spec, marks = Marks(host, package, hidden), Marks(host, package, hidden, in_body=True)
    helpers = f"{host.context.ada_root}.Marshalling"
    params = [Parameter("Status", spec.of(status.type)), Parameter("Call", spec.entity("Standard", "String"))]
    identity = marks.entity("Ada.Exceptions", "Exception_Id")
    locals_: list[Item] = [
        Object(name="Text", type=f"aliased {marks.address}", value=marks.entity("System", "Null_Address")),
        Object(name="Id", type=identity),
    ]
    alternatives = [
        (str(value), f"Id := {marks.entity(exceptions.name, name)}'Identity;")
        for value, name in names.items()
    ]
    statements: list[Statement] = [
        Case(
            "Status", [*alternatives, ("others", f"Id := {marks.entity(exceptions.name, UNKNOWN)}'Identity;")]
        )
    ]
    if status.message and status.message.symbol:
        describe = Subprogram(
            name="Describe",
            params=params[:1],
            result=marks.address,
            aspects=import_aspects(status.message.symbol),
        )
        if status.message_by_pointer:  # Its own status does not matter: the text stays null.
            describe.params, describe.result = [params[0], Parameter("Text", marks.address)], None
        locals_.append(describe)
        statements.append(
            "Describe (Status, Text'Address);" if status.message_by_pointer else "Text := Describe (Status);"
        )
    code = f"{marks.entity('Standard', 'Long_Long_Integer')} (Status)"
    statements.append(Call(marks.entity(helpers, "Raise_Error"), ["Id", "Call", code, "Text'Address"]))
    failed = f"Status not in {' | '.join(map(str, status.success))}"
    package.items += [
        Subprogram(
            name="Fail", params=params, result=None, aspects=["No_Return"], body=Body(locals_, statements),
            doc="Raises the exception for Status. Call goes into its message.",
        ),
        Subprogram(
            name="Check", params=params, result=None, aspects=["Inline"],
            body=Body([], [If(failed, ["Fail (Status, Call);"])]), doc="Does so unless Status means success.",
        ),
    ]  # fmt: skip
