"""Faces that are neither installed nor in the workspace, through the tools that name them."""

import json
import shutil
from pathlib import Path

import pytest

from makeready import (
    CompDiffRequest,
    ExtractBrandRequest,
    SpecGridRequest,
    VerifyTargetRequest,
    comp_diff,
    extract_brand,
    spec_grid,
    verify_target,
)
from tests.support.clients import call
from tests.support.open_assets import export, font_face, font_file, modules
from tests.support.pictures import picture_of

pytestmark = pytest.mark.anyio
SIZE, VIEWPORT = (720, 400), "720x400"
LABELS = ["Cabins", "Prices", "Map", "Journal", "Help"]


def page(faces="", heading="Fraunces", body="Work Sans"):
    return f"""<!doctype html><style>{faces}
body {{ margin: 32px 40px; color: #1c2430; font: 17px/28px "{body}", sans-serif }}
h1 {{ font: 600 44px/56px "{heading}", serif; letter-spacing: -1px; margin: 32px 0 }}
nav {{ display: grid; grid: auto / repeat(5, 110px); font-size: 14px; font-weight: 600 }}</style>
<nav>{"".join(f"<span>{label}</span>" for label in LABELS)}</nav><h1>Sleep above the treeline</h1>
<p>Twelve huts follow the old drovers' road, and each has a stove, a bunk and a book of visitors.</p>
<p><i>Dogs are welcome every day of the year</i></p>"""


def faces(heading="Fraunces", body="Work Sans"):
    styles = [(400, "normal"), (600, "normal"), (400, "italic")]
    return font_face(f'"{heading}"', "fraunces", 600) + "".join(font_face(f'"{body}"', "work-sans", *x) for x in styles)


def texts(result):
    regions = json.loads(Path(result["files"]["spec"]).read_text())["regions"]
    return {each["text"].split()[0]: each for each in regions if each.get("text")}


async def proposed(engine, html, ratio=1):
    (await export(engine, html, SIZE, ratio)).save(engine.workspace.root / "comp.png")
    return (await spec_grid(engine, SpecGridRequest(comp="comp.png", viewport=VIEWPORT))).model_dump()


async def compared(engine, html):
    root = engine.workspace.root
    if not (root / "comp.png").exists():
        (await picture_of(engine, page(faces()), size=SIZE, scale=2)).save(root / "comp.png")
    (root / "index.html").write_text(html)
    return await comp_diff(engine, CompDiffRequest(comp="comp.png", target="index.html", viewport=VIEWPORT))


async def test_a_client_is_told_each_face_and_how_to_load_it(engine, workspace, connect):
    (await export(engine, page(faces()), SIZE)).save(workspace / "comp.png")
    (workspace / "package.json").write_text('{"devDependencies": {"vite": "7"}}')
    (workspace / "pnpm-lock.yaml").touch()
    async with connect(workspace) as client:
        result = await call(client, "spec_grid", comp="comp.png", viewport=VIEWPORT)
    set_in = {
        word: (each["font_family"], each["font_weight"], each["italic"], each["font_size"], each["letter_spacing"])
        for word, each in texts(result).items()
    }
    assert set_in.pop("Sleep") == ("Fraunces", 600, False, pytest.approx(44, abs=0.5), pytest.approx(-1, abs=0.3))
    assert set_in.pop("Twelve") == ("Work Sans", 400, False, 17, 0)
    assert set_in.pop("Dogs") == ("Work Sans", 400, True, 17, 0)
    assert {word: each[:4] for word, each in set_in.items()} == dict.fromkeys(LABELS, ("Work Sans", 600, False, 14))
    heading = next(each for each in result["typefaces"] if each["family"] == "Fraunces")
    assert (heading["matches"], heading["license"], len(heading["candidates"])) == (True, "OFL-1.1", 3)
    assert heading["install"] == "pnpm add @fontsource/fraunces"
    assert heading["add"] == 'import "@fontsource/fraunces/600.css";'
    assert (modules() / "@fontsource/fraunces/600.css").exists()


async def test_a_face_outside_the_catalog_is_no_match_until_its_file_is_at_hand(engine, workspace):
    html = f"<style>{font_face('x', 'manuale')}</style><p style='font: 40px x; margin: 40px'>Quiet harbors and salt air"
    (unknown,) = (await proposed(engine, html, 2))["typefaces"]
    assert not unknown["matches"]
    assert unknown["candidates"][0]["confidence"] < 0.5
    assert unknown["css"].endswith(", serif")

    shutil.copy(font_file("manuale"), workspace / "brand.woff2")
    result = await spec_grid(engine, SpecGridRequest(reset=True))
    assert [(x.family, x.matches, x.add) for x in result.typefaces] == [("Manuale", True, "@font-face for brand.woff2")]
    assert texts(result.model_dump())["Quiet"]["font_size"] == 40


async def test_a_wrong_face_comes_first_and_is_tried_once_it_is_there(engine):
    before = await compared(engine, page(faces().partition("}")[2], heading="serif"))
    first = before.differences[0]
    assert (first.kind, first.selector, first.comp) == ("typeface", "h1", '"Fraunces"')
    assert "fonts.googleapis.com/css2?family=Fraunces:ital,wght@0,600" in first.instruction
    assert before.next.startswith("Load the typeface of difference 1")
    assert not [each for each in before.repairs if each.property.startswith(("font", "letter"))]

    after = await compared(engine, page(faces(), heading="serif"))
    assert [(x.selector, x.property, x.proposed) for x in after.repairs] == [("h1", "font-family", '"Fraunces", serif')]


async def test_a_face_that_failed_to_load_is_reported_as_that(engine):
    broken = '@font-face { font-family: Display; font-weight: 600; src: url("gone.woff2") }'
    result = await compared(engine, page(faces().partition("}")[2] + broken, heading="Display"))
    assert (result.differences[0].kind, result.differences[0].comp) == ("typeface", '"Fraunces"')
    assert result.differences[0].page == 'a fallback: "Display" failed to load'
    assert not [each for each in result.repairs if each.property.startswith(("font", "letter"))]


async def test_a_brands_hashed_fonts_are_named_by_their_glyphs(engine, site):
    origin = site({"/": page(faces("__a_1f3c9e", "f7Qx"), "__a_1f3c9e", "f7Qx")})
    result = await extract_brand(engine, ExtractBrandRequest(url=origin, viewports=[VIEWPORT]))
    named = {name: (each.family, each.matches) for name, each in result.typefaces.items()}
    assert named == {"a": ("Fraunces", True), "f7Qx": ("Work Sans", True)}
    tokens = Path(result.files["css"]).read_text()
    assert '--brand-font-heading: "Fraunces"' in tokens
    assert '--brand-font-body: "f7Qx"' in tokens
    rebuilt = site({"/": page(faces("Fraunces", "f7Qx"), "Fraunces", "f7Qx")})
    assert (await verify_target(engine, VerifyTargetRequest(target=rebuilt))).checks["typography"].score == 100
