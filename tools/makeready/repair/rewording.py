"""Wrong words: which of OCR's readings the comp's pixels confirm."""

from dataclasses import dataclass

from makeready.comp.lettering import SAME_GLYPHS, Sample, fit_lettering, rate_letterings
from makeready.engine import off_loop
from makeready.match.content import Wording, compare_content, possible_wordings, said
from makeready.match.correspondence import Correspondence
from makeready.repair.objective import View

MOST_WORDINGS = 16
# What a reading must gain in likeness over the page's words: in the comp's own glyphs, and in others.
GAIN, GAIN_IN_OTHER_GLYPHS = 0.012, 0.1
LEAST_LIKENESS = 0.6


@dataclass(frozen=True)
class Rewording:
    wording: Wording
    likeness: float


async def confirmed_wordings(view: View, match: Correspondence) -> list[Rewording]:
    """Both texts are drawn over the comp's ink. A misreading fits worse than the page's words, or no better."""
    page, comp, found = view.build.page, view.build.comp, []
    content = await off_loop(compare_content, match)
    for each in possible_wordings(match, content)[:MOST_WORDINGS]:
        font = match.snapshot.nodes[each.ours[0].node].font
        samples = [Sample(text, each.box, font) for text in (said(each.ours), each.theirs)]
        ours, theirs = [(await rate_letterings(page, comp, [sample], [font]))[0] for sample in samples]
        if max(ours, theirs) < SAME_GLYPHS:
            ours, theirs = (fits[0].likeness if fits else 0 for fits in await fit_lettering(page, comp, samples))
        is_plain = each in content.reworded and theirs >= max(LEAST_LIKENESS, ours + GAIN_IN_OTHER_GLYPHS)
        if is_plain or (theirs >= SAME_GLYPHS and theirs >= ours + GAIN):
            found.append(Rewording(each, theirs))
    return found
