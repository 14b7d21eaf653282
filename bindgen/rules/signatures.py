"""Finds the macros to which rules give a signature. The parser needs those before it can bind them."""

from dataclasses import replace

from bindgen.model.declarations import Declaration, Function, Model
from bindgen.model.types import VOID, Ref, Signature
from bindgen.rules.decide import Setting, decide
from bindgen.rules.rule_set import RuleSet, Version


def has_signatures(rules: RuleSet) -> bool:
    return any("signature" in rule.actions for rule in rules.rules)


def given_signatures(model: Model, rules: RuleSet, version: Version | None) -> dict[str, Setting]:
    """By the macro's name. `model` is from a parse that has bound no macros but the constants."""
    macros: dict[Ref, Declaration] = {}
    for unbound in model.unbound:
        if unbound.kind == "constant" and Ref("function", unbound.name) not in model.declarations:
            # Only its name and its header are known yet.
            macro = Function(
                name=unbound.name,
                header=unbound.header,
                signature=Signature(VOID, params=()),
                param_names=(),
                symbol=None,
                macro="call",
            )
            macros[macro.ref] = macro
    with_signatures = [rule for rule in rules.rules if "signature" in rule.actions]
    decisions = decide(replace(model, declarations=macros), replace(rules, rules=with_signatures), version)
    return {ref.name: settings["signature"] for ref, settings in decisions.own.items()}
