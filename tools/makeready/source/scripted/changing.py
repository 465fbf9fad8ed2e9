"""Give a scripted declaration another value: in place, in one branch of a condition, or in the token that it names."""

import re
from dataclasses import dataclass
from functools import cached_property

from makeready.css.properties import longhands
from makeready.css.shorthands import overlaps
from makeready.css.tokens import components, words_of
from makeready.css.values import pixels
from makeready.models.base import quoted
from makeready.models.offers import Placement, Spot
from makeready.source.code.nodes import Code
from makeready.source.code.stretches import script_text
from makeready.source.editor import merged
from makeready.source.job import Job
from makeready.source.notation import in_notation, same_value
from makeready.source.scripted.adding import entries_after, unit_of_number
from makeready.source.scripted.bodies import StyleEntry
from makeready.source.scripted.terms import Branch, as_literal, branches, quote_in

WORKED_OUT = "A script works this value out. Change what it is worked out from."


@dataclass(frozen=True)
class Rewriting:
    job: Job
    setting: StyleEntry

    @cached_property
    def _shown(self) -> list[str]:
        """What the page says for the declaration: whole values and their words, as served and as computed."""
        job, name = self.job, self.setting.name
        served = [each.value for each in job.fault[0].declarations if overlaps(each.name, name)] if job.fault else []
        computed = job.probe.computed("", [(job.subject, job.edit.pseudo, each) for each in longhands(name)])
        said = [*served, job.edit.current, *computed]
        return said + [word for value in said for word in words_of(value)]

    @cached_property
    def _unit(self) -> float | None:
        return unit_of_number(self.setting.name, self.setting.body)

    def _is_shown(self, value: str) -> bool:
        words = words_of(value)
        return bool(words) and all(
            any(same_value(word, each, self.job.probe.rem) for each in self._shown) for word in words
        )

    def _taken(self, expression: Code, unit: float | None, suffix: str = "") -> Branch | None:
        """The branch that the subject gets."""
        found = branches(expression, self.setting.body.values)
        shown = [each for each in found if self._is_shown(each.css(unit) + suffix)]
        if len(found) == 1 and found[0].term == expression:
            return found[0]
        return shown[0] if len({each.literal for each in shown}) == 1 else None

    @cached_property
    def _holes(self) -> list[Code]:
        setting = self.setting
        within = setting.expression or setting.body.code
        holes = (each for each in within.parts if each.kind == "template_substitution")
        return [each for each in holes if setting.value_start <= each.start < setting.end]

    @property
    def agrees(self) -> bool:
        """Whether it says what the page shows."""
        if self.setting.expression and not self._holes:
            taken = self._taken(self.setting.expression, self._unit)
            return taken is not None and self._is_shown(taken.css(self._unit))
        return self._is_shown(" ".join(shown for _, _, shown, _ in self._words))

    def placement(self, name: str | None) -> Placement:
        job, setting, file = self.job, self.setting, self.setting.body.code.file
        file = setting.expression.file if setting.expression else file
        if not setting.expression and not self._holes:
            value = in_notation(job.edit.value, setting.written)
            flag = re.match(r"\s*!important", file.text[setting.end :])
            spot = file.spot("change", setting.start, setting.end + (flag.end() if flag else 0), quote="`", value=value)
            return job.placed(file.source(setting.start), [spot], name)
        spots = self._in_template() if self._holes else self._in_expression()
        if not spots:
            return job.placed(file.source(setting.start, WORKED_OUT), name=name)
        home = job.project.read(job.project.workspace.root / spots[0].file) or file
        if home is file and setting.start <= spots[0].start <= setting.end:
            return job.placed(file.source(setting.start), spots, name)
        note = (
            f"Every use of this token is wrong. One is {quoted(f'{file.name}:{file.source(setting.start).line}', 120)}."
        )
        return job.placed(home.source(spots[0].start, note), spots, name)

    def _said_anew(self, written: str) -> list[tuple[str, str]]:
        edits = [each for each in self.job.siblings.values() if overlaps(each.property, self.setting.name)]
        return merged([(self.setting.name, written)], edits)

    def _in_expression(self) -> list[Spot]:
        setting = self.setting
        assert setting.expression
        if not (taken := self._taken(setting.expression, self._unit)):
            return []
        unit, length = self._unit, next(filter(None, map(pixels, self._shown)), None)
        # A theme may count `sx` in steps of another size.
        if unit not in (None, 1) and length and (steps := pixels(taken.css(1))):
            unit = length / steps
        (_, value), *more = self._said_anew(taken.css(unit))
        added = [entries_after(setting.body, setting.expression.parent, dict(more))] if more else []
        return added + [self._in_branch(taken, value, unit)] * (value != taken.css(unit))

    @cached_property
    def _words(self) -> list[tuple[int, int, str, Branch | None]]:
        """Of a template's value: each word's start and end, what it comes to, and the branch that it takes."""
        setting, text = self.setting, self.setting.body.code.file.text
        start, end = setting.value_start + bool(setting.expression), setting.end - bool(setting.expression)
        masked = list(text[start:end])
        for each in self._holes:
            masked[each.start - start : each.end - start] = "_" * (each.end - each.start)
        words = []
        for first, last in ((start + a, start + b) for a, b in components("".join(masked))):
            hole = next((each for each in self._holes if each.start == first), None)
            suffix = text[hole.end : last] if hole else ""
            taken = self._taken(hole, None, suffix) if hole and re.fullmatch(r"[a-z%]*", suffix) else None
            words.append((first, last, taken.css(None) + suffix if taken else text[first:last], taken))
        return words

    def _in_template(self) -> list[Spot]:
        file, old = self.setting.body.code.file, self._words
        if len(old) == 1 and not old[0][3] and any(each.kind == "arrow_function" for each in self._holes[0].parts):
            return []
        stand_ins = {f"var(--{place})": word for place, word in enumerate(old) if "${" in word[2]}
        spelled = {word[2]: name for name, word in stand_ins.items()}
        (_, value), *more = self._said_anew(" ".join(spelled.get(word[2], word[2]) for word in old))
        new = words_of(value)
        if more:
            added = "".join(f"; {name}: {script_text(said, '`')}" for name, said in more)
            return (
                []
                if self.setting.expression
                else [file.spot("replace", self.setting.end, self.setting.end, text=added)]
            )
        if len(old) == 1 and (taken := old[0][3]):
            new = [value]
        if len(new) != len(old):
            kept = {spelled.get(shown, shown): file.text[start:end] for start, end, shown, _ in old}
            text = " ".join(kept.get(each) or script_text(each, "`") for each in new)
            return [file.spot("replace", old[0][0], old[-1][1], text=text)]
        spots = []
        for (start, end, shown, taken), word in zip(old, new, strict=True):
            suffix = shown.removeprefix(taken.css(None)) if taken else ""
            if word != spelled.get(shown, shown) and taken and word.endswith(suffix):
                spots.append(self._in_branch(taken, word.removesuffix(suffix), None, (start, end, word)))
            elif word != spelled.get(shown, shown):
                spots.append(file.spot("replace", start, end, text=script_text(in_notation(word, shown), "`")))
        return spots

    def _in_branch(
        self, taken: Branch, value: str, unit: float | None, word: tuple[int, int, str] | None = None
    ) -> Spot:
        """`word` is where the branch stands in a template, and the CSS that would do in its stead."""
        term, literal, quote = taken.term, taken.literal, quote_in(taken.term)
        if not taken.is_token:
            return literal.file.spot(
                "replace", literal.start, literal.end, text=as_literal(value, literal, unit, quote)
            )
        if other := self._other_token(taken, value, unit):
            return term.file.spot("replace", term.start, term.end, text=other)
        if self._is_token_at_fault(taken, unit):
            return literal.file.spot(
                "replace", literal.start, literal.end, text=as_literal(value, literal, unit, quote)
            )
        if (
            word
            and len(branches(next(each for each in self._holes if each.start == word[0]), self.setting.body.values))
            == 1
        ):
            return term.file.spot("replace", *word[:2], text=script_text(word[2], "`"))
        text = as_literal(in_notation(value, literal.text), None, unit, quote)
        key = f"{term.text}: " * (term.kind == "shorthand_property_identifier")
        return term.file.spot("replace", term.start, term.end, text=key + text)

    def _other_token(self, taken: Branch, value: str, unit: float | None) -> str | None:
        """The same reference to a neighbor of the token that has the wanted value."""
        pair, key = taken.literal.parent, taken.term.field("property")
        if not (pair and key and pair.parent and pair.kind == "pair"):
            return None
        for each in (other for other in pair.parent.parts if other.kind == "pair" and other.said("key").isidentifier()):
            said = branches(each.parts[-1], self.setting.body.values)
            if len(said) == 1 and same_value(said[0].css(unit), value):
                return taken.term.text.removesuffix(key.text) + each.said("key")
        return None

    def _is_token_at_fault(self, taken: Branch, unit: float | None) -> bool:
        path = re.findall(r"[\w$-]+", taken.term.text)
        naming = re.compile(r"(?<![\w$])" + r"\W{1,3}".join(map(re.escape, path[-2:])) + r"(?![\w$])")
        documents = self.setting.body.values.documents
        holders = (
            documents.mentioning(path[-1])
            if len(path) > 1 or taken.literal.file is not taken.term.file
            else [documents.of(taken.term.file)]
        )
        uses = sum(len(naming.findall(re.sub(r"(?m)^import .*", "", each.file.text))) for each in holders) - (
            len(path) == 1
        )
        return self.job.is_token_at_fault(taken.css(unit), uses)
