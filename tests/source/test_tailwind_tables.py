"""Our tables of Tailwind's classes, held against Tailwind 4 and tailwind-merge themselves."""

import json
import re
import shutil
from itertools import permutations

import pytest

from makeready.source.tailwind.defaults import default_scales
from makeready.source.tailwind.families import FAMILIES, KEYWORD_PROPERTIES, family_for
from makeready.source.tailwind.names import Dialect
from makeready.source.tailwind.steps import WantedValue, body_of, steps_near
from makeready.source.tailwind.theme import Theme
from tests.source.test_next import PACKAGES
from tests.support.dev_servers import STACKS
from tests.support.npm import npm_install

THEME = Theme(Dialect(4), 16, default_scales(4), variables={"--spacing": "0.25rem"})
BY_FAMILY = [[body_of(family, suffix) for suffix, *_ in THEME.steps(family)] for family in FAMILIES]
WRITTEN = [*(name for names in BY_FAMILY for name in names), *KEYWORD_PROPERTIES]
# Classes that we never write, and that begin like some that we do.
OTHERS = [
    "text-ellipsis", "text-clip", "border-collapse", "border-separate", "stroke-1", "stroke-2", "bg-fixed", "bg-local",
    "decoration-2", "decoration-wavy", "ring-2", "ring-4", "cursor-pointer", "cursor-wait", "divide-y", "divide-x",
    "tracking-[-1.7px]", "text-[27px]", "text-[#123456]", "-mt-2", "md:p-2", "p-2!",
]  # fmt: skip
MERGED = sorted({*(name for names in BY_FAMILY for name in names[:1] + names[-1:]), *KEYWORD_PROPERTIES, *OTHERS})


@pytest.fixture(scope="module")
def answers(tmp_path_factory):
    folder, packages = tmp_path_factory.mktemp("tables"), npm_install(*PACKAGES)
    packages.link_into(folder)
    shutil.copy(STACKS / "ask_tailwind.mjs", folder)
    (folder / "classes.json").write_text(json.dumps({"compiled": WRITTEN, "merged": MERGED}))
    done = packages.run("node", "ask_tailwind.mjs", cwd=folder)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def test_tailwind_compiles_every_class_that_may_be_written(answers):
    assert [name for name, css in zip(WRITTEN, answers["css"], strict=True) if not css] == []


def test_a_keywords_class_sets_its_property(answers):
    css = dict(zip(WRITTEN, answers["css"], strict=True))
    assert [name for name, prop in KEYWORD_PROPERTIES.items() if not re.search(rf"\s{prop}:", css[name])] == []


def test_a_class_displaces_just_those_that_tailwind_merge_drops(answers):
    ours = {(first, later) for first, later in permutations(MERGED, 2) if THEME.displaces(later, first)}
    theirs = set(map(tuple, answers["drops"]))
    assert not ours ^ theirs, f"We alone drop {sorted(ours - theirs)}, and it alone {sorted(theirs - ours)}."


def test_the_projects_own_color_goes_before_one_of_the_palette_that_is_only_near():
    scales = default_scales(4)
    theme = Theme(Dialect(4), 16, scales | {"color": scales["color"] | {"page": "#0d192b"}}, {("color", "page"): None})
    wanted = WantedValue(family_for("background-color"), "#0d192b", 16, "slate-800", error=4)
    assert [each.suffix for each in steps_near(wanted, theme)] == ["page"]


def test_equal_tracks_as_the_browser_spells_them_are_a_count_of_columns():
    wanted = WantedValue(family_for("grid-template-columns"), "minmax(0px, 1fr) minmax(0px, 1fr)", 16, "3")
    assert [each.suffix for each in steps_near(wanted, THEME)] == ["2"]
