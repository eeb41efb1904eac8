"""Lists what C++ headers offer from Clang's JSON, one fact a line.

Usage: clang++ -Xclang -ast-dump=json -Xclang -ast-dump-filter=NAME ... | cpp.py
"""

import json
import re
import sys
from collections.abc import Iterator
from typing import Any

Node = dict[str, Any]

FUNCTIONS = {"FunctionDecl", "CXXMethodDecl", "CXXConstructorDecl", "CXXConversionDecl"}
TEMPLATES = {"ClassTemplateDecl", "FunctionTemplateDecl", "TypeAliasTemplateDecl", "VarTemplateDecl"}


def documents(text: str) -> Iterator[Node]:
    """Clang writes one for each declaration that passes its filter."""
    decoder, at = json.JSONDecoder(), text.find("{")
    while at >= 0:
        node, end = decoder.raw_decode(text, at)
        yield node
        at = text.find("{", end)


def spelled(kind: str) -> str:
    """Versions of Clang differ in how fully they name a type, and in their spaces."""
    kind = re.sub(r"\b(struct |class |enum |typename )|\b(\w+(<[\w, ]*>)?::)+(?=\w)", "", kind)
    return re.sub(r" (?=[*&\[>])", "", kind)


def children(node: Node, *kinds: str) -> list[Node]:
    return [one for one in node.get("inner", []) if not kinds or one.get("kind") in kinds]


def unwrapped(node: Node) -> Node:
    """The declaration inside a template or a friend."""
    while node["kind"] in TEMPLATES | {"FriendDecl"} and children(node):
        node = next(one for one in children(node) if not re.search("Parm|Comment", one["kind"]))
    return node


def result_and_qualifiers(signature: str) -> tuple[str, str]:
    """Splits `R (PARAMETERS) const` at the first bracket that is outside a template's."""
    depth, start = 0, 0
    for at, letter in enumerate(signature):
        if letter == "(" and depth == 0 and not signature[:at].endswith("decltype"):
            start = at
        depth += (letter in "(<") - (letter in ")>")
        if letter == ")" and depth == 0 and start:
            return signature[:start].strip(), signature[at + 1 :].replace(" noexcept", "")
    return signature, ""


def function_facts(name: str, node: Node) -> Iterator[str]:
    if node.get("explicitlyDeleted") or children(node, "OverrideAttr"):
        return
    result, qualifiers = result_and_qualifiers(spelled(node["type"]["qualType"]))
    parameters = children(node, "ParmVarDecl")
    types = [spelled(one["type"]["qualType"]) for one in parameters]
    kind = "static" if node.get("storageClass") == "static" else "function"
    # A fact for each way to call it, so that a new parameter with a default is an addition.
    for count in range(sum("init" not in one for one in parameters), len(types) + 1):
        yield f"{kind} {name}({', '.join(types[:count])}){qualifiers} -> {result}"
    if node.get("virtual"):
        yield f"virtual {name}({', '.join(types)}){qualifiers}"


def enum_facts(name: str, node: Node) -> Iterator[str]:
    value = -1
    for constant in children(node, "EnumConstantDecl"):
        stated = re.search(r"'value': '(-?\d+)'", str(constant))
        value = int(stated[1]) if stated else value + 1
        yield f"enumerator {name}::{constant['name']} = {value}"


class Headers:
    def __init__(self, roots: list[Node]) -> None:
        self.classes: dict[str, Node] = {}
        for root in roots:
            self.find_classes(root)

    def find_classes(self, node: Node) -> None:
        node = unwrapped(node)
        if node["kind"] == "NamespaceDecl":
            for child in children(node):
                self.find_classes(child)
        elif node.get("completeDefinition"):
            self.classes.setdefault(node.get("name", ""), node)

    def members(self, name: str, node: Node, is_inherited: bool = False) -> Iterator[str]:
        """Those of its bases count as its own, so that one may move up into a base."""
        for base in node.get("bases", []):
            if base["access"] == "public":
                kind = spelled(base["type"]["qualType"])
                yield f"base {name}: {kind}"
                if (found := self.classes.get(kind.split("<")[0], node)) is not node:
                    yield from self.members(name, found, is_inherited=True)
        access = "private" if node["tagUsed"] == "class" else "public"
        for member in children(node):
            access = member["access"] if member["kind"] == "AccessSpecDecl" else access
            is_constructor = unwrapped(member)["kind"] == "CXXConstructorDecl"
            if access != "private" and not (is_inherited and is_constructor):
                mark = "protected " * (access == "protected")
                yield from (mark + fact for fact in self.facts(f"{name}::", member))
        if node["definitionData"].get("isAggregate") and not is_inherited:
            for place, field in enumerate(children(node, "FieldDecl")):
                yield f"position {name}::{field['name']} {place}"

    def facts(self, scope: str, node: Node) -> Iterator[str]:
        node = unwrapped(node)
        kind, name = node["kind"], scope + node.get("name", "")
        # What a macro declares is the stand-in engine's.
        if (
            node.get("isImplicit")
            or "expansionLoc" in node.get("range", {}).get("end", {})
            and "expansionLoc" in node["loc"]
        ):
            return
        if kind == "NamespaceDecl" and node.get("name") != "detail":
            for child in children(node):
                yield from self.facts(f"{name}::", child)
        elif kind == "CXXRecordDecl" and node.get("completeDefinition"):
            yield f"class {name}"
            yield from self.members(name, node)
        elif kind == "EnumDecl":
            yield from enum_facts(name, node)
        elif kind in FUNCTIONS:
            yield from function_facts(name, node)
        elif kind in {"FieldDecl", "VarDecl", "TypeAliasDecl", "TypedefDecl"}:
            word = "variable" if kind in {"FieldDecl", "VarDecl"} else "alias"
            yield f"{word} {name}: {spelled(node['type']['qualType'])}"


if __name__ == "__main__":
    roots = list(documents(sys.stdin.read()))
    headers = Headers(roots)
    for root in roots:
        for line in headers.facts("", root):
            print(line)
