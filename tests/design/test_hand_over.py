"""A designer's hand-over: a JPEG export of a page that is written here, with its pictures and fonts."""

import json
import shutil
from pathlib import Path

import pytest
from PIL import Image

from makeready import (
    BuildPhaseRequest,
    CompDiffRequest,
    ExtractBrandRequest,
    SpecGridRequest,
    VerifyTargetRequest,
    build_phase_status,
    comp_diff,
    extract_brand,
    spec_grid,
    verify_target,
)
from tests.benchmarks.plain_look import look
from tests.support.clients import stdio_client
from tests.support.designs import painting
from tests.support.open_assets import export, font_file
from tests.support.sites import serve

pytestmark = pytest.mark.anyio
SIZE, PHONE = (960, 720), (375, 1080)
CARD = """<div class="card"><img class="tick" src="img/tick.svg"><h2>{}</h2><p>{}</p></div>"""
PAGE = f"""<!doctype html><meta charset="utf-8"><style>
@font-face {{ font-family: w; src: url(fonts/400.woff2) }}
@font-face {{ font-family: w; font-weight: 700; src: url(fonts/700.woff2) }}
* {{ box-sizing: border-box; margin: 0 }} img {{ display: block }}
body {{ padding: 48px 60px; font: 15px/24px w; color: #55606e; background: #eef1f6 }}
header {{ display: flex; gap: 40px; margin-bottom: 56px }} header div {{ width: 400px }}
h1 {{ font-size: 40px; line-height: 48px; letter-spacing: -0.5px; color: #16202c; margin-bottom: 16px }}
.photo {{ width: 400px; height: 260px; object-fit: cover; border-radius: 15px }}
a {{ display: block; width: 180px; margin-top: 24px; padding: 12px; border-radius: 24px; background: #c8452b;
  color: #fff; font-weight: 700; text-align: center }}
small {{ display: block; margin-top: 16px; font-size: 13px; color: #c8452b }}
main {{ display: flex; gap: 24px }}
.card {{ flex: 1; padding: 24px; border-radius: 15px; background: #fff; box-shadow: 0 12px 24px rgb(0 0 0 / 15%) }}
h2 {{ margin: 16px 0 8px; font-size: 20px; color: #16202c }}
@media (max-width: 500px) {{ body {{ padding: 24px }} header, main {{ flex-direction: column }}
  small {{ display: none }}
  h1 {{ font-size: 28px; line-height: 34px }} header div, .photo {{ width: auto }} .photo {{ height: 140px }}
  header {{ margin-bottom: 24px }} }}
</style><header><div><h1>Sleep above the morning clouds</h1>
<p>Twelve huts follow the old road, and <b>every single one</b> has a stove and a book of visitors.</p>
<a>Choose a hut</a><small>Only three beds remain in August</small></div><img class="photo" src="img/ridge.jpg"></header>
<main>{CARD.format("Warm bunks", "Wool blankets wait on every bed when you come in.")}
{CARD.format("Hot supper", "Soup and bread are served at seven each evening.")}
{CARD.format("Marked paths", "Red stones lead you from one door to the next one.")}</main>"""
TICK = """<svg xmlns="http://www.w3.org/2000/svg" width="32" height="32" fill="none" stroke="#1d7a5a" stroke-width="3">
<circle cx="16" cy="16" r="14"/><path d="m9 16 5 5 9-10"/></svg>"""
HILL = """<svg xmlns="http://www.w3.org/2000/svg" width="400" height="200"><path d="M0 0h400v200H0" fill="#35607a"/>
<circle cx="300" cy="60" r="30" fill="#f2b544"/><path d="M30 170 130 50l70 80 40-40 120 80z" fill="#9cc5a1"/></svg>"""
LIST = """<!doctype html><style>@font-face { font-family: w; src: url(400.woff2) }
body { margin: 30px; font: 18px/28px w; color: #16202c; background: #dde3ea } img { border-radius: 20px }
img { display: block } main { padding: 30px; background: #fff } p { display: flex; justify-content: space-between }
ul { margin: 0 }</style><main><img src="hill.svg"><p><span>Packing list</span><span>Three things</span></p>
<ul><li>Warm socks<li>Paper map<li>Head torch</ul></main>"""
_made = []


