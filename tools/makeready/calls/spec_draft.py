"""Judge spec_grid's draft against its comp, so that the caller knows how far to trust the spec."""

import hashlib
from pathlib import Path

from makeready.comp.build import photograph
from makeready.comp.load import Comp
from makeready.comp.score import overall_score
from makeready.engine import Engine, ahead, off_loop
from makeready.errors import MakereadyError
from makeready.judge.verdict import Verdict, judge
from makeready.models.base import CaptureArguments
from makeready.models.design import DraftProof
from makeready.store.cache import cached, remember

IN_PLACE = 2
MOST_DIFFERENCES = 4


async def proof_of(engine: Engine, comp: Comp, draft: Path, notes: list[str]) -> DraftProof | None:
    """None, with a note, if the draft cannot be rendered. The spec is of use without it."""
    workspace = engine.workspace
    key = "draft-" + hashlib.sha256(f"{comp.sha256} {comp.viewport}".encode() + draft.read_bytes()).hexdigest()[:32]
    if proof := await off_loop(cached, workspace, key, DraftProof):
        return proof
    try:
        async with engine.render(str(draft), comp.viewport, CaptureArguments(), scale=comp.ratio) as page:
            page.has_chosen_faces = True
            build = await photograph(page, comp)
            overall = ahead(lambda: overall_score(build.comp.pixels, build.pixels, comp.ratio))
            verdict = await judge(workspace, build)
    except MakereadyError as error:
        notes.append(f"The draft was not judged: {error}")
        return None
    proof = _proof(verdict, await overall)
    await off_loop(remember, workspace, key, proof)
    return proof


def _proof(verdict: Verdict, overall: float) -> DraftProof:
    pairs = verdict.pairs
    # The judge pairs a short word only by its neighbors.
    words = [word for word in verdict.scene.snapshot.words if len(word.text) > 2]
    placed = [x for x in pairs.words.values() if len(x.word.text) > 2] if pairs else []
    shifts = ((x.shifts[0] + x.shifts[2], x.shifts[1] + x.shifts[3]) for x in placed)
    return DraftProof(
        words=len(words),
        words_in_place=sum(max(map(abs, each)) <= 2 * IN_PLACE for each in shifts) if pairs else len(words),
        overall=round(overall, 3),
        differences=[
            f"{each.kind} at {each.comp_box or each.box}: the comp has {each.comp}, the draft {each.page}"
            for each in verdict.differences[:MOST_DIFFERENCES]
        ],
    )
