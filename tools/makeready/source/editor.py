"""Write edits into a file's text, in its own style, and leave every other character as it was."""

import html
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from makeready.css.shorthands import overlaps, rewritten
from makeready.errors import MakereadyError
from makeready.models.offers import Spot
from makeready.models.repair import Edit
from makeready.source.outline import Block, Syntax, WrittenDeclaration, outline, syntax_of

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
        edit = edit if spot.value is None else edit.model_copy(update={"value": spot.value})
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
    return "".join([*pieces, text[done:]])


def line_end(text: str) -> str:
    found = re.search(r"\r\n?|\n", text)
    return found[0] if found else "\n"


def _splices(text: str, group: list[tuple[Spot, Edit]]) -> list[Splice]:
    spot = group[0][0]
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
        return [_new_rules(text, spot, list(zip(preludes, edits, strict=True)))]
    block = outline(text, spot.start, spot.end, _syntax(spot))
    if spot.action == "change":
        return _changed(text, block.declarations[0], edits)
    flagged = {edit.property for edit in edits if edit.important and not edit.inline}
    added = [(name, value + " !important" * (name in flagged)) for name, value in merged([], edits)]
    return _after(text, block.declarations[-1], added) if block.declarations else [_first(text, block, added)]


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


def _new_rules(text: str, spot: Spot, edits: list[tuple[list[str], Edit]]) -> Splice:
    sheet = text[spot.start : spot.end]
    newline, step = line_end(text), _indent_step(sheet or text)
    rules = _nested(edits, step)
    if spot.action == "embed":
        lines = ["<style>", *(step + line for rule in rules for line in rule), "</style>"]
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
        return Splice(at, at, closer + "".join(newline + indent + " ".join(map(str.strip, rule)) for rule in rules))
    new = "".join(newline + "".join(newline + indent + line for line in rule) for rule in rules)
    return Splice(at, at, closer + new if sheet.strip() else new[2 * len(newline) :])


def _nested(edits: list[tuple[list[str], Edit]], step: str) -> list[list[str]]:
    """The lines of each rule. Neighbors under one query share it."""
    rules = []
    for outer, run in groupby(edits, key=lambda pair: pair[0][:1]):
        own = [(preludes[1:], edit) for preludes, edit in run]
        if outer:
            rules.append([f"{outer[0]} {{", *(step + line for rule in _nested(own, step) for line in rule), "}"])
        else:
            rules.append([f"{each.property}: {each.value}{' !important' * each.important};" for _, each in own])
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