@pytest.fixture
async def read(engine, workspace, tmp_path_factory):
    """The reply for both comps. It is worked out once."""
    if not _made:
        for folder in ("img", "fonts", "design"):
            (workspace / folder).mkdir()
        for weight in (400, 700):
            shutil.copy(font_file("work-sans", weight), workspace / f"fonts/{weight}.woff2")
        painting(3, (900, 900)).save(workspace / "img/ridge.jpg", quality=92)
        painting(4, (900, 900)).save(workspace / "img/other.jpg")
        (workspace / "img/tick.svg").write_text(TICK)
        (workspace / "index.html").write_text(PAGE)
        (workspace / "theme.css").write_bytes("\ufeff:root {\r\n  --Rust: hsl(10 64.6% 47.6%);\r\n}".encode())
        with serve({f"/{x.relative_to(workspace)}": x.read_bytes() for x in workspace.rglob("*.*")}) as origin:
            for name, size in (("desktop", SIZE), ("phone", PHONE)):
                comp = await export(engine, f"{origin}/index.html", size)
                comp.save(workspace / f"design/{name}.jpg", quality=88)
        views = [{"comp": "design/phone.jpg", "viewport": "375x812"}]
        request = SpecGridRequest(comp="design/desktop.jpg", viewport="960x720", other_views=views, save=True)
        result = await spec_grid(engine, request)
        _made.extend([result, shutil.copytree(workspace, tmp_path_factory.mktemp("hand-over"), dirs_exist_ok=True)])
    shutil.copytree(_made[1], workspace, dirs_exist_ok=True)
    return _made[0]


def regions(read):
    return {each["id"]: each for each in json.loads(Path(read.files["spec"]).read_text())["regions"]}


async def test_the_type_is_what_the_designer_typed(read):
    found = regions(read)
    set_in = {
        name: tuple(found[name][each] for each in ("font_family", "font_size", "font_weight", "line_height"))
        for name in ("sleep-above", "twelve-huts", "warm-bunks", "only-three")
    }
    assert set_in == {
        "sleep-above": ("Work Sans", 40, 700, 48),
        "twelve-huts": ("Work Sans", 15, 400, 24),
        "warm-bunks": ("Work Sans", 20, 700, None),
        "only-three": ("Work Sans", 13, 400, None),
    }
    assert found["sleep-above"]["letter_spacing"] == pytest.approx(-0.5, abs=0.1)
    assert found["sleep-above"]["font_file"] == "fonts/700.woff2"
    runs = [run for line in found["twelve-huts"]["typesetting"]["lines"] for run in line["runs"]]
    assert " ".join(run["text"] for run in runs if run["weight"] == 700) == "every single one"


async def test_like_values_are_one_token_under_the_projects_name(read):
    found = regions(read)
    assert found["only-three"]["color"] == found["choose-a"]["fill"] == read.tokens.colors["Rust"] == "#c8452b"
    assert list(read.tokens.radii.values()) == ["15px"]
    [shadow] = read.tokens.shadows.values()
    assert [float(each[:-2]) for each in shadow.split()[1:]] == pytest.approx([0, 12, 24, 0], abs=4)
    assert 24 in read.tokens.spacing
    assert "--color-Rust: #c8452b;" in Path(read.files["tailwind"]).read_text()


async def test_the_tree_has_the_row_of_cards_and_their_files(read):
    tree = "\n".join(read.tree)
    assert "[centered, max 840]" in read.tree[0]
    assert '"img/ridge.jpg" cover 400x260 radius-15' in tree
    [row] = [at for at, line in enumerate(read.tree) if line.strip().startswith("row") and "gap 24" in line]
    assert "<card> column fills" in read.tree[row + 1]
    assert [line.count('"img/tick.svg"') for line in read.tree[-2:]] == [1, 1]
    assert "other.jpg" not in tree


async def test_the_phone_comp_says_what_stacks_shrinks_and_hides(read):
    told = read.changes["375x812"]
    assert len([each for each in told if each.endswith("stacks")]) == 2
    assert "sleep-above: 40 -> 28px" in told
    assert "hides only-three" in told


async def test_the_draft_has_the_words_in_place_and_says_so(engine, workspace, read):
    draft = workspace / ".makeready/default/spec/draft.html"
    with serve(
        {f"/{x.relative_to(workspace)}": x.read_bytes() for x in workspace.rglob("*.*") if x.is_file()}
    ) as origin:
        for name in ("desktop", "phone"):
            url, comp = f"{origin}/{draft.relative_to(workspace)}", Image.open(workspace / f"design/{name}.jpg")
            assert (await look(engine, url, comp)).placed_share == 1, name
    assert "@media (max-width: 639px)" in draft.read_text()
    assert read.draft.words_in_place == read.draft.words > 40
    assert "absolute" not in draft.read_text()


