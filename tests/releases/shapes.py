"""Finds where today's models would misread what a release stored, by comparing their JSON Schemas."""

from collections import defaultdict
from dataclasses import dataclass, field

from rules.core.contract.upgrades import EVERY, Added, NewDefault, Removed, Renamed

LOWER_BOUNDS = ("minimum", "exclusiveMinimum", "minLength", "minItems")
UPPER_BOUNDS = ("maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties")


@dataclass
class Shape:
    """What may be stored at one path."""

    types: set = field(default_factory=set)
    values: set = field(default_factory=set)
    bounds: dict = field(default_factory=dict)
    is_field: bool = False
    is_required: bool = False


def shapes_in(schema):
    shapes = defaultdict(Shape)

    def resolved(node):
        return schema["$defs"][node["$ref"].rpartition("/")[2]] if "$ref" in node else node

    def visit(node, keys, within):
        if not isinstance(node, dict) or node.get("$ref") in within:
            return
        shape = shapes[".".join(keys)]
        shape.bounds |= {name: node[name] for name in (*LOWER_BOUNDS, *UPPER_BOUNDS) if name in node}
        if "$ref" in node:
            visit(resolved(node), keys, {*within, node["$ref"]})
        elif "enum" in node or "const" in node:
            shape.values.update(node.get("enum") or [node["const"]])
        elif "type" in node:
            shape.types.add(node["type"])
        for option in (*node.get("anyOf", ()), *node.get("oneOf", ())):
            visit(option, keys, within)
        for name, member in node.get("properties", {}).items():
            visit(member, (*keys, name), within)
            member_shape = shapes[".".join((*keys, name))]
            member_shape.is_field = True
            member_shape.is_required = name in node.get("required", ())
        for item in (node.get("items"), *node.get("prefixItems", ())):
            visit(item, (*keys, EVERY), within)
        for name in resolved(node.get("propertyNames", {})).get("enum", [EVERY]):
            visit(node.get("additionalProperties"), (*keys, str(name)), within)

    visit(schema, (), set())
    return dict(shapes)


def rows_in(value, keys):
    """The paths of a value's tables and their rows, as fields."""
    rows = {".".join(keys): Shape(is_field=True)}
    for name, member in value.items() if isinstance(value, dict) else ():
        rows |= rows_in(member, (*keys, name))
    return rows


def is_within(path, pattern):
    keys = path.split(".")
    wanted = pattern.split(".") if pattern else []
    pairs = zip(wanted, keys, strict=False)
    return len(keys) >= len(wanted) and all(one == key or EVERY in (one, key) for one, key in pairs)


def undeclared(old, today, steps, *, defaults_will_do=False):
    """Each difference that the steps do not account for, in words that say what to declare."""
    declared = []
    for step in steps:
        if isinstance(step, NewDefault):
            continue
        if isinstance(step, Renamed):
            old = {step.follow(path): shape for path, shape in old.items()}
            declared = [step.follow(path) for path in declared]
        elif isinstance(step, Removed):
            old = {path: shape for path, shape in old.items() if not is_within(path, step.path)}
        elif not isinstance(step, Added) or step.path not in old:
            declared.append(step.path)
    problems = {}
    for path in sorted(old.keys() | today.keys()):
        if any(is_within(path, pattern) for pattern in (*declared, *problems)):
            continue
        if path not in today:
            problems[path] = "is gone: declare it Renamed or Removed"
        elif path in old and (lost := no_longer_read(old[path], today[path])):
            problems[path] = f"no longer takes {lost}: declare it Converted"
        elif is_new_field(path, old, today) and (today[path].is_required or not defaults_will_do):
            problems[path] = "is new: declare it Added, with the value that plays as stored games always have"
    return [f"{path} {problem}" for path, problem in problems.items()]


def is_new_field(path, old, today):
    holder = path.rpartition(".")[0]
    return path not in old and today[path].is_field and holder in old


def no_longer_read(old, today):
    if not (today.types or today.values):
        return []
    lost = old.types - today.types - ({"integer"} if "number" in today.types else set())
    if "string" not in today.types:
        lost |= old.values - today.values
    for name, bound in today.bounds.items():
        before = old.bounds.get(name)
        if before is None or (bound > before if name in LOWER_BOUNDS else bound < before):
            lost.add(f"what breaks {name} {bound}")
    return sorted(map(str, lost))
