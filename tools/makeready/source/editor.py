"""Write edits into a file's text, in its own style, and leave every other character as it was."""

import html
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby, takewhile
from pathlib import Path

from makeready.css.declaration_order import place_among
from makeready.css.properties import POSITIONAL
from makeready.css.queries import breadth
from makeready.css.shorthands import overlaps, rewritten
from makeready.errors import MakereadyError
from makeready.models.offers import Spot
from makeready.models.repair import Edit
from makeready.source.outline import Block, Syntax, WrittenDeclaration, outline, syntax_of
from makeready.source.project import File

# A first line this long marks minified text.
MINIFIED_LINE = 300
_REST_OF_LINE = re.compile(r"[ \t]*;?(?:[ \t]*/\*(?:(?!\*/)[^\r\n])*\*/)*(?:[ \t]*//[^\r\n]*)?[ \t]*(?=[\r\n])")


@dataclass(frozen=True)
class Splice:
    start: int
    end: int
    text: str


def edited(text: str, changes: Sequence[tuple[Spot, Edit]]) -> str:
    """`text` is the file as it was measured. Edits that share a spot are merged, in the order given."""
    shared = defaultdict(list)
    for spot, edit in changes:
        edit = edit.model_copy(update={"value": spot.value or edit.value, "property": spot.property or edit.property})
        shared[spot.action, spot.start, spot.end, spot.frame].append((spot, edit))
    splices = _joined([splice for group in shared.values() for splice in _splices(text, group)])
    pieces, done = [], 0
    for splice in sorted(splices, key=lambda each: (each.start, each.start == each.end)):
        if splice.start < done and splice.start < splice.end:
            raise MakereadyError(
                "Two of the repairs change the same text in different ways. Choose one with `repairs`."
            )
        pieces += [text[done : splice.start], splice.text]
        done = max(done, splice.end)
    text = "".join([*pieces, text[done:]])
    # Last, since other declarations are laid out by them and may keep their rules from being empty.
    for start, file in sorted({(x.start, x.file) for x, _ in changes if x.action == "remove"}, reverse=True):
        moved = start + sum(len(x.text) - (x.end - x.start) for x in splices if x.end <= start)
        text = _without_declaration(text, file, moved)
    return text


def _without_declaration(text: str, file: str, start: int) -> str:
    """And without the blocks that held nothing else."""
    blocks = File(Path(file), file, text, "own").blocks
    block, written = next((block, each) for block in blocks for each in block.declarations if each.start == start)
    end = written.end + len(text[written.end :]) - len(re.sub(r"\A\s*;", "", text[written.end :]))
    while block.parent and not (text[block.start : start] + text[end : block.end]).strip():
        start, end, block = text.rindex(block.prelude, 0, block.start), block.end + 1, block.parent
    before = text[:start].rstrip()
    is_first = len(before) <= block.start
    # A comment at the end of the line stays there.
    if (is_first and text[end : block.end].strip()) or re.match(r"[ \t]*[^\s}]", text[end:]):
        return text[:start] + text[end:].lstrip()
    return before + text[end:]


def line_end(text: str) -> str:
    found = re.search(r"\r\n?|\n", text)
    return found[0] if found else "\n"


def _splices(text: str, group: list[tuple[Spot, Edit]]) -> list[Splice]:
    spot = group[0][0]
    if spot.action == "remove":
        return []
    if spot.action == "swap":
        old, lists = text[spot.start : spot.end], [each.classes.split() for each, _ in group]
        names = dict.fromkeys(name for names in lists for name in names)
        kept = all(old in names for names in lists)
        new = " ".join(name for name in names if kept or name != old)
        return [Splice(spot.start, spot.end, f"{spot.quote}{new}{spot.quote}") if new else _removal(text, spot)]
    if spot.action == "replace":
        (before, between, after), texts = spot.frame, list(dict.fromkeys(each.text for each, _ in group))
        if spot.start < spot.end:
            return [Splice(spot.start, spot.end, each) for each in texts]
        return [Splice(spot.start, spot.end, before + between.join(texts) + after)]
    edits = [edit.model_copy(update={"value": _safe(edit.value, spot, text)}) for _, edit in group]
    if spot.action in ("append", "embed"):
        preludes = [_safe_preludes(each, edit, text) for each, edit in group]
        rules: dict[tuple[str, ...], list[Edit]] = {}
        # Under one query, the rules stand in the order that the sheet has them in.
        order = [(breadth(each), each[:-1], text.find(f"{each[-1]} {{") % (len(text) + 1)) for each in preludes]
        for place in sorted(range(len(edits)), key=order.__getitem__):
            rules.setdefault(tuple(preludes[place]), []).append(edits[place])
        zeros = {tuple(key): each.zeros for key, (each, _) in zip(preludes, group, strict=True)}
        lines = [(list(key), f"{n}: {v};") for key, own in rules.items() for n, v in _new(own, zeros[key], [])]
        return [_new_rules(text, spot, lines)]
    block = outline(text, spot.start, spot.end, _syntax(spot))
    if spot.action == "change":
        return _changed(text, block.declarations[0], edits)
    had = [each.name for each in block.declarations]
    added = _new(edits, [name for each, _ in group for name in each.zeros], had)
    if not had:
        return [_first(text, block, added)]
    places = groupby(sorted(added, key=lambda x: place_among(had, x[0])), key=lambda x: place_among(had, x[0]))
    return [
        splice
        for place, own in places
        for splice in (_after(text, block.declarations[place - 1], [*own]) if place else _ahead(text, block, [*own]))
    ]


