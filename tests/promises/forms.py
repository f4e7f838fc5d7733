"""The routes of the pages, and their form fields and query parameters, a line for each.

`python -m tests.promises.forms` prints them. Routes that read their fields by hand are pinned by `issued.py`.
"""

import re
from itertools import product

from fastapi import FastAPI
from fastapi.routing import APIRoute, APIWebSocketRoute, iter_route_contexts

from tests.promises.library import DEMAND
from tests.promises.surface import application


def form_lines(app):
    """A path's variables are not named, because no browser sees their names."""
    lines, documented = set(), FastAPI()
    for route in iter_route_contexts(app.routes):
        if isinstance(route.original_route, APIWebSocketRoute):
            lines |= set(_socket_lines(route))
        elif isinstance(route.original_route, APIRoute) and not route.include_in_schema:
            for method in route.methods:
                documented.add_api_route(route.path, route.endpoint, methods=[method], response_model=None)
    schema = documented.openapi()
    for path, methods in schema["paths"].items():
        for method, operation in methods.items():
            lines |= set(_route_lines(method.upper(), path, operation, schema["components"]["schemas"]))
    return lines


def _socket_lines(route):
    call = f"SOCKET {_unnamed(route.path)}"
    yield call
    yield from (f"{call} takes ?{each.alias}" for each in route.original_route.dependant.query_params)


def _route_lines(method, path, operation, models):
    def resolved(shape):
        return models[shape["$ref"].rpartition("/")[2]] if "$ref" in shape else shape

    def choices(shape):
        shape = resolved(shape)
        parts = [*shape.get("anyOf", ()), *([shape["items"]] if "items" in shape else ())]
        return [*shape.get("enum", ()), *(choice for part in parts for choice in choices(part))]

    parameters = operation.get("parameters", ())
    fields = [(f"?{each['name']}", each["schema"], each["required"]) for each in parameters if each["in"] == "query"]
    for body in operation.get("requestBody", {}).get("content", {}).values():
        form = resolved(body["schema"])
        fields += [(name, shape, name in form.get("required", ())) for name, shape in form["properties"].items()]
    # A variable with a few choices stands for a route for each.
    variables = {each["name"]: choices(each["schema"]) or ["{}"] for each in parameters if each["in"] == "path"}
    for values in product(*variables.values()):
        chosen = dict(zip(variables, values, strict=True))
        call = f"{method} {_unnamed(path, chosen)}"
        yield call
        for name, shape, required in fields:
            yield f"{call} takes {name}"
            yield from (f"{call} takes {name}={choice}" for choice in choices(shape))
            if required:
                yield f"{call}{DEMAND}{name}"


def _unnamed(path, chosen=None):
    return re.sub(r"\{(\w+)[^}]*\}", lambda found: str((chosen or {}).get(found[1], "{}")), path)


if __name__ == "__main__":
    print(*sorted(form_lines(application())), sep="\n")
