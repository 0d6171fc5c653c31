"""Look values up in JSON of uncertain shape: a wrong type gives nothing, never an error."""

from typing import Any


def values_at(data: Any, path: str) -> list[Any]:
    """
    >>> values_at({"a": [{"b": 1}, {"b": [2, 3]}, None]}, "a.b")
    [1, 2, 3]
    """
    found = [data]
    for key in path.split("."):
        children = []
        for parent in found:
            value = parent.get(key) if type(parent) is dict else None
            if type(value) is list:
                children.extend(value)
            elif value is not None:
                children.append(value)
        found = children
    return found


def texts_at(data: dict[str, Any], path: str) -> list[str]:
    if "." not in path:
        value = data.get(path)
        if value is None or type(value) is str:
            return [value] if value else []
    scalars = (value for value in values_at(data, path) if isinstance(value, str | int | float))
    return [text for text in map(str, scalars) if text]


def text_at(data: dict[str, Any], path: str) -> str:
    texts = texts_at(data, path)
    return texts[0] if texts else ""


def objects_at(data: dict[str, Any], path: str) -> list[dict[str, Any]]:
    return [value for value in values_at(data, path) if type(value) is dict]
