"""Boards, previews, routes and causes, with no browser."""

import io
import json

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter

from makeready import MakereadyError
from makeready.comp.load import open_comp
from makeready.models.geometry import Box, Viewport
from makeready.models.measured import MeasuredView, Subject
from makeready.models.reading import TextLine, Word
from makeready.models.repair import Difference
from makeready.models.screens import CheckedView, ScreenRow, TokenUse
from makeready.report.causes import causes_of
from makeready.screens.boards import frames_of
from makeready.screens.pairing import Sketch, grouped, leftovers
from makeready.screens.routes import dev_server, targets_for
from makeready.source.project import Project

FRAMES = [(103, 90, 1280, 800), (1501, 90, 375, 1200), (103, 1411, 390, 844)]


def board(size, frames, canvas, *, shadow=False):
    picture = Image.new("RGB", size, canvas)
    for x, y, width, height in frames * shadow:
        ImageDraw.Draw(picture).rectangle((x, y + 6, x + width, y + height + 6), "#aaa")
    pen = ImageDraw.Draw(picture := picture.filter(ImageFilter.GaussianBlur(8)))
    for x, y, width, height in frames:
        pen.text((x, y - 24), "Checkout / empty cart", "#888", font_size=16)
        pen.rectangle((x, y, x + width - 1, y + height - 1), "white")
        pen.rectangle((x + 12, y + 12, x + width - 13, y + 70), "navy")
    return picture


@pytest.mark.parametrize(
    ("canvas", "shadow", "kind"), [("#f5f5f5", False, "PNG"), ("#1e1e1e", False, "JPEG"), ("#e5e5e5", True, "JPEG")]
)
def test_a_board_is_cut_at_its_frames_edges(canvas, shadow, kind):
    board((2010, 2350), FRAMES, canvas, shadow=shadow).save(file := io.BytesIO(), kind, quality=85)
    frames, ratio = frames_of(np.asarray(Image.open(file)))
    assert ([(each.x, each.y, each.width, each.height) for each in frames], ratio) == (FRAMES, 1)


def test_a_page_with_cards_as_wide_as_phones_is_no_board():
    cards = [(x, 150, 360, 600) for x in (140, 540, 940)]
    assert frames_of(np.asarray(board((1440, 900), cards, "#f0f0f5")))[0] == []


@pytest.mark.anyio
async def test_a_frame_of_a_board_is_a_comp(engine, workspace):
    board((2010, 2350), FRAMES, "#1e1e1e").save(workspace / "board.png")
    comp = await open_comp(engine, "board.png#xywh=103,1411,390,844")
    assert (comp.viewport, *comp.pixels[[0, 20, -1], [0, 20, -1]].tolist()) == (
        (390, 844), [255, 255, 255], [0, 0, 128], [255, 255, 255],
    )  # fmt: skip
    with pytest.raises(MakereadyError, match="no part of its picture"):
        await open_comp(engine, "board.png#xywh=1900,0,390,844")


def sketch(path, width, headline, body, scale=1):
    """Under a header that every screen has, with more words than its own."""
    rows = [(headline, 30), (body, 10), ("Acme Products Support Careers Contact Legal Press Status", 10)]
    lines = []
    for row, (text, letter) in enumerate(rows):
        boxes = [Box(x=99 * at, y=80 * row, width=letter * len(x), height=12) for at, x in enumerate(text.split())]
        words = [
            Word(text=word, box=box.scaled(scale), color="#000000", cuts=[], confidence=1)
            for word, box in zip(text.split(), boxes, strict=True)
        ]
        box = Box(x=0, y=80 * row, width=letter * len(text), height=12)
        lines.append(TextLine(words=words, box=box, color="#000000", backdrop="#ffffff", stroke=1, upright=True))
    shade = 20 if "night" in path else 250 - 30 * (scale < 1) - 60 * ("cart" in headline)
    return Sketch(path, path, Viewport(width, 900), np.full((40, width // 4, 3), shade, np.uint8), lines)


def test_comps_are_paired_by_their_words_and_previews_and_copies_are_left_out():
    home, cart = ("Fresh bread", "baked every morning nearby"), ("Your cart", "nothing here yet")
    given = [
        sketch("a1.png", 1440, *home),
        sketch("desktop 2.png", 1440, *cart),
        sketch("a3.png", 375, *cart),
        sketch("a4.png", 375, *home),
        sketch("night.png", 1440, *home),
        sketch("slide.png", 1440, *home, scale=0.6),
        sketch("a1 copy.png", 1440, *home),
    ]
    extra = leftovers(given)
    assert {each.path for each in extra} == {"slide.png", "a1 copy.png"}
    groups = grouped([each for each in given if each not in extra])
    assert [([x.path for x in each.plain], [x.path for x in each.dark], each.states) for each in groups] == [
        (["desktop 2.png", "a3.png"], [], []),
        (["a1.png", "a4.png"], ["night.png"], []),
    ]


def test_routes_come_from_a_frameworks_files_by_name_or_by_words(engine, workspace):
    (workspace / "package.json").write_text(json.dumps({"scripts": {"dev": "next dev"}}))
    (workspace / "pnpm-lock.yaml").touch()
    for folder, text in {"": "", "(shop)/plans/": "<h1>Teams pay per seat</h1>", "sign-up/": "", "[id]/": ""}.items():
        (workspace / "src/app" / folder).mkdir(parents=True, exist_ok=True)
        (workspace / "src/app" / folder / "page.tsx").write_text(text)
    screens = [(["home"], []), (["pricing"], ["teams", "pay", "per", "seat"]), (["sign", "up"], []), (["faq"], ["why"])]
    assert targets_for(Project(engine.workspace), screens, is_served=True) == ["/", "/plans", "/sign-up", None]
    assert dev_server(workspace) == ("pnpm run dev", "http://localhost:3000")


def test_init_keeps_a_file_that_is_there_and_names_a_folder_without_comps(workspace, run):
    assert "'design' holds no comp" in run("init").stderr
    (workspace / "makeready.toml").write_text("# Mine")
    proposed = run("init", ".")
    assert ('comp = "flag.png"' in proposed.stdout, (workspace / "makeready.toml").read_text()) == (True, "# Mine")


def gap(screen, rule, wanted):
    box, subject = Box(x=0, y=0, width=9, height=9), Subject(comp="", comp_sha256="", target="", viewport="")
    fields = {"kind": "moved", "property": "gap", "comp": f"gap {wanted}px", "page": "gap 16px"}
    difference = Difference(number=1, id=screen, selector=rule, box=box, **fields)
    view = MeasuredView(subject=subject, overall=1, differences=[difference])
    tokens = {screen: TokenUse(name="--space", wanted=[wanted / 16])}
    return CheckedView(row=ScreenRow(screen=screen, comp=""), view=view, tokens=tokens)


def test_a_token_is_blamed_only_by_several_rules_that_ask_the_same_of_it():
    causes = causes_of([gap("a", ".tabs", 8), gap("b", ".list", 24), gap("c", ".grid", 25), gap("d", ".tabs", 8)])
    assert [(each.name, each.through, each.screens) for each in causes] == [
        (".tabs", "--space", ["a", "d"]),
        ("--space", None, ["b", "c"]),
    ]
