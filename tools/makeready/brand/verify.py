"""Judge an observation, or a mere picture, against a brand. Nothing here touches a browser or a file."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from makeready.brand.anchors import changed_body_face, changed_primary, foreign_navigation
from makeready.brand.belonging import belonging_checks
from makeready.brand.checks import CHECKS
from makeready.brand.checks.color import SENSITIVITY
from makeready.brand.faces import in_brand_names
from makeready.brand.flaws import find_flaws
from makeready.brand.flaws.flaw import BrandNorms
from makeready.brand.logo import with_brand_logo
from makeready.brand.reported import reported_checks
from makeready.brand.scoring import PROFILES, assess
from makeready.brand.similarity import listed, measured, not_measured, similarity, weighted_mean
from makeready.brand.vocabulary import Vocabulary
from makeready.imaging.color import Swatch, to_hex
from makeready.imaging.oklab import distance
from makeready.models.base import Counted, quoted
from makeready.models.brand import Brand
from makeready.models.geometry import Viewport
from makeready.models.observation import Interruption, Observation
from makeready.models.verification import Action, Assessment, Check, CheckFinding, Gate, Profile

PICTURE_SCORE = 40
PICTURE_COVERAGE = 0.25
# For each check of how things are put together: what it says where nothing fails, and what to do where something does.
ARRANGEMENT = {
    "components": ("Each thing keeps to a recipe of its role.", "Build it as the brand's recipe is, in recipes.css."),
    "consistency": ("Things that stand alike are alike.", "Build things that stand alike in one way."),
    "room": ("Nothing is cramped.", "Give it the room that the brand gives."),
    "legibility": ("No text is invisible, collides or is lost.", "Make the text legible."),
}


class Verification:
    """One target beside one brand, under one profile."""

    def __init__(self, brand: Brand, observed: Observation, profile: Profile) -> None:
        observed = with_brand_logo([*brand.captures, *brand.pages], observed)
        self.brand, self.profile, self._observed = brand, profile, observed
        self.reference = nearest_capture(brand, observed.viewport)
        is_new = profile == "new-page"
        self._pages = [*brand.captures, *brand.pages] if is_new else [self.reference]
        self.vocabulary = Vocabulary(self._pages, brand.declared if is_new else None)
        self.target = in_brand_names(self.vocabulary.faces, observed)
        # A new page answers to the brand as a whole, a rebuild to what the reference showed at this viewport.
        self.standard = brand.captures[0] if is_new else self.reference
        standard = BrandNorms(brand, observed.viewport)
        self._arrangement = self.target.arrangement if standard.pages and not observed.interruption else None
        page = self._arrangement
        self.flaws = find_flaws(standard, page, observed.colors.canvas, is_new=is_new) if page else []

    @cached_property
    def usurper(self) -> str | None:
        """The color in the primary's place, if it is another."""
        return changed_primary(self.standard, self.target, self.vocabulary)

    def assessment(self) -> Assessment:
        if self.target.interruption:
            return _interrupted(self.target.interruption, self.profile)
        if self.brand.provider == "firecrawl":
            checks = reported_checks(self.brand, self._observed, _unscored(self.profile, ""))
        elif self.profile == "new-page":
            checks = belonging_checks(self._pages, self.target, self.vocabulary)
        else:
            checks = {name: check(self.reference, self._observed) for name, check in CHECKS.items()}
        unread = self._unread(checks)
        checks |= unread | {name: self._arranged(name) for name in ARRANGEMENT if name in PROFILES[self.profile]}
        anchors = []
        if self.usurper:
            reason = f"The primary color is {self.usurper}, and the brand's is {self.standard.colors.primary}."
            anchors.append(Gate(name="primary-color", category="color", reason=reason))
        if change := changed_body_face(self.standard, self.target):
            anchors.append(Gate(name="body-face", category="typography", reason=change))
        if self.profile == "new-page" and (change := foreign_navigation(self._pages, self.target)):
            anchors.append(Gate(name="navigation", category="components", reason=change))
        failed = {each.check: each.reason for each in reversed(self.flaws)}
        anchors += [Gate(name=name, category=name, reason=failed[name]) for name in ARRANGEMENT if name in failed]
        ungated = () if any(asset.sha256 for asset in self.reference.assets) else ("assets",)
        return assess(checks, self.profile, anchors=anchors, ungated=ungated, cut_short=unread)

    def _arranged(self, name: str) -> Check:
        page, (summary, instruction) = self._arrangement, ARRANGEMENT[name]
        if self.brand.provider == "firecrawl":
            return not_measured("Firecrawl does not report this.")
        if not page:
            return not_measured(
                "The brand was stored without its recipes.", "Call extract_brand again." * (name == "legibility")
            )
        rows: Sequence[Counted] = page.gaps if name == "room" else page.pairs if name == "legibility" else page.recipes
        if not (flaws := [each for each in self.flaws if each.check == name]):
            return measured(1, summary)
        count, total = sum(each.count for each in flaws), sum(each.count for each in rows)
        reasons = list(dict.fromkeys(each.reason for each in flaws))
        share = max(0, 1 - count / max(total, 1)) / 2
        return measured(share, f"{count} of {total} fail.", instruction, " ".join(reasons[:3]), flaws=reasons)

    def _unread(self, checks: Mapping[str, Check]) -> dict[str, Check]:
        """In place of the check that compares files, if time ran out before one of them was read."""
        name = "logo" if self.profile == "new-page" else "assets"
        for pages, whose, tool in ((self._pages, "brand", "extract_brand"), ([self.target], "page", "verify_target")):
            files = [x.source for page in pages for x in page.assets if x.is_unread and name in ("assets", x.kind)]
            if files and checks[name].status != "unused":
                reason = f"Time ran out before the {whose}'s files were read: {listed(map(quoted, files), 2)}."
                return {name: not_measured(reason, f"Call {tool} again.")}
        return {}


