from math import exp, log

import pytest

from makeready.brand.checks import check_assets, check_motion, check_shape, check_voice
from tests.support.brands import observation

LOGO = {"kind": "logo", "label": "Fernway", "source": "logo.svg", "sha256": "logo"}
SHADOW = "#00000033 0px 2px 8px 0px"


def showing(logo, *images):
    pictures = [{"kind": "image", "source": f"{place}.png", "sha256": sha} for place, sha in enumerate(images)]
    return observation(assets=[logo, *pictures])


def test_assets_are_presence_times_identity_and_a_repeat_counts_once():
    check = check_assets(showing(LOGO, "a", "b", "c"), showing(LOGO, "a", "a", "b"))
    images = log(3) / log(4) * (1 + 2 / 3) / 2
    assert check.score == round((35 + 20 * images) / 0.55) == 88


def test_a_wrong_identity_caps_assets_at_60():
    fonts = {"kind": "font", "sha256": "font"}
    ours, theirs = (observation(assets=[LOGO, fonts, {"kind": "icon", "sha256": sha}]) for sha in "ab")
    assert check_assets(ours, theirs).score == 60


def test_a_weak_class_weighs_more_than_its_share():
    assert check_assets(showing(LOGO, "a"), showing(LOGO | {"sha256": "copy"}, "a")).score == round(0.75 * 20 / 0.55)


def test_a_class_without_fingerprints_gets_35_percent():
    assert check_assets(showing(LOGO), showing(LOGO | {"sha256": None})).score == 35


def test_an_unrelated_mark_in_the_header_is_no_logo():
    stranger = {"kind": "logo", "label": "Vite", "source": "vite.svg", "sha256": None}
    assert check_assets(showing(LOGO), showing(stranger)).details["classes"]["logo"]["observed"] == 0


def moving(duration=200, easing="ease", count=3, cadence=("delay 0ms",), **fields):
    use = {"kind": "transition", "properties": ["color"], "duration": duration, "easing": easing, "count": count}
    return observation(motion={"uses": [use | {"cadence": cadence}], **fields})


def test_motion_weighs_counts_durations_easings_and_properties():
    due = 30 * (0.4 + 0.5 * 0.5 + 0.1) + 25 * exp(-1.3 * log(1.25)) + 25
    assert check_motion(moving(), moving(250, "linear", 15)).score == round(due) == 66


def test_far_durations_cap_motion_at_60():
    check = check_motion(moving(), moving(400))
    assert (check.score, check.evidence) == (60, '"400ms" -> "200ms"')


def test_cadence_reduced_motion_and_trajectory_each_take_a_fifth():
    fade = {"name": "fade", "stops": {"from": "opacity: 0; top: 0", "to": "opacity: 1;"}}
    same = {"name": "other", "stops": {"0%": "top:0;opacity:0", "100%": "opacity:1"}}
    ours = moving(keyframes=[fade], reduced_motion=True)
    assert check_motion(ours, moving(keyframes=[same], reduced_motion=True)).score == 100
    slide = {"name": "fade", "stops": {"to": "left: 9px"}}
    assert check_motion(ours, moving(cadence=["delay 9ms"], keyframes=[slide], reduced_motion=False)).score == 51


@pytest.mark.parametrize(("check", "busy"), [(check_motion, moving()), (check_shape, observation(radii={"4px": 1}))])
def test_an_empty_reference_counts_only_at_its_own_viewport(check, busy):
    assert (check(observation(), observation()).score, check(observation(), busy).score) == (100, 0)
    assert check(observation(viewport="300x100"), observation()).status == "not-measured"


def test_shape_weighs_radii_and_shadows_and_borders_only_lower_it():
    ours = observation(radii={"2px": 1, "50%": 1}, shadows={SHADOW: 1}, borders={"1px solid #000000": 1})
    theirs = observation(radii={"6px": 1, "50%": 3}, shadows={SHADOW: 1, "#000000 1px 1px 0px": 1})
    radii = min((0.25 + 3) / 4, (0.25 + 1) / 2)
    assert check_shape(ours, theirs).score == round(80 * (0.6 * radii + 0.4 * (0.6 + 0.4 * 0.5))) == 56


@pytest.mark.parametrize(("radius", "score"), [("8px 8px", 100), ("8px 8px 0px 0px", 52), ("8%", 0)])
def test_a_radius_is_compared_corner_by_corner_in_its_own_unit(radius, score):
    assert check_shape(observation(radii={"8px": 1}), observation(radii={radius: 1})).score == score


CALM = observation(headings=["Moor paths", "River loops", "Coast days"], actions=["Find a walk"])


def test_voice_loses_points_for_exclamations_length_and_hype():
    loud = observation(
        headings=["The most amazing walks!", "Walks for every day", "Maps for every walk"], actions=["Go"]
    )
    check = check_voice(CALM, loud)
    assert (check.score, check.status) == (round(0.35 * 37.5 + 0.35 * 86 + 0.3 * 45), "partial")


def test_other_calls_to_action_lower_a_matching_tone_and_few_samples_cap_it():
    assert check_voice(CALM, CALM.model_copy(update={"actions": ["Find your map"]})).score == round(65 + 35 / 3)
    short = CALM.model_copy(update={"headings": ["Moor paths"]})
    assert check_voice(CALM, short).score == round(60 + 40 * log(3) / log(5))


def test_voice_without_copy():
    assert check_voice(observation(), CALM).status == "not-measured"
    assert (check_voice(CALM, observation()).status, check_voice(CALM, observation()).score) == ("partial", 0)