def _new(edits: list[Edit], zeros: list[str], had: list[str]) -> list[tuple[str, str]]:
    """The declarations to add to a rule that has `had`. Several sides make a shorthand, which may restate `zeros`."""
    flagged = {edit.property for edit in edits if edit.important and not edit.inline}
    said = merged([], edits)
    for box in ("margin", "padding"):
        sides = POSITIONAL[box]
        own = [each for each in edits if overlaps(each.property, box)]
        names = {each.property for each in own}
        is_free = not any(overlaps(each, box) for each in [*had, *flagged])
        if is_free and len(names) > 1 and names <= {*sides} <= {*names, *zeros}:
            said = [*(each for each in said if each[0] not in names), *merged([(box, "0 0")], own)]
        for axis in (f"{box}-block", f"{box}-inline") if is_free else ():
            values = [value for name, value in said if name in POSITIONAL[axis]]
            # Unlike sides of the inline axis would change places in right-to-left text.
            if len(values) == 2 and (axis.endswith("block") or values[0] == values[1]) and names <= {*sides}:
                pair = [each for each in own if each.property in POSITIONAL[axis]]
                said = [*(each for each in said if each[0] not in POSITIONAL[axis]), *merged([(axis, "0 0")], pair)]
    ordered: list[tuple[str, str]] = []
    for name, value in said:
        ordered.insert(
            place_among([each for each, _ in ordered], name), (name, value + " !important" * (name in flagged))
        )
    return ordered


def _ahead(text: str, block: Block, added: list[tuple[str, str]]) -> list[Splice]:
    first = block.declarations[0]
    indent, space = _indent_before(text, first.start), " " * text[first.value_start - 1].isspace()
    gap = space if indent is None else line_end(text) + indent
    return [Splice(first.start, first.start, "".join(f"{name}:{space}{value};{gap}" for name, value in added))]


def _syntax(spot: Spot) -> Syntax:
    return "template" if spot.quote == "`" else "attribute" if spot.quote else syntax_of(spot.file)


def _removal(text: str, spot: Spot) -> Splice:
    """Of a class, with the space on one side of it."""
    before = len(text[: spot.start].rstrip())
    if before < spot.start and text[before - 1] not in "\"'`":
        return Splice(before, spot.end, "")
    return Splice(spot.start, len(text) - len(text[spot.end :].lstrip()), "")


def _joined(splices: list[Splice]) -> list[Splice]:
    """Removals of neighboring classes may both claim the space between them."""
    joined: list[Splice] = []
    for each in sorted(splices, key=lambda each: each.start):
        if joined and each.start < joined[-1].end and not each.text and not joined[-1].text:
            each = Splice(joined[-1].start, max(each.end, joined.pop().end), "")
        joined.append(each)
    return joined


def _safe(css: str, spot: Spot, text: str) -> str:
    """Values and selectors come from a page, and must stay text in the file that receives them."""
    css = css.replace("</", "\\3c /").replace("#{", "#\\{")
    if re.search("[\udc80-\udcff]", text):
        css = re.sub(r"[^\0-\x7f]", lambda found: f"\\{ord(found[0]):06x} ", css)
    if spot.quote == "`":
        return re.sub(r"[\\`]|\$(?=\{)", r"\\\g<0>", css)
    if not spot.quote:
        return css
    other = "'" if spot.quote == '"' else '"'
    css = css if other in css else css.replace(spot.quote, other)
    return css.replace("&", "&amp;").replace(spot.quote, html.escape(spot.quote)).replace("{", "&#123;")


def _safe_preludes(spot: Spot, edit: Edit, text: str) -> list[str]:
    return [_safe(each, spot, text) for each in spot.preludes or [*edit.wrappers, edit.selector]]


def merged(said: list[tuple[str, str]], edits: list[Edit]) -> list[tuple[str, str]]:
    said = list(said)
    for edit in edits:
        last = max((place for place, (name, _) in enumerate(said) if overlaps(name, edit.property)), default=None)
        value = None if last is None else rewritten(*said[last], edit.property, edit.value)
        if last is None or value is None:
            said.append((edit.property, edit.value))
        else:
            said[last] = said[last][0], value
    return said


def _changed(text: str, written: WrittenDeclaration, edits: list[Edit]) -> list[Splice]:
    (_, value), *more = merged([(written.name, written.value)], edits)
    value_end = written.value_start + len(written.value)
    flag = text[value_end : written.end] if written.important else ""
    return [Splice(written.value_start, value_end, value), *_after(text, written, [(n, v + flag) for n, v in more])]