async def test_a_list_a_spread_row_and_a_rounded_drawing_read_as_they_were_written(engine, workspace):
    (workspace / "hill.svg").write_text(HILL)
    shutil.copy(font_file("work-sans", 400), workspace / "400.woff2")
    with serve(
        {"/index.html": LIST.encode()} | {f"/{x.name}": x.read_bytes() for x in workspace.glob("*.*")}
    ) as origin:
        (await export(engine, f"{origin}/index.html", (520, 520))).save(workspace / "comp.png")
    read = await spec_grid(engine, SpecGridRequest(comp="comp.png", viewport="520x520"))
    _, card, picture, row, *rest = read.tree
    assert ("fill color-surface" in card, read.tokens.colors["color-surface"]) == (True, "#ffffff")
    assert '"hill.svg" 400x200 fills radius-20' in picture
    assert "justify space-between" in row
    assert [line.split('"')[1] for line in rest if "bullet" in line] == ["Warm socks", "Paper map", "Head torch"]
    assert [each for each in read.draft.differences if each.startswith("missing")] == []


async def test_a_client_reads_the_tree_and_the_tokens(workspace, read):
    async with stdio_client(workspace) as client:
        text = (await client.call_tool("spec_grid", {})).content[0].text
    assert "Rust: #c8452b" in text
    assert read.tree[1] in text
    assert "words within 2 px" in text


async def test_the_draft_can_be_the_brand(engine, read):
    brand = await extract_brand(
        engine, ExtractBrandRequest(url=".makeready/default/spec/draft.html", viewports=["960x720"])
    )
    assert (brand.colors.primary, brand.typography["h1"].size) == ("#c8452b", 40)
    (engine.workspace.root / "other.html").write_text(PAGE.replace("#c8452b", "#2b45c8"))
    results = [await verify_target(engine, VerifyTargetRequest(target=each)) for each in ("index.html", "other.html")]
    colors = [{(x.current, x.proposed) for x in each.off_brand if x.category == "color"} for each in results]
    assert ("#2b45c8", "#c8452b") in colors[1] - colors[0]


async def test_the_plates_gate_takes_the_projects_file_while_it_is_the_comps_picture(engine, workspace, read):
    async def act(action="advance", **arguments):
        return await build_phase_status(engine, BuildPhaseRequest(action=action, **arguments))

    await act("start", target=".makeready/default/spec/draft.html")
    assert (await act()).phase == "plates"
    photo, content = workspace / "img/ridge.jpg", (workspace / "img/ridge.jpg").read_bytes()
    shutil.copy(workspace / "img/other.jpg", photo)
    assert "is not what the comp shows at image-1" in (await act()).blockers[0]
    photo.write_bytes(content)
    assert [(await act()).phase for _ in range(2)] == ["hero", "sections"]


async def test_an_export_of_a_card_is_not_named_for_its_lost_icon(engine, workspace, read):
    with serve(
        {f"/{x.relative_to(workspace)}": x.read_bytes() for x in workspace.glob("[fi]*/*.*")} | {"/": PAGE}
    ) as origin:
        (await export(engine, f"{origin}/", SIZE, 2)).crop((120, 728, 648, 1120)).save(workspace / "img/card.png")
    (workspace / "img/tick.svg").unlink()
    request = CompDiffRequest(comp="design/desktop.jpg", target="index.html", viewport="960x720", repair=False)
    result = await comp_diff(engine, request)

    assert result.differences
    assert not [each for each in result.differences if "card.png" in each.comp]


@pytest.mark.parametrize(
    ("source", "shown"), [("img/other.jpg", '"other.jpg"'), ("Ridge.png", '"Ridge.png", which failed to load')]
)
async def test_comp_diff_names_the_file_of_a_wrong_or_broken_picture(engine, workspace, read, source, shown):
    (workspace / "index.html").write_text(PAGE.replace("img/ridge.jpg", source))
    request = CompDiffRequest(comp="design/desktop.jpg", target="index.html", viewport="960x720", repair=False)
    result = await comp_diff(engine, request)
    named = [(each.page, each.instruction) for each in result.differences if each.comp == 'the picture "img/ridge.jpg"']
    assert named[0] == (shown, 'Show "img/ridge.jpg" at 400x260 at 500,48.')
    assert ('"Ridge.png" failed to load. The file is "img/ridge.jpg".' in result.notes) == (source == "Ridge.png")


async def test_a_picture_that_the_page_shows_tiny_and_elsewhere_is_to_be_moved_and_not_added(engine, workspace, read):
    style = "position: absolute; left: 4px; top: 676px; width: 60px; height: 39px"
    (workspace / "index.html").write_text(PAGE.replace('src="img/ridge.jpg"', f'src="img/ridge.jpg" style="{style}"'))
    request = CompDiffRequest(comp="design/desktop.jpg", target="index.html", viewport="960x720", repair=False)
    result = await comp_diff(engine, request)

    told = [each.instruction for each in result.differences if each.comp == 'the picture "img/ridge.jpg"']
    assert told == ["The page has this picture. Draw it at 400x260 at 500,48."]
