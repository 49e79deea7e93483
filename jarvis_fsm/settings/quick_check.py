"""A quick proof that a value fits its schema, so that jsonschema is imported only for a file that may be at fault."""

import operator
import re
from collections.abc import Callable
from typing import Any

from jarvis_fsm.settings.formats import FORMATS
from jarvis_fsm.settings.schema import Schema

_TYPES: dict[type, tuple[str, ...]] = {
    str: ("string",),
    int: ("integer", "number"),
    float: ("number",),
    bool: ("boolean",),
    list: ("array",),
    dict: ("object",),
    type(None): ("null",),
}
_BOUNDS: dict[str, Callable[[Any, Any], bool]] = {
    "minimum": operator.ge,
    "maximum": operator.le,
    "exclusiveMinimum": operator.gt,
    "exclusiveMaximum": operator.lt,
}


def surely_fits(value: Any, schema: Schema) -> bool:
    """False is no verdict: it is also the answer for a keyword that only jsonschema knows."""
    return all(_obeys(value, keyword, rule, schema) for keyword, rule in schema.items())


def _obeys(value: Any, keyword: str, rule: Any, schema: Schema) -> bool:
    kind = type(value)
    match keyword:
        case "type":
            allowed = rule if isinstance(rule, list) else [rule]
            return any(name in allowed for name in _TYPES.get(kind, ()))
        case "minLength" | "minItems":
            return kind not in (str, list) or len(value) >= rule
        case "pattern":
            return kind is not str or re.search(rule, value) is not None
        case "enum":
            return (kind in (str, bool) or value is None) and any(
                type(one) is kind and one == value for one in rule
            )
        case "format":
            return FORMATS[rule](value)
        case "items":
            return kind is not list or all(surely_fits(item, rule) for item in value)
        case "properties" | "additionalProperties" | "required":
            return kind is not dict or _keys_obey(value, keyword, rule, schema)
        case _ if keyword in _BOUNDS:
            return kind not in (int, float) or _BOUNDS[keyword](value, rule)
    return keyword == "$schema"


def _keys_obey(value: dict[str, Any], keyword: str, rule: Any, schema: Schema) -> bool:
    if keyword == "required":
        return all(key in value for key in rule)
    if keyword == "properties":
        return all(surely_fits(item, rule[key]) for key, item in value.items() if key in rule)
    others = value.keys() - schema.get("properties", {}).keys()
    return all(isinstance(rule, dict) and surely_fits(value[key], rule) for key in others)
