"""The OpenAPI document, arranged for reading."""

from collections import defaultdict
from typing import Any, NamedTuple


class Argument(NamedTuple):
    name: str
    place: str
    required: bool
    description: str
    is_flag: bool = False


class Operation(NamedTuple):
    name: str
    method: str
    path: str
    description: str
    arguments: list[Argument]


def operations(openapi: dict[str, Any]) -> dict[str, list[Operation]]:
    """By topic."""
    topics = defaultdict(list)
    for path, methods in openapi["paths"].items():
        for method, details in methods.items():
            arguments = [
                Argument(each["name"], each["in"], each["required"], each.get("description", ""))
                for each in details.get("parameters", [])
            ]
            for media_type, content in details.get("requestBody", {}).get("content", {}).items():
                arguments += _fields(openapi, content["schema"], "JSON" if "json" in media_type else "form")
            operation = Operation(details["operationId"], method.upper(), path, details["description"], arguments)
            topics[details["tags"][0]].append(operation)
    return topics


def _fields(openapi: dict[str, Any], reference: dict[str, Any], place: str) -> list[Argument]:
    body = openapi["components"]["schemas"][reference["$ref"].rpartition("/")[2]]
    return [
        Argument(
            name, place, name in body.get("required", ()), field.get("description", ""), field.get("type") == "boolean"
        )
        for name, field in body["properties"].items()
    ]
