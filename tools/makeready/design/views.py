"""What changes from one view of a design to another, such as from the desktop comp to the phone's."""

from collections import Counter
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import combinations
from pathlib import PurePosixPath

from makeready.design.tree import DesignNode
from makeready.models.base import first_few, quoted
from makeready.words.text import letters

SAME_TEXT = 0.75
MOST_NAMED = 6


def twins_of(first: DesignNode, other: DesignNode) -> dict[DesignNode, DesignNode]:
    """The texts and files that both views show."""
    ours, theirs = (_leaves(root) for root in (first, other))
    pairs = [(one, two) for one in ours for two in theirs if one.kind == two.kind and _likeness(one, two) >= SAME_TEXT]
    counts = Counter(node for pair in pairs for node in pair)
    twins = {one: two for one, two in pairs if counts[one] == counts[two] == 1}

    def distance(pair: tuple[DesignNode, DesignNode]) -> float:
        """Of three like icons, each is told by what stands beside it."""
        near = min(twins, key=lambda each: _apart(each, pair[0]), default=None)
        return _apart(twins[near], pair[1]) + _apart(near, pair[0]) if near else pair[0].ink.y + pair[1].ink.y

    for one, two in sorted(pairs, key=lambda pair: distance(pair) + 2000 * (1 - _likeness(*pair))):
        if one not in twins and two not in twins.values():
            twins[one] = two
    return {node: twins[node] for node in ours if node in twins}


def _apart(one: DesignNode, other: DesignNode) -> float:
    a, b = one.ink, other.ink
    return 3 * max(a.x - b.right, b.x - a.right, 0) + max(a.y - b.bottom, b.y - a.bottom, 0)


def hidden_in(first: DesignNode, other: DesignNode, twins: dict[DesignNode, DesignNode]) -> list[DesignNode]:
    """Not a text that wraps otherwise and was read as two, nor a backdrop, which may only be too faint to find."""
    spent = [two for one, two in twins.items() if len(_text(two)) < 1.1 * len(_text(one)) + 3]
    words = "".join(letters(_text(each)) for each in other.walk() if each not in spent)
    lone = (each for each in first.walk() if each not in twins)
    return [each for each in lone if _file(each) or letters(_text(each))[:16] not in words]


def changes(first: DesignNode, other: DesignNode) -> list[str]:
    """Nodes are named as in the first view's tree."""
    twins = twins_of(first, other)
    hidden = [each.name for each in hidden_in(first, other, twins)]
    added = hidden_in(other, first, {two: one for one, two in twins.items()})
    found = [*_rearranged(first, twins), *_resized(twins)]
    found += [f"hides {_some(hidden)}"] * bool(hidden)
    found += [f"adds {_some([quoted(_text(x) or _file(x), 60) for x in added])}"] * bool(added)
    if padding := other.css.get("padding"):
        found.append(f"the page has padding {padding}")
    return found


def _leaves(root: DesignNode) -> list[DesignNode]:
    nodes = dict.fromkeys(each for node in root.walk() for each in (node, *node.backdrops))
    return [each for each in nodes if each.kind == "text" or _file(each)]


def _text(node: DesignNode) -> str:
    return (node.region.text or "") if node.region and node.kind == "text" else ""


def _file(node: DesignNode) -> str:
    return (node.region and node.region.asset) or ""


def _likeness(one: DesignNode, other: DesignNode) -> float:
    if one.kind == "text":
        matcher = SequenceMatcher(None, letters(_text(one))[:60], letters(_text(other))[:60])
        return matcher.ratio() if matcher.real_quick_ratio() >= SAME_TEXT <= matcher.quick_ratio() else 0
    # hero-desktop.jpg and hero-mobile.jpg, or desktop/hero.jpg and mobile/hero.jpg.
    names = [PurePosixPath(_file(each)).stem.lower() for each in (one, other)]
    for word in ("desktop", "tablet", "mobile", "phone", "-", "_"):
        names = [each.replace(word, "") for each in names]
    return float(names[0] == names[1])


def _rearranged(root: DesignNode, twins: dict[DesignNode, DesignNode]) -> Iterator[str]:
    for node in (each for each in root.walk() if each.flow in ("row", "grid")):
        parts = [[twins[x] for x in child.walk() if x in twins] for child in node.children]
        firsts = [
            next(x for x in child.walk() if x in twins) for child, own in zip(node.children, parts, strict=True) if own
        ]
        spans = [(min(x.ink.y for x in own) + 2, max(x.ink.bottom for x in own) - 2) for own in parts if own]
        beside = [a[0] < b[1] and b[0] < a[1] for a, b in combinations(spans, 2)]
        if beside and not all(beside):
            across = max(sum(top <= start < bottom for top, bottom in spans) for start, _ in spans)
            order = [each.name for _, each in sorted(zip(spans, firsts, strict=True), key=lambda each: each[0])]
            how = "stacks" if across == 1 else f"wraps to {across} across"
            reordered = f", in the order {_some(order)}" * (across == 1 and order != [x.name for x in firsts])
            yield f"the {node.flow} of {_some([each.name for each in firsts])} {how}{reordered}"


def _resized(twins: dict[DesignNode, DesignNode]) -> Iterator[str]:
    alike: dict[str, list[str]] = {}
    for node, twin in twins.items():
        if node.kind == "text" and node.region and twin.region:
            sizes, aligns = (
                (x.font_size for x in (node.region, twin.region)),
                [x.css.get("text-align") for x in (node, twin)],
            )
            was, now = sizes
            told = [f"{was:g} -> {now:g}px"] * (was != now) + ["centered"] * (aligns == [None, "center"])
        else:
            told = [f"{twin.box.width:.0f}x{twin.box.height:.0f}"] * (abs(twin.box.width - node.box.width) > 2)
            told += [quoted(_file(twin), 200)] * (_file(twin) != _file(node))
        alike.setdefault(", ".join(told), []).append(node.name)
    yield from (f"{_some(names)}: {told}" for told, names in alike.items() if told)


def _some(names: list[str]) -> str:
    return first_few(names, MOST_NAMED)
