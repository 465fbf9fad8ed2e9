"""Find an element's class or style attribute, or a style written in a script, in the project's files."""

import html
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from urllib.parse import unquote, urlsplit

from makeready.browser.provenance import Carrier
from makeready.browser.target import Target
from makeready.models.base import quoted
from makeready.models.repair import Source
from makeready.source.project import PAGE_SUFFIXES, SCRIPT_SUFFIXES, File, Project, gist

_STYLE_ATTRIBUTE = re.compile(r"""\sstyle\s*=\s*(?:"([^"]*)"|'([^']*)')""", re.IGNORECASE)
_TAG = re.compile(r"<([A-Za-z][\w.:-]*)")
# How far from an attribute its tag and its words are looked for, in characters.
REACH = 600


@dataclass(frozen=True)
class Mention:
    """A stretch of markup that may be an element's. `weight` says how much of the attribute it accounts for."""

    file: File
    start: int
    end: int
    weight: int = 0


class Markup:
    """The target's own page is searched first, then all of the project's pages and scripts."""

    def __init__(self, project: Project, target: Target) -> None:
        self._project, self.target = project, target
        self.spellings: dict[str, str] = {}
        """How the browser spells each of `styles`. Needed by `style_of`."""

    @cached_property
    def pages(self) -> list[File]:
        """The target's file, or for a URL the one that its path suggests."""
        if self.target.file:
            return [file for file in [self._project.read(self.target.file)] if file]
        path = unquote(urlsplit(self.target.url).path).rstrip("/")
        names = [path] if path.lower().endswith(PAGE_SUFFIXES) else [f"{path}.html", f"{path}/index.html"]
        return [file for name in names for file in self._project.named(name)][:1]

    def styles(self) -> list[str]:
        """Every style attribute, as written."""
        files = [*self.pages, *self._project.own(PAGE_SUFFIXES + SCRIPT_SUFFIXES)]
        return list({written for _, written in _style_attributes(files)})

    def style_of(self, carrier: Carrier) -> list[Mention]:
        def mentions(files: Iterable[File]) -> list[Mention]:
            found = _style_attributes(files)
            return [each for each, written in found if gist(self.spellings[written]) == gist(carrier.value)]

        return self._search(carrier, mentions)

    def class_of(self, carrier: Carrier, name: str) -> list[Mention]:
        return self._search(carrier, lambda files: _class_mentions(files, carrier, name))

    def _search(self, carrier: Carrier, mentions: Callable[[Iterable[File]], list[Mention]]) -> list[Mention]:
        in_page = _likeliest(mentions(self.pages), carrier)
        if in_page and in_page[0].file.role == "own":
            return in_page
        return _likeliest(mentions(self._project.own(PAGE_SUFFIXES + SCRIPT_SUFFIXES)), carrier) or in_page


def doubt(found: list[Mention]) -> str | None:
    """Why the first of them must not be edited, if so."""
    if found[0].file.role != "own":
        return "This page is build output. Make the change in its template."
    others = ", ".join(quoted(f"{each.file.name}:{each.file.source(each.start).line}", 80) for each in found[1:4])
    return f"The same markup is also at {others}. Change the right one by hand." if others else None


def _style_attributes(files: Iterable[File]) -> Iterator[tuple[Mention, str]]:
    for file in files:
        for found in _STYLE_ATTRIBUTE.finditer(file.text):
            group = found.lastindex or 0
            yield Mention(file, *found.span(group)), html.unescape(found[group]).encode("ascii", "ignore").decode()


def _class_mentions(files: Iterable[File], carrier: Carrier, name: str) -> list[Mention]:
    """Each `name` within a string that holds only classes of the element, as `clsx` and templates assemble them."""
    classes, mentions = set(carrier.value.split()), []
    alone = re.compile(rf"""(?<=[\s"'`]){re.escape(name)}(?=[\s"'`])""")
    for file in (each for each in files if name in each.text):
        for found in alone.finditer(file.text):
            before = re.split(r"""["'`}]""", file.text[max(0, found.start() - REACH) : found.start()])[-1]
            after = re.split(r"""["'`{]|\$\{|<[%?]""", file.text[found.end() : found.end() + REACH])[0]
            listed = {*before.split(), name, *after.split()}
            if listed <= classes:
                mentions.append(Mention(file, *found.span(), len(listed)))
    return mentions


def _likeliest(mentions: list[Mention], carrier: Carrier) -> list[Mention]:
    """Narrowed by weight, tag, order and words. More than one is left when they cannot be told apart."""
    mentions = [each for each in mentions if not _commented_out(each) and _tag(each) in (carrier.tag, None)]
    heaviest = max((each.weight for each in mentions), default=0)
    mentions = [each for each in mentions if each.weight == heaviest]
    mentions = [each for each in mentions if _tag(each)] or mentions
    one_page = len({each.file for each in mentions}) == 1 and mentions[0].file.name.lower().endswith((".html", ".htm"))
    if one_page and len(mentions) == carrier.twins:
        return [mentions[carrier.place]]
    return [each for each in mentions if carrier.words and _words(each).startswith(gist(carrier.words))] or mentions


def _commented_out(mention: Mention) -> bool:
    text = mention.file.text
    return text.rfind("<!--", 0, mention.start) > text.rfind("-->", 0, mention.start)


def _tag(mention: Mention) -> str | None:
    """None outside a tag, and in a component's, which may render any."""
    before = mention.file.text[max(0, mention.start - REACH) : mention.start].replace("=>", "")
    tags = _TAG.findall(before.rpartition(">")[2])
    return tags[-1].lower() if tags and (tags[-1].islower() or tags[-1].isupper()) and "." not in tags[-1] else None


def _words(mention: Mention) -> bytes:
    after = mention.file.text[mention.end : mention.end + REACH].replace("=>", "").partition(">")[2]
    return gist(html.unescape(re.sub(r"<[^>]*>", "", after)))


def scripted_style(files: Iterable[File], name: str, value: str) -> Source | None:
    """The only place where a script says `name: value`, in CSS or as an object's key."""
    key = re.escape(name).replace(r"\-", "-?")
    number = re.escape(value).replace(r"\ ", r"\s*").replace("px", "(px)?")
    said = re.compile(rf"""(?<![\w-]){key}["']?\s*[:=]\s*["'`]?{number}(?![\w.%])""", re.IGNORECASE)
    found = [(file, each.start()) for file in files for each in said.finditer(file.text)]
    return found[0][0].source(found[0][1]) if len(found) == 1 else None
