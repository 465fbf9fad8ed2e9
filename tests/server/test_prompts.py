import pytest
from mcp import Client
from mcp.shared.exceptions import MCPError

from makeready_server.app import MakereadyServer

pytestmark = pytest.mark.anyio
FIRST_TOOLS = {
    "build_from_comp": "comp_diff",
    "match_brand": "extract_brand",
    "perception_loop": "perception_step",
    "finish_review": "inspect_evidence",
}


async def test_each_prompt_holds_its_arguments_as_typed_and_the_shared_rules(engine):
    async with Client(MakereadyServer(lambda: engine)) as client:
        listed = (await client.list_prompts()).prompts
        assert [each.name for each in listed] == list(FIRST_TOOLS)
        for prompt in listed:
            given = {each.name: f"{each.name} é $5 {{x}}" for each in prompt.arguments if each.required}
            [message] = (await client.get_prompt(prompt.name, given | {"session": ""})).messages
            wanted = [*given.values(), FIRST_TOOLS[prompt.name], 'session "default"', "what was not measured"]
            assert [each for each in wanted if each not in message.content.text] == []


@pytest.mark.parametrize(
    ("name", "arguments", "cause"),
    [
        ("match_brand", {"target": "a.html"}, "needs reference"),
        ("finish_review", {"sesion": "a"}, "not 'sesion'"),
        ("review", {}, "finish_review"),
    ],
)
async def test_a_wrong_request_names_the_mend(engine, name, arguments, cause):
    async with Client(MakereadyServer(lambda: engine)) as client:
        with pytest.raises(MCPError, match=cause):
            await client.get_prompt(name, arguments)
