"""A Griffe extension that leaves in the reference only what users call, with types they know."""

import dataclasses
from collections.abc import Iterator
from typing import Any

import griffe

# Users are given these values and never make one, so their constructors are left out.
GIVEN = {
    "pokereval": "BestHand Equities EquityResult HandClass HandClasses Potentials ShowdownResult",
    "pokereval.arena": "BotError MatchResult",
    "pokereval.casino": "Advice Analysis HoldAdvice Table View",
    "pokereval.history": "PlayerStats Replay Stats",
    "pokereval.solver": "Interrupted Node PushFold SampledICM Solution",
}

# Public signatures name these, though no package exports them. The pages list them by hand.
UNEXPORTED = (
    "pokereval._cards.cards.Cards",
    "pokereval._checks.arguments.Progress",
    "pokereval.arena._learning.learner_env.LearnerEnv",
    "pokereval.arena._learning.poker_env.PokerEnv",
    "pokereval.casino._money.Amount",
    "pokereval.games._catalogue.BlindOptions",
    "pokereval.games._catalogue.Options",
)


def walk(obj: griffe.Object) -> Iterator[griffe.Object]:
    yield obj
    for member in obj.members.values():
        if not member.is_alias:
            yield from walk(member)


def spelt_out(part: Any, package: griffe.Module, argument: Any = "Any") -> Any:
    """An annotation with what each private alias stands for, and `argument` for a type variable."""
    if isinstance(part, list | tuple):
        return [spelt_out(each, package, argument) for each in part]
    if isinstance(part, griffe.ExprName):
        meaning = meaning_of(part, package)
        if isinstance(meaning, griffe.ExprCall):  # of TypeVar
            return argument
        return part if meaning is None else spelt_out(meaning, package, argument)
    if isinstance(part, griffe.ExprSubscript) and (generic := meaning_of(part.left, package)):
        return spelt_out(generic, package, spelt_out(part.slice, package, argument))
    if isinstance(part, griffe.Expr) and not isinstance(part, griffe.ExprAttribute):
        inner = {field.name: getattr(part, field.name) for field in dataclasses.fields(part)}
        return type(part)(**{name: spelt_out(inner[name], package, argument) for name in inner})
    return part


def meaning_of(name: griffe.Expr, package: griffe.Module) -> griffe.Expr | str | None:
    """The type that a name of the package stands for, or None if it has an entry of its own."""
    if not name.canonical_path.startswith(f"{package.name}."):
        return None
    found = package.modules_collection[name.canonical_path]
    if found.is_class and "__set__" in found.members:  # a field that converts what it is given
        return found["__set__"].parameters[-1].annotation
    if found.canonical_path in UNEXPORTED or not (found.is_attribute or found.is_type_alias):
        return None
    return found.value.strip("'") if isinstance(found.value, str) else found.value


def is_bare_field(member: griffe.Object | griffe.Alias) -> bool:
    """Whether this is a field that only its class's docstring describes."""
    is_field = member.is_attribute and "property" not in member.labels
    return is_field and not member.docstring and not member.name.startswith("_")


def field_list(cls: griffe.Class) -> str:
    """One paragraph for the bare fields. A type that the constructor shows is not repeated."""
    fields = [
        f"`{name}: {field.annotation}`"
        if field.annotation and name not in cls.parameters
        else f"`{name}`"
        for name, field in cls.all_members.items()
        if is_bare_field(field)
    ]
    bases = " ".join(map(str, cls.bases))
    title = "Members" if "Enum" in bases or "Flag" in bases else "Fields"
    return f"\n\n**{title}:** {', '.join(fields)}" if fields else ""


class FitMembers(griffe.Extension):
    # `on_package` would be too soon: dataclasses have no constructors yet.
    def on_module(self, *, mod: griffe.Module, **_: Any) -> None:
        if mod.parent is None:
            objects = list(walk(mod))
            self.add_unexported(mod)
            self.spell_out_types(mod, objects)
            self.fit_constructors(mod, objects)
            self.drop_bare_members(objects)

    def add_unexported(self, package: griffe.Module) -> None:
        for path in UNEXPORTED:
            home, name = path.partition("._")[0], path.rpartition(".")[2]
            package.modules_collection[home].set_member(name, griffe.Alias(name, path))

    def spell_out_types(self, package: griffe.Module, objects: list[griffe.Object]) -> None:
        for obj in objects:
            if obj.is_attribute:
                obj.annotation = spelt_out(obj.annotation, package)
            for function in [obj, *(obj.overloads or ())] if obj.is_function else ():
                function.returns = spelt_out(function.returns, package)
                for parameter in function.parameters:
                    parameter.annotation = spelt_out(parameter.annotation, package)

    def fit_constructors(self, package: griffe.Module, objects: list[griffe.Object]) -> None:
        for obj in objects:
            if obj.is_class and (new := obj.members.pop("__new__", None)):
                new.name = "__init__"  # the only constructor that mkdocstrings shows
                obj.set_member(new.name, new)
        for home, names in GIVEN.items():
            for name in names.split():
                given = package.modules_collection[home][name].final_target
                for cls in given, *given.mro():
                    cls.members.pop("__init__", None)

    def drop_bare_members(self, objects: list[griffe.Object]) -> None:
        # All are listed before any is dropped, since a class also lists those that it inherits.
        for obj in objects:
            if obj.is_class and obj.path in UNEXPORTED and not obj.docstring:
                obj.docstring = griffe.Docstring("", parent=obj)
            if obj.is_class and obj.docstring:
                obj.docstring.value += field_list(obj)
        for obj in objects:
            is_special = obj.name.startswith("__") and obj.name != "__init__"
            is_listed = obj.parent and obj.parent.is_class and is_bare_field(obj)
            if is_listed or (is_special and not obj.is_module and not obj.docstring):
                obj.parent.members.pop(obj.name)