def nearest_capture(brand: Brand, viewport: str) -> Observation:
    width = Viewport.parse(viewport).width
    return min(
        brand.captures, key=lambda each: (each.viewport != viewport, abs(Viewport.parse(each.viewport).width - width))
    )


def _unscored(profile: Profile, reason: str) -> dict[str, Check]:
    return dict.fromkeys(PROFILES[profile if profile == "new-page" else "brand"], not_measured(reason))


def _interrupted(overlay: Interruption, profile: Profile) -> Assessment:
    action = Action(
        category="capture",
        priority=1,
        kind="repair",
        instruction='Close it with `steps` ("click SELECTOR") without accepting tracking, or pass `storage_state`.',
        evidence=f"A {overlay.kind} overlay, {quoted(overlay.selector, 100)}, covers the page.",
    )
    report = assess(_unscored(profile, "An overlay covers the page."), profile)
    return report.model_copy(update={"failed_gates": [], "next_actions": [action], "caveats": [action.evidence]})


def assess_picture(brand: Brand, swatches: Sequence[Swatch], profile: Profile) -> Assessment:
    """A picture has a palette and nothing else, so its score is fixed and never passes."""
    known = [*(row.value for row in brand.palette), *brand.colors.named().values()]
    shares = {to_hex(swatch.color): swatch.share for swatch in swatches}
    gap = weighted_mean((min(distance(color, each) for each in known), share) for color, share in shares.items())
    color = measured(
        similarity(gap, SENSITIVITY), "Only the picture's palette was compared.", status="partial", palette=shares
    )
    checks = _unscored(profile, "A picture does not show this.") | {"color": color}
    action = Action(
        category="capture",
        priority=1,
        kind="repair",
        instruction="Give the page itself as the target: a URL or an HTML file.",
        evidence="The target is a picture.",
    )
    return Assessment(
        score=PICTURE_SCORE,
        verdict="off-brand",
        coverage=PICTURE_COVERAGE,
        checks=checks,
        findings=[
            CheckFinding(category=name, severity="warning", message=checks[name].summary) for name in PROFILES[profile]
        ],
        next_actions=[action],
        caveats=["A picture is no proof that a page is on-brand. This score is fixed."],
    )
