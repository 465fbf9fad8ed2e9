"""Each export goes through the program that people would give it to."""

import json
from pathlib import Path

import pytest
import tinycss2
import yaml

from makeready.brand.exports import export_all
from makeready.brand.exports.dtcg import dtcg_tokens
from makeready.brand.token_layer import token_layer
from makeready.store.session import Session
from tests.support.npm import npm_install

pytestmark = pytest.mark.anyio
AWKWARD = 'Café "}; </style>\\\n# *x*'
TERRAZZO_CONFIG = """import { defineConfig } from "@terrazzo/cli";
import css from "@terrazzo/plugin-css";
export default defineConfig({ tokens: ["./brand.tokens.json"], outDir: "./out", plugins: [css()] });"""


@pytest.fixture(scope="module")
def tools():
    versions = {"@terrazzo/cli": "2.7.1", "@terrazzo/plugin-css": "2.7.1", "tailwindcss": "4.3.5"}
    versions |= {"@tailwindcss/cli": "4.3.5", "@google/design.md": "0.4.0"}
    return npm_install(*(f"{name}@{version}" for name, version in versions.items()))


@pytest.fixture
def exports(learned):
    """The fixture site's, with the values that formats stumble on added."""
    brand = learned[2].model_copy(deep=True, update={"name": AWKWARD})
    tokens = brand.tokens
    tokens.families["code"] = [AWKWARD, "monospace"]
    tokens.radii |= {"circle": "50%", "pill": "9999px"}
    tokens.shadows["2"] = "#0000001a 0px 1px 2px -1px inset, #ff0000 1px 1px 0px"
    tokens.easings |= {"8": "steps(4)", "9": "cubic-bezier(0.4, 0, 0.2, 1)"}
    tokens.gradients["2"] = "radial-gradient(60% 80% at 30% 20%, #1abb9c14 10%, transparent)"
    return export_all(brand)


async def test_terrazzo_checks_and_builds_the_tokens(tools, exports, tmp_path):
    tools.link_into(tmp_path)
    (tmp_path / "terrazzo.config.mjs").write_text(TERRAZZO_CONFIG)
    (tmp_path / "brand.tokens.json").write_text(exports["dtcg"])
    done = tools.run("tz", "build", "--config", "terrazzo.config.mjs", cwd=tmp_path)
    assert done.returncode == 0, done.stdout + done.stderr
    built = (tmp_path / "out/index.css").read_text()
    for declaration in ("--space-16px: 16px", "--duration-200ms: 200ms", "--typography-h1-font-size: 40px"):
        assert declaration in built
    assert json.loads(exports["dtcg"])["color"]["primary"]["$value"]["components"] == [0.0588, 0.4627, 0.4314]

    (tmp_path / "brand.tokens.json").write_text(exports["dtcg"].replace('"unit": "ms"', '"unit": "px"'))
    assert tools.run("tz", "check", "--config", "terrazzo.config.mjs", cwd=tmp_path).returncode != 0


async def test_tailwind_makes_a_utility_of_each_kind_of_token(tools, exports, tmp_path):
    tools.link_into(tmp_path)
    classes = "bg-primary font-code text-h1 p-16px max-w-752px rounded-6px shadow-2 duration-200ms ease-9 bg-gradient-1"
    source = f'@import "tailwindcss" source(none);\n@source inline("{classes} w576:flex");\n{exports["tailwind"]}'
    (tmp_path / "in.css").write_text(source, encoding="utf-8")
    done = tools.run("tailwindcss", "--input", "in.css", cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    assert [name for name in classes.split() if f".{name} {{" not in done.stdout] == []
    assert "--color-primary: #0f766e" in done.stdout and "width >= 36rem" in done.stdout


async def test_designmd_reads_every_token(tools, exports, tmp_path):
    (tmp_path / "DESIGN.md").write_text(exports["design_md"], encoding="utf-8")
    report = json.loads(tools.run("designmd", "lint", "DESIGN.md", cwd=tmp_path).stdout)
    assert [each for each in report["findings"] if each["severity"] != "info"] == []
    assert "4 rounding levels, 4 spacing tokens" in report["findings"][-1]["message"]
    _, front, body = exports["design_md"].split("---\n")
    assert yaml.safe_load(front)["name"] == AWKWARD
    assert "</style>" not in body and "\n# " not in body


async def test_a_family_name_stays_one_string_in_css(exports):
    (rule,) = tinycss2.parse_stylesheet(exports["css"], skip_comments=True, skip_whitespace=True)
    declared = {each.name: each.value for each in tinycss2.parse_blocks_contents(rule.content, skip_whitespace=True)}
    assert [token.value for token in declared["--brand-font-code"] if token.type == "string"] == [AWKWARD]
    assert tinycss2.serialize(declared["--brand-color-primary"]).strip() == "#0f766e"
    assert "</" not in exports["css"]


async def test_the_token_layer_is_the_exported_stylesheet(branded, learned):
    session = Session(branded.workspace, "default")
    assert token_layer(session) == Path(learned[1].files["css"]).read_text().partition("*/\n")[2]
    assert token_layer(session, tailwind=True).startswith("@theme {\n  --color-primary: #0f766e;")


@pytest.mark.parametrize(
    ("stops", "positions"),
    [
        ("#ff0000 60%, #008000, #0000ff", [0.6, 0.8, 1]),
        ("#ff0000, #008000, #0000ff 40%, #000000, #ffffff", [0, 0.2, 0.4, 0.7, 1]),
        ("#ff0000 50%, #008000 20%, #0000ff", [0.5, 0.5, 1]),
        ("#ff0000 -50%, #008000, #0000ff", [0, 0.25, 1]),
    ],
)
def test_gradient_stops_lie_where_css_puts_them(learned, stops, positions):
    tokens = learned[2].tokens.model_copy(update={"gradients": {"1": f"linear-gradient(90deg, {stops})"}})
    assert [stop["position"] for stop in json.loads(dtcg_tokens(tokens))["gradient"]["1"]["$value"]] == positions


def test_a_title_is_no_markup_in_the_front_matter(learned):
    title = "<img src=x onerror=alert(1)> [a](b) & co"
    text = export_all(learned[2].model_copy(update={"name": title}))["design_md"]
    matter = text.split("---\n")[1]
    assert yaml.safe_load(matter)["name"] == title
    assert not set("<>[]") & set(matter)
