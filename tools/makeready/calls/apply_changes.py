"""apply_changes: write offered repairs or a brand's tokens into the workspace, prove the gain, or take them back."""

from makeready.brand.token_layer import token_layer
from makeready.browser.target import parse_target
from makeready.calls.apply_write import write_measured
from makeready.engine import Engine, off_loop
from makeready.errors import MakereadyError
from makeready.models.apply_changes import ApplyChangesRequest, ApplyChangesResult, ChangeStatus, Gain
from makeready.models.offers import BUILD_NEEDED, Offer
from makeready.source.plans import Plan, plan_repairs, undo_last, write_plan
from makeready.source.project import encoded
from makeready.source.tokens import plan_tokens
from makeready.source.unified import unified
from makeready.store.changes import ChangeStore
from makeready.store.offers import last_offer
from makeready.store.session import Session

DIFF_CHARACTERS = 4000
MOST_SKIPPED = 8


async def apply_changes(engine: Engine, request: ApplyChangesRequest) -> ApplyChangesResult:
    """Plan, write or undo a change to the workspace's source files."""
    workspace = engine.workspace
    session = Session(workspace, request.session)
    store = ChangeStore(session)
    async with session.locked():
        offer = last_offer(session)
        if offer and request.target:
            offer = offer.model_copy(update={"target": request.target})
        change = None
        status: ChangeStatus = "undone"
        if request.undo:
            plan = await off_loop(undo_last, workspace, store)
        else:
            plan = await off_loop(_plan, session, request, offer)
            status = "planned" if plan.files else "unchanged"
        if request.write and status == "planned" and offer:
            plan, status, change = await write_measured(engine, session, plan, offer)
        elif request.write and status == "planned":
            write_plan(workspace, store, plan)
            plan.notes.append("Not measured: this session has not looked at a page yet.")
            status = "written"
        return await off_loop(_result, store, plan, status, change, offer.call if offer else "verify_target")


def _plan(session: Session, request: ApplyChangesRequest, offer: Offer | None) -> Plan:
    if request.tokens:
        target = request.target or (offer.target if offer else None)
        page = parse_target(target, session.workspace).file if target else None
        return plan_tokens(session.workspace, page, lambda tailwind: token_layer(session, tailwind=tailwind))
    if offer is None:
        raise MakereadyError(
            f"Session {session.name!r} holds no repairs. Call comp_diff, verify_target or perception_step first."
        )
    return plan_repairs(session.workspace, ChangeStore(session), offer, request.repairs)


def _result(store: ChangeStore, plan: Plan, status: ChangeStatus, change: Gain | None, tool: str) -> ApplyChangesResult:
    def diff_with(context: int) -> str:
        return "".join(unified(each.name, each.before, each.after, context) for each in plan.files)

    whole, notes = diff_with(3), list(plan.notes)
    shown = whole if len(whole) <= DIFF_CHARACTERS else diff_with(1)
    if len(shown) > DIFF_CHARACTERS or encoded(shown) != shown.encode(errors="replace"):
        notes.append("The diff is too long for a reply, or not UTF-8. Read it from `files.diff`.")
        shown = ""
    if rest := plan.skipped[MOST_SKIPPED:]:
        notes.append(
            f"Also skipped: {', '.join(str(each.number) for each in rest)}. Name them in `repairs` to see why."
        )
    by_hand = "Make the skipped changes by hand, then call" if plan.skipped else "Call"
    if any(each.source.note == BUILD_NEEDED for each in plan.skipped):
        by_hand = "Run the build, then call"
    steps = {
        "planned": "Call apply_changes again with the same arguments and write=true.",
        "written": f"{by_hand} {tool} again. apply_changes with undo=true takes this back.",
        "unconfirmed": f"Run the build, if there is one, then call {tool} again. undo=true takes this back."
        if change
        else f"Call {tool} again, to measure the files as they now are.",
        "reverted": f"The files are as they were. Fix the differences by hand, then call {tool} again.",
        "undone": f"Call {tool} to measure the page again.",
        "unchanged": f"{by_hand} {tool} again.",
    }
    return ApplyChangesResult(
        status=status,
        repairs=plan.repairs,
        edited=[each.name for each in plan.files],
        diff=shown,
        gain=change,
        unconfirmed=list(plan.missing),
        skipped=plan.skipped[:MOST_SKIPPED],
        notes=notes,
        files={"diff": str(store.save_diff(encoded(whole)))} if whole else {},
        next=steps[status],
    )
