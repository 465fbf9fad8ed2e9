"""recheck: run the verified components again, as a regression suite."""

from urllib.parse import urlsplit

from makeready.engine import Engine
from makeready.errors import MakereadyError, is_redacted
from makeready.models.perception_step import Rechecked, RecheckRequest, RecheckResult, Verified
from makeready.perception.critic import BlockedError
from makeready.perception.fixes import Trials
from makeready.perception.measure import open_scorer
from makeready.perception.usable import Usable, check_usable
from makeready.store.evidence import session_names
from makeready.store.perception import PerceptionStore
from makeready.store.session import Session

MOST_REASONS = 8


async def recheck(engine: Engine, request: RecheckRequest) -> RecheckResult:
    """A component is lost if its render is broken, an assertion fails that held, or it is no longer usable."""
    names = [request.session] if request.session else session_names(engine.workspace)
    verified = [(name, each) for name in names for each in PerceptionStore(Session(engine.workspace, name)).verified()]
    if not verified:
        raise MakereadyError("No component has been verified yet. Call perception_step until a loop converges.")
    components = [await _rechecked(engine, name, each, request.origin) for name, each in verified]
    passed = all(each.status == "holds" for each in components)
    mend = "Fix what is listed, or verify the new design with perception_step and restart=true."
    return RecheckResult(passed=passed, components=components, next="Nothing to do." if passed else mend)


def _served_at(target: str, origin: str | None) -> str:
    """`origin` may carry the password and the tokens that were not stored."""
    if not origin or "://" not in target:
        return target
    try:
        place, stored = urlsplit(origin if "://" in origin else f"http://{origin}"), urlsplit(target)
    except ValueError:
        raise MakereadyError("origin is not a valid URL. Write it as http://localhost:4173.") from None
    kept = [each for each in stored.query.split("&") if not (place.query and is_redacted(f"?{each}"))]
    query = "&".join(filter(None, [*kept, place.query]))
    return stored._replace(scheme=place.scheme, netloc=place.netloc, query=query).geturl()


async def _rechecked(engine: Engine, session: str, verified: Verified, origin: str | None) -> Rechecked:
    goal = verified.goal
    row = Rechecked(
        session=session,
        target=verified.target,
        selector=goal.selector,
        viewport=goal.viewport,
        status="lost",
        verified=verified.scores.aggregate,
    )
    target = _served_at(verified.target, origin)
    if is_redacted(target):
        row.status, row.reasons = "not-measured", ["Its URL had a token, which is not stored. Add it to --origin."]
        return row
    try:
        async with open_scorer(engine, goal, target, verified.capture) as scorer:
            look, score = scorer.first, scorer.first.score
            usable = await check_usable(engine, Trials(scorer), target) if verified.is_usable else Usable()
    except BlockedError as error:
        row.reasons = [" at ".join(filter(None, (each.message, each.source))) for each in error.problems]
    except MakereadyError as error:
        row.status, row.reasons = "not-measured", [str(error)]
    else:
        lost = [score.gap(at) for at in score.ranked({}) if at not in verified.failing]
        row.reasons = [*lost, *(each.message for each in usable.blocking)][:MOST_REASONS]
        row.aggregate, row.status = score.aggregate, "lost" if row.reasons else "holds"
        if look.not_measured and not row.reasons:
            row.status, row.reasons = "not-measured", list(look.not_measured)
    return row
