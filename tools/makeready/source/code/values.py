"""What an expression can come to, as far as the project's own source says: a literal, a call or a function."""

from collections.abc import Iterable, Iterator

from makeready.source.code.documents import Document, Documents
from makeready.source.code.nodes import FUNCTIONS, Code

MOST_STEPS = 24
_WRAPPERS = (
    "program", "expression_statement", "parenthesized_expression", "jsx_expression", "template_substitution",
    "as_expression", "satisfies_expression", "non_null_expression", "spread_element", "computed_property_name",
)  # fmt: skip
_NAMES = ("identifier", "shorthand_property_identifier")
_PATTERN_NAMES = ("identifier", "shorthand_property_identifier_pattern")
_TRANSPARENT_CALLS = ("computed", "useMemo", "$derived", "$derived.by", "$state", "ref", "reactive", "Object.freeze")
Trail = tuple[Code, ...]
"""The expressions that led here, so that a definition in terms of itself ends."""


class Values:
    def __init__(self, documents: Documents) -> None:
        self.documents = documents

    def of(self, code: Code | None, trail: Trail = ()) -> Iterator[Code]:
        """Every branch counts, since which one is taken is known only when it runs."""
        if code is None or code in trail or len(trail) > MOST_STEPS:
            return
        trail = (*trail, code)
        if code.kind in _WRAPPERS:
            yield from self._all(code.parts[:1], trail)
        elif code.kind == "ternary_expression":
            yield from self._all(code.parts[1:], trail)
        elif code.kind == "binary_expression" and code.said("operator") in ("&&", "||", "??", "+"):
            yield from self._all(code.parts[code.said("operator") == "&&" :], trail)
        elif code.kind in _NAMES:
            yield from self.bound(code, code.text, trail)
        elif code.kind == "member_expression":
            yield from self.members(self.of(code.field("object"), trail), code.said("property"), trail)
        elif code.kind == "subscript_expression":
            index = code.field("index")
            key = code.said("index") if index and index.kind in ("string", "number") else None
            yield from self.members(self.of(code.field("object"), trail), key, trail)
        elif code.kind == "call_expression" and code.said("function") in _TRANSPARENT_CALLS:
            yield from self.results(self._all(arguments_of(code)[:1], trail), trail)
        else:
            yield code

    def _all(self, codes: Iterable[Code | None], trail: Trail) -> Iterator[Code]:
        return (value for each in codes for value in self.of(each, trail))

    def results(self, values: Iterable[Code], trail: Trail = ()) -> Iterator[Code]:
        """`values`, with each function replaced by what it returns."""
        for value in values:
            body = value.field("body") if value.kind in FUNCTIONS else None
            if body is None:
                yield value
            elif body.kind != "statement_block":
                yield from self.of(body, trail)
            else:
                own = (each for each in body.find("return_statement") if _function_around(each) == value)
                yield from self._all((part for each in own for part in each.parts), trail)

    def members(self, holders: Iterable[Code], key: str | None, trail: Trail = ()) -> Iterator[Code]:
        """What objects and arrays hold under `key`, or under any if it is None."""
        for holder in holders:
            for place, part in enumerate(holder.parts if holder.kind in ("object", "array") else []):
                if part.kind == "spread_element":
                    yield from self.members(self.of(part, trail), key, (*trail, part))
                elif key in (None, str(place) if holder.kind == "array" else part.said("key") or part.text):
                    yield from self.of(part.field("value") if part.kind == "pair" else part, trail)

    def bound(self, place: Code, name: str, trail: Trail = ()) -> Iterator[Code]:
        """The values of `name` as seen from `place`."""
        for scope in [*place.ancestors(), *self.documents.of(place.file).programs]:
            if scope.kind in FUNCTIONS and (parameters := scope.field("parameters") or scope.field("parameter")):
                if binder := _binder(parameters, name):
                    yield from self._unpacked(binder, parameters, self._items(scope, binder, trail), trail)
                    return
            elif scope.kind in ("program", "statement_block") and (found := self._declared(scope, name, trail)):
                yield from found
                return

    def _items(self, callback: Code, binder: Code, trail: Trail) -> list[Code]:
        """What `.map()` passes to its callback's first parameter."""
        call = callback.parent.parent if callback.parent else None
        callee = call.field("function") if call and call.kind == "call_expression" else None
        parameters = callback.field("parameters")
        is_first = parameters is None or binder.end <= parameters.parts[0].end
        if not (callee and is_first and callee.said("property") in ("map", "flatMap", "forEach")):
            return []
        return list(self.members(self.of(callee.field("object"), trail), None, trail))

    def _unpacked(self, binder: Code, pattern: Code, given: list[Code], trail: Trail) -> Iterator[Code]:
        """What `binder`, a name within `pattern`, gets when the pattern is given those values."""
        steps = [
            binder,
            *(each for each in binder.ancestors() if pattern.start <= each.start and each.end <= pattern.end),
        ]
        for step in reversed(steps):
            if step.kind == "shorthand_property_identifier_pattern" or step.kind == "pair_pattern":
                given = list(self.members(given, step.said("key") or step.text, trail))
            elif step.kind in ("array_pattern", "rest_pattern"):
                given = []
        yield from given
        yield from self._all((each.field("right") for each in steps[1:2] if "assignment" in each.kind), trail)

    def _declared(self, scope: Code, name: str, trail: Trail) -> Iterator[Code] | None:
        for statement in scope.parts:
            if name not in statement.text:
                continue
            statement = statement.field("declaration") or statement
            if statement.kind == "import_statement" and (imported := _imported_as(statement, name)):
                module = self.documents.imported(scope.file, statement.said("source"))
                return self.exported(module, imported, trail) if module else iter(())
            if statement.kind in ("function_declaration", "class_declaration") and statement.said("name") == name:
                return iter([statement])
            for declarator in (each for each in statement.parts if each.kind == "variable_declarator"):
                if (pattern := declarator.field("name")) and (binder := _binder(pattern, name)):
                    return self._unpacked(binder, pattern, list(self.of(declarator.field("value"), trail)), trail)
        return None

    def exported(self, module: Document, name: str, trail: Trail = ()) -> Iterator[Code]:
        for program in (each for each in module.programs if each not in trail):
            trail = (*trail, program)
            for statement in program.parts:
                if name == "default" and statement.text.startswith("export default"):
                    yield from self.of(statement.field("value") or statement.field("declaration"), trail)
                elif name == "default" and statement.text.startswith("module.exports"):
                    yield from self.of(statement.parts[0].field("right"), trail)
                elif statement.kind == "export_statement" and statement.field("source"):
                    named = {
                        each.said("alias") or each.said("name"): each for each in statement.find("export_specifier")
                    }
                    other = self.documents.imported(module.file, statement.said("source"))
                    if other and (name in named or not named):
                        yield from self.exported(other, named[name].said("name") if named else name, trail)
            yield from self._declared(program, name, trail) or ()


def arguments_of(call: Code) -> list[Code]:
    """A tagged template is its call's one argument."""
    given = call.field("arguments")
    return [] if given is None else given.parts if given.kind == "arguments" else [given]


def _function_around(code: Code) -> Code | None:
    return next((each for each in code.ancestors() if each.kind in FUNCTIONS), None)


def _binder(pattern: Code, name: str) -> Code | None:
    for each in pattern.find(*_PATTERN_NAMES):
        is_use = each.parent and (each.parent.field("right") == each or each.parent.kind == "type_query")
        if each.text == name and not is_use:
            return each
    return None


def _imported_as(statement: Code, name: str) -> str | None:
    for each in statement.find("import_specifier"):
        if (each.said("alias") or each.said("name")) == name:
            return each.said("name")
    defaults = (
        part for clause in statement.find("import_clause") for part in clause.parts if part.kind == "identifier"
    )
    return "default" if any(each.text == name for each in defaults) else None
