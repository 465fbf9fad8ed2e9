import pytest

from makeready import MakereadyError
from makeready.browser.target import parse_target
from makeready.store.workspace import Workspace
from tests.browser.pages import GREEN, WHITE, color_at, html

pytestmark = pytest.mark.anyio
GREEN_CSS = "body { background: green }"


@pytest.mark.parametrize(
    ("typed", "url", "label"),
    [
        ("localhost:5173", "http://localhost:5173", None),
        (" 127.0.0.1:8000/a?tab=2#c\n", "http://127.0.0.1:8000/a?tab=2#c", None),
        ("[::1]:3000", "http://[::1]:3000", None),
        ("app.localhost", "http://app.localhost", None),
        ("ada:hush@localhost:3000/", "http://localhost:3000/", None),
        (
            "https://a.test/?tab=2&api_key=hush",
            "https://a.test/?tab=2&api_key=hush",
            "https://a.test/?tab=2&api_key=...",
        ),
    ],
)
def test_urls_as_people_type_them(workspace, typed, url, label):
    target = parse_target(typed, Workspace(workspace))
    assert (target.url, target.label) == (url, label or url)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("", "cannot be opened"),
        ("javascript:alert(1)", "cannot be opened"),
        ("ada:hush@a.test", "cannot be opened"),
        ("http://ada:hush/1@a.test", "percent-encode"),
        ("http://localhost:99999", "not a valid URL"),
        ("a.test/pricing", "write https://a.test/pricing"),
        ("absent.html", "does not exist"),
        ("notes.txt", "not an HTML file"),
        ("../outside.html", "outside the workspace"),
        ("link.html", "outside the workspace"),
        ("a\0.html", "NUL"),
        ("a" * 300 + ".html", "does not exist"),
    ],
    ids=lambda text: text[:30],
)
def test_a_bad_target_is_named_without_its_password(workspace, typed, cause):
    (workspace / "notes.txt").write_text("Notes")
    (workspace.parent / "outside.html").write_text("<p>")
    (workspace / "link.html").symlink_to(workspace.parent / "outside.html")
    with pytest.raises(MakereadyError, match=cause) as refusal:
        parse_target(typed, Workspace(workspace))
    assert "hush" not in str(refusal.value)


def test_a_folder_a_file_url_and_a_query_name_the_same_page(workspace):
    page = workspace / "my site" / "index.html"
    page.parent.mkdir()
    page.write_text("<p>")
    typed = ["my site", page.as_uri(), str(page), "my site/index.html?tab=2#top"]
    assert {parse_target(each, Workspace(workspace)).file for each in typed} == {page}


async def test_odd_names_modules_and_root_relative_links_load(shoot, workspace):
    site = workspace / "café #1 100%?"
    (site / "pages").mkdir(parents=True)
    (site / "é b.css").write_text(GREEN_CSS)
    (site / "app.mjs").write_text('document.head.innerHTML += `<link rel=stylesheet href="/é b.css?v=1">`')
    (site / "pages" / "à propos.HTML").write_text(html("<script type=module src=../app.mjs></script>"))
    still, notes = await shoot(f"{site.name}/pages/à propos.HTML")
    assert (color_at(still), notes) == (GREEN, "")


@pytest.mark.parametrize(
    ("encoding", "head"),
    [("utf-8", ""), ("utf-8-sig", ""), ("utf-16", ""), ("cp1252", "<meta charset=windows-1252>"), ("cp1252", "")],
)
async def test_a_page_reads_the_same_in_any_encoding(opened, workspace, encoding, head):
    words = "Déjà vu: un café très corsé à côté de l'hôtel"
    (workspace / "index.html").write_bytes(f"<!doctype html>\r\n{head}<p>{words}</p>\r\n".encode(encoding))
    async with opened("index.html") as page:
        assert (await page.evaluate("document.body.innerText"))["value"] == words


async def test_a_page_gets_files_only_from_allowed_folders(engine, shoot, workspace):
    outside = workspace.parent / "shared"
    outside.mkdir()
    sheet = outside / "theme.css"
    sheet.write_text(GREEN_CSS)
    (workspace / "link.css").symlink_to(sheet)
    (workspace / "linked").symlink_to(outside)
    ways = ["link.css", "linked/theme.css", "../shared/theme.css", "..%2Fshared/theme.css", sheet, sheet.as_uri()]
    links = "".join(f'<link rel=stylesheet href="{way}">' for way in [*ways, "x" * 300, "a%00.css"])
    (workspace / "index.html").write_text(html(links))
    still, notes = await shoot("index.html")
    assert color_at(still) == WHITE
    assert "only files in allowed folders" in notes
    assert "without waiting" not in notes
    engine.workspace = Workspace(workspace, [outside])
    assert color_at((await shoot("index.html"))[0]) == GREEN


async def test_frames_workers_and_devtools_get_workspace_files_too(opened, workspace):
    (workspace / "theme.css").write_text(GREEN_CSS)
    (workspace / "frame.html").write_text("<link rel=stylesheet href=theme.css>")
    (workspace / "worker.js").write_text("fetch('theme.css').then((sheet) => postMessage(sheet.status))")
    body = """<link rel=stylesheet href=theme.css><iframe src=frame.html></iframe>
        <script>answer = new Promise((done) => new Worker("worker.js").onmessage = ({ data }) => done(data))</script>"""
    (workspace / "index.html").write_text(html(body))
    async with opened("index.html") as page:
        sheets = []
        page.cdp.on("CSS.styleSheetAdded", lambda event: sheets.append(event["header"]))
        await page.send("CSS.enable")
        linked = next(each["styleSheetId"] for each in sheets if each["sourceURL"].endswith("theme.css"))
        assert (await page.send("CSS.getStyleSheetText", styleSheetId=linked))["text"] == GREEN_CSS
        assert (await page.evaluate("answer", own_world=False))["value"] == 200
        assert tuple((await page.screenshot())[50, 50]) == GREEN
        assert page.notes == []