def _after(text: str, written: WrittenDeclaration, added: list[tuple[str, str]]) -> list[Splice]:
    if not added:
        return []
    colon = ": " if text[written.value_start - 1].isspace() else ":"
    lines = [f"{name}{colon}{value}" for name, value in added]
    indent = _indent_before(text, written.start)
    rest = _REST_OF_LINE.match(text, written.end)
    if indent is None or rest is None:
        gap = line_end(text) + indent if indent is not None else " " * (colon == ": " or text[written.start - 1] == " ")
        return [Splice(written.end, written.end, "".join(f";{gap}{line}" for line in lines))]
    # Autoprefixer indents a declaration further, to line it up with its prefixed twins above it.
    twins = takewhile(lambda line: line.lstrip().startswith("-"), text[: written.start].splitlines()[-2::-1])
    indent = min([indent, *(line[: -len(line.lstrip())] for line in twins)], key=len)
    closed = rest[0].lstrip().startswith(";")
    new = "".join(f"{line_end(text)}{indent}{line};" for line in lines)
    return [Splice(written.end, written.end, "" if closed else ";"), Splice(rest.end(), rest.end(), new)]


def _first(text: str, block: Block, added: list[tuple[str, str]]) -> Splice:
    lines = [f"{name}: {value};" for name, value in added]
    rest = _REST_OF_LINE.match(text, block.start)
    if rest is None:
        return Splice(block.start, block.start, " ".join(lines))
    indent = _indent_of_line(text, block.start) + _indent_step(text)
    return Splice(rest.end(), rest.end(), "".join(f"{line_end(text)}{indent}{line}" for line in lines))


def _new_rules(text: str, spot: Spot, edits: list[tuple[list[str], str]]) -> Splice:
    sheet = text[spot.start : spot.end]
    newline, step = line_end(text), _indent_step(sheet or text)
    rules = _nested(edits, step)
    if spot.action == "embed":
        lines = ["<style>", *(step + line for rule in rules for line in rule if line), "</style>"]
        return lines_before(text, spot.start, lines)
    at = spot.start + len(sheet.rstrip())
    # A rule that is nested after a last declaration needs the semicolon that may be left out there.
    whole = outline(text, spot.start, spot.end, _syntax(spot))
    closer = ";" * any(each.end == at for each in whole.declarations if spot.preludes)
    if len(sheet) > MINIFIED_LINE * (sheet.strip().count(newline) + 1):
        return Splice(at, at, "".join(line.strip() for rule in rules for line in rule))
    indent = _indent_before(text, spot.end - len(sheet.lstrip())) or ""
    bodies = [text[each.start : each.end] for each in whole.walk() if each.preludes]
    if sum(newline not in each for each in bodies) > len(bodies) / 2:
        return Splice(
            at, at, closer + "".join(newline + indent + " ".join(x.strip() for x in rule if x) for rule in rules)
        )
    new = "".join(newline + "".join(newline + (line and indent + line) for line in rule) for rule in rules)
    if sheet.strip() or not text[spot.end :].strip() or text[spot.end] in "}<":
        return Splice(at, at, closer + new if sheet.strip() else new[2 * len(newline) :])
    return Splice(spot.end, spot.end, new.lstrip() + 2 * newline + indent)


def _nested(edits: list[tuple[list[str], str]], step: str) -> list[list[str]]:
    """The lines of each rule. Neighbors under one query share it."""
    rules = []
    for outer, run in groupby(edits, key=lambda pair: pair[0][:1]):
        own = [(preludes[1:], edit) for preludes, edit in run]
        if outer:
            inner = [line for rule in _nested(own, step) for line in ("", *(x and step + x for x in rule))]
            rules.append([f"{outer[0]} {{", *inner[1:], "}"])
        else:
            rules.append([line for _, line in own])
    return rules


def lines_before(text: str, offset: int, lines: list[str]) -> Splice:
    """Markup ahead of the tag at `offset`, indented like it or, if it closes the head, like the line above."""
    indent = _indent_before(text, offset)
    if indent is None:
        return Splice(offset, offset, line_end(text).join(lines))
    at = offset - len(indent)
    if text.startswith("</", offset):
        indent = max(indent, _indent_of_line(text, len(text[:offset].rstrip())), key=len)
    return Splice(at, at, "".join(f"{indent}{line}{line_end(text)}" for line in lines))


def _line_start(text: str, offset: int) -> int:
    return max(text.rfind("\n", 0, offset), text.rfind("\r", 0, offset)) + 1


def _indent_before(text: str, offset: int) -> str | None:
    """None unless `offset` is the first thing on a line other than the first."""
    start = _line_start(text, offset)
    return text[start:offset] if start and not text[start:offset].strip() else None


def _indent_of_line(text: str, offset: int) -> str:
    line = text[_line_start(text, offset) : offset]
    return line[: len(line) - len(line.lstrip())]


def _indent_step(text: str) -> str:
    found = re.search(r"^([ \t]*)\S[^\r\n]*\{[ \t]*\r?\n\1([ \t]+)\S", text, re.MULTILINE)
    return found[2] if found else "  "
