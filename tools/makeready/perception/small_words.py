"""The words between a goal's nouns and adjectives: joints, verbs, and words that claim nothing."""

from collections.abc import Iterator

JOINTS = {
    "with": "complete with, along with, together with, made of, made up of, composed of, filled with",
    "has": "has, had, comes with, consists of",
    "is": "is, are, be, isn't, aren't",
    "of": "",
    "and": "plus, &, +, then, but, as well as",
    "comma": "while, whereas, where, whose",
    "or": "nor",
    "in": "inside, inside of, within, on, at, over, across, down, along, as, to, for, between, around, near, into, "
    "against, toward, towards, from, atop, on top of, by, onto, close to",
    "no": "without, not, never, non, free of, instead of, rather than, isn't, aren't, doesn't, don't, shouldn't, "
    "mustn't, hasn't, avoid, neither, zero, lacks, lacking, remove, get rid of",
    "above": "before, followed by, right above, right before, preceding",
    "below": "under, beneath, underneath, after, following, right below, right under, right after, right beneath",
    "beside": "next to, alongside, right next to, right beside, adjacent to, opposite",
    "left_of": "to the left of, left of",
    "right_of": "to the right of, right of",
    "behind": "",
}
RELATIONS = ("above", "below", "beside", "left_of", "right_of", "behind")
# Verbs that mean "has", and verbs that only lead to a place or a look. Each is known in all its regular forms.
HAVING = (
    "have, contain, include, use, show, display, hold, carry, offer, present, provide, house, sport, get, need, "
    "end with, start with, begin with, open with"
)
BEING = (
    "sit, live, lie, stand, run, appear, stay, remain, go, float, rest, take up, occupy, come, seem, make, build, "
    "create, add, put, keep, give, want, place, position, arrange, organize, locate, align, anchor, dock, group, "
    "divide, spread, render, write, style, say, read, call, tint, paint, highlight, stretch, span, extend, do"
)
FILLERS = (
    "a, an, the, its, their, should, must, shall, will, can, there, there's, it's, that, which, this, these, those, "
    "several, multiple, many, various, few, a few, a couple of, a number of, any, each, every, all, both, another, "
    "other, own, very, quite, fairly, rather, somewhat, slightly, really, mostly, mainly, largely, predominantly, "
    "entirely, completely, clearly, evenly, neatly, directly, immediately, just, only, exactly, also, too, far, "
    "overall, throughout, everywhere, anywhere, at all, whole, entire, rest of, please, i, we, me, i'd like, like, "
    "consistent, simple, plain, basic, classic, typical, standard, custom, visible, colored, themed, based, shaped, "
    "sized, toned, tone, tones, shade of, shades of, set, laid out, built, made, written, shown, drawn, sitting, "
    "running, side, area, part, corner of, labelled, labeled, titled, named, about, roughly, approximately, looks, "
    "one page, single page, let's, ensure, sure, equal, equally, matching, separate, individual, a set of, "
    "equal width, equal height, same size, stand out, stands out, first, on scroll, while scrolling, "
    "when scrolling, multi line, multiline, placeholder, "
    "a series of, a group of, a bunch of, takes up, taking up, it, them, they"
)
PRONOUNS = ("it", "them", "they")


def verb_forms(listed: str) -> Iterator[str]:
    for verb, _, particle in (each.partition(" ") for each in listed.split(", ")):
        stem = verb.removesuffix("e") if len(verb) > 2 else verb
        soft = verb[:-1] + "i" if verb.endswith("ry") else verb
        forms = (verb, soft + ("es" if soft[-1] in "io" or soft.endswith("ch") else "s"), stem + "ing")
        for form in (*forms, soft.removesuffix("e") + "ed", verb + verb[-1] + "ing"):
            yield f"{form} {particle}".strip()


# Those of the words above that no assertion is made of, though they do say something about the page.
_UNSCORED_VERBS = "float, align, anchor, dock, group, divide, spread, tint, highlight, stretch, span, extend"
_UNSCORED_WORDS = (
    "only, evenly, neatly, clearly, too, consistent, simple, plain, basic, classic, custom, equal, equally, matching, "
    "equal width, equal height, same size, stand out, stands out, first, on scroll, while scrolling, when scrolling, "
    "multi line, multiline, placeholder"
)
MEANINGFUL = {*verb_forms(_UNSCORED_VERBS), *_UNSCORED_WORDS.split(", ")}
