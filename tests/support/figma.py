"""A stand-in for Figma on loopback. Each request and each answer is held to Figma's published OpenAPI description."""

import json
from copy import deepcopy
from dataclasses import dataclass, field
from functools import cache
from urllib.parse import parse_qsl, urlsplit

import yaml
from jsonschema import Draft202012Validator, validators

from tests.support import harbor
from tests.support.npm import npm_install

KEY = "Ab12Cd34Ef56Gh78Ij90Kl"
TOKEN = "figd_only-for-this-test-0123456789"
LINK = f"https://www.figma.com/design/{KEY}/Harbor?node-id=1-2&t=sharedBy-4"
PATHS = {"nodes": "/v1/files/{file_key}/nodes", "images": "/v1/images/{file_key}", "meta": "/v1/files/{file_key}/meta"}
USER = {"id": "1", "handle": "someone", "img_url": ""}


@cache
def description():
    file = npm_install("@figma/rest-api-spec@0.43.0").modules / "@figma/rest-api-spec/openapi/openapi.yaml"
    return yaml.load(file.read_bytes(), yaml.CSafeLoader)


def _one_of(validator, choices, instance, schema):
    """By OpenAPI's discriminator. Trying each kind of node at each level of a tree takes many seconds."""
    choice = schema.get("discriminator", {})
    if chosen := isinstance(instance, dict) and choice.get("mapping", {}).get(instance.get(choice.get("propertyName"))):
        return validator.descend(instance, {"$ref": chosen})
    return Draft202012Validator.VALIDATORS["oneOf"](validator, choices, instance, schema)


Validator = validators.extend(Draft202012Validator, {"oneOf": _one_of})


def faults_of(call, query, status, body):
    operation, components = description()["paths"][PATHS[call]]["get"], description()["components"]
    parameters = {each["name"]: each for each in operation["parameters"] if each["in"] == "query"}
    yield from (f"{name} is missing" for name, each in parameters.items() if each.get("required") and name not in query)
    yield from (f"{name} is no parameter" for name in query.keys() - parameters.keys())
    for name in query.keys() & parameters.keys():
        schema = parameters[name]["schema"]
        value = query[name] if schema["type"] == "string" else json.loads(query[name])
        yield from (each.message for each in Validator(schema).iter_errors(value))
    response = components["responses"][operation["responses"][str(status)]["$ref"].rpartition("/")[2]]
    schema = response["content"]["application/json"]["schema"] | {"components": components}
    yield from (each.message[-300:] for each in Validator(schema).iter_errors(body))


@dataclass
class Figma:
    png: bytes
    picture_host: str = ""
    version: str = "100"
    frame: dict = field(default_factory=harbor.frame)
    refusals: dict = field(default_factory=dict)
    """For a call, the status, message and headers of each of its next answers."""
    calls: list = field(default_factory=list)
    exchanges: list = field(default_factory=list)
    picture_requests: list = field(default_factory=list)

    def api_routes(self):
        return {
            path.format(file_key=KEY): lambda request, call=call: self._answer(call, request)
            for call, path in PATHS.items()
        }

    def picture_routes(self):
        def answer(request):
            self.picture_requests.append(f"{request.path} {request.headers}")
            request.answer(self.png, kind="image/png")

        return {"/render": answer}

    def faults(self):
        return [fault for each in self.exchanges for fault in faults_of(*each)]

    def _answer(self, call, request):
        query, headers = dict(parse_qsl(urlsplit(request.path).query)), None
        self.calls.append(call)
        status, body = 200, self._body(call, query)
        if request.headers[description()["components"]["securitySchemes"]["PersonalAccessToken"]["name"]] != TOKEN:
            status, body = 403, {"status": 403, "err": f"Invalid token {request.headers['X-Figma-Token']}"}
        elif self.refusals.get(call):
            status, message, headers = self.refusals[call].pop(0)
            body = {"status": status, "err": message}
        self.exchanges.append((call, query, status, deepcopy(body)))
        request.answer(json.dumps(body), status=status, kind="application/json", headers=headers)

    def _body(self, call, query):
        if call == "nodes":
            return harbor.nodes_answer([self.frame] * (query["ids"] == self.frame["id"]), self.version)
        if call == "images":
            return {"err": None, "images": {query["ids"]: f"{self.picture_host}/render" if self.png else None}}
        touched = {"last_touched_at": "2026-01-01T00:00:00Z", "creator": USER}
        return {"file": {"name": "Harbor", "editorType": "figma", "version": self.version} | touched}
