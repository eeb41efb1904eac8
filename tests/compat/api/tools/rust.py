"""Lists a crate's public API from rustdoc's JSON, one fact a line.

Usage: rust.py CRATE.json
"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Node = dict[str, Any]

# Of the traits that the compiler adds by itself, programs lean on these.
AUTO_TRAITS = {"Send", "Sync"}
# It only shows that PartialEq was derived, and no stable program can name it.
DERIVE_MARKER = "StructuralPartialEq"


def variant_of(node: Node | str) -> tuple[str, Any]:
    """Rustdoc writes an enum as its variant's name, or as an object with that one key."""
    return (node, None) if isinstance(node, str) else next(iter(node.items()))


class Crate:
    def __init__(self, document: Node) -> None:
        self.index: dict[str, Node] = document["index"]
        self.exported = list(self.walk(self.item(document["root"]), ""))
        # A type goes by its public name, so that private modules and names may change.
        self.names = {item["id"]: path.split("::")[-1] for path, item in reversed(self.exported)}

    def item(self, number: int) -> Node:
        return self.index[str(number)]

    def walk(self, module: Node, prefix: str) -> Iterator[tuple[str, Node]]:
        for item in map(self.item, module["inner"]["module"]["items"]):
            name = item["name"]
            if use := item["inner"].get("use"):
                if str(use["id"]) not in self.index:
                    continue
                name, item = use["name"], self.item(use["id"])
                if use["is_glob"]:
                    yield from self.walk(item, prefix)
                    continue
            if "module" in item["inner"]:
                yield from self.walk(item, f"{prefix}{name}::")
            else:
                yield prefix + name, item

    def listed(self, types: list[Node]) -> str:
        return ", ".join(map(self.type, types))

    def path(self, path: Node) -> str:
        name: str = self.names.get(path["id"], path["path"].split("::")[-1])
        kind, arguments = variant_of(path["args"] or "none")
        if kind == "parenthesized":
            return f"{name}({self.listed(arguments['inputs'])}) -> {self.type(arguments['output'])}"
        if kind != "angle_bracketed":
            return name
        parts = [self.type(one["type"]) for one in arguments["args"] if "type" in one]
        for one in arguments["constraints"]:
            parts.append(f"{one['name']} = {self.type(one['binding']['equality']['type'])}")
        return f"{name}<{', '.join(parts)}>" if parts else name

    def bounds(self, bounds: list[Node]) -> str:
        traits = (bound["trait_bound"]["trait"] for bound in bounds if "trait_bound" in bound)
        return " + ".join(sorted(map(self.path, traits)))

    def type(self, node: Node | None) -> str:
        kind, inner = variant_of(node or {"tuple": []})
        match kind:
            case "primitive" | "generic":
                return str(inner)
            case "resolved_path":
                return self.path(inner)
            case "borrowed_ref":
                lifetime = "'static " if inner["lifetime"] == "'static" else ""
                return f"&{lifetime}{'mut ' * inner['is_mutable']}{self.type(inner['type'])}"
            case "tuple":
                return f"({self.listed(inner)})"
            case "slice":
                return f"[{self.type(inner)}]"
            case "array":
                return f"[{self.type(inner['type'])}; {inner['len']}]"
            case "impl_trait":
                return f"impl {self.bounds(inner)}"
            case "dyn_trait":
                return "dyn " + " + ".join(self.path(one["trait"]) for one in inner["traits"])
            case "qualified_path":
                return f"{self.type(inner['self_type'])}::{inner['name']}"
        raise SystemExit(f"teach {__file__} to write a type of the kind {kind}")

    def generics(self, generics: Node) -> str:
        parts = [
            f"{one['name']}: {self.bounds(of['bounds'])}"
            for one in generics["params"]
            if (of := one["kind"].get("type")) and not of["is_synthetic"]
        ]
        for one in generics["where_predicates"]:
            if of := one.get("bound_predicate"):
                parts.append(f"{self.type(of['type'])}: {self.bounds(of['bounds'])}")
        return f"<{', '.join(parts)}>" if parts else ""

    def fields(self, path: str, item: Node, shape: Node | str) -> Iterator[str]:
        _, inner = variant_of(shape)
        numbers = inner["fields"] if isinstance(inner, dict) else inner or []
        fields = [self.item(number) for number in numbers if number is not None]
        for field in fields:
            yield f"field {path}.{field['name']}: {self.type(field['inner']['struct_field'])}"
        has_private = None in numbers or (isinstance(inner, dict) and inner["has_stripped_fields"])
        if not has_private:
            yield from self.closed(path, item, fields)

    def closed(self, path: str, item: Node, members: list[Node]) -> Iterator[str]:
        """A literal or a match names every member, so one more would break it."""
        if "non_exhaustive" not in str(item["attrs"]):
            yield f"exhaustive {path} {{{', '.join(sorted(one['name'] for one in members))}}}"

    def variants(self, path: str, item: Node) -> Iterator[str]:
        variants = [self.item(number) for number in item["inner"]["enum"]["variants"]]
        yield from self.closed(path, item, variants)
        can_be_cast = all(one["inner"]["variant"]["kind"] == "plain" for one in variants)
        value = -1
        for variant in variants:
            inner, name = variant["inner"]["variant"], f"{path}::{variant['name']}"
            value = int(inner["discriminant"]["value"]) if inner["discriminant"] else value + 1
            yield f"variant {name}" + (f" = {value}" if can_be_cast else "")
            if inner["kind"] != "plain":
                yield from self.fields(name, variant, inner["kind"])

    def impls(self, path: str, numbers: list[int]) -> Iterator[str]:
        for impl in (self.item(number)["inner"]["impl"] for number in numbers):
            if impl["trait"] is None:
                for member in map(self.item, impl["items"]):
                    yield from self.facts(f"{path}::{member['name']}", member)
            elif not (impl["blanket_impl"] or impl["is_negative"]):
                name = self.path(impl["trait"])
                if name in AUTO_TRAITS or not (impl["is_synthetic"] or name == DERIVE_MARKER):
                    yield f"impl {path}: {name} for {self.type(impl['for'])}"

    def facts(self, path: str, item: Node) -> Iterator[str]:
        kind, inner = variant_of(item["inner"])
        match kind:
            case "function":
                inputs = self.listed([of for _, of in inner["sig"]["inputs"]])
                head = f"{'unsafe ' * inner['header']['is_unsafe']}fn {path}"
                generics, output = self.generics(inner["generics"]), inner["sig"]["output"]
                yield f"{head}{generics}({inputs}) -> {self.type(output)}"
                if inner["header"]["is_const"]:
                    yield f"const fn {path}"
            case "struct" | "enum":
                yield f"{kind} {path}{self.generics(inner['generics'])}"
                is_enum = kind == "enum"
                yield from self.variants(path, item) if is_enum else self.fields(path, item, inner["kind"])
                yield from self.impls(path, inner["impls"])
            case "trait":
                members = [self.item(number) for number in inner["items"]]
                required = [m["name"] for m in members if not variant_of(m["inner"])[1].get("has_body")]
                yield f"trait {path}: {self.bounds(inner['bounds'])} {{{', '.join(sorted(required))}}}"
                for member in members:
                    yield from self.facts(f"{path}::{member['name']}", member)
            case "constant" | "assoc_const" | "static":
                yield f"const {path}: {self.type(inner['type'])}"
            case "type_alias" | "assoc_type":
                yield f"type {path} = {self.type(inner['type'])}"
            case _:
                raise SystemExit(f"teach {__file__} to list {path}, of the kind {kind}")


if __name__ == "__main__":
    crate = Crate(json.loads(Path(sys.argv[1]).read_text()))
    for exported in crate.exported:
        print(*crate.facts(*exported), sep="\n")
