"""Lists what Blueprints and saved levels rely on: reflected names, pins and specifiers.

Usage, with tests/unreal/tools in PYTHONPATH: blueprints.py HEADER...
"""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import reflected

# Each specifier that allows something, and the narrower ones that it includes.
GRANTS = {
    "Blueprintable": [],
    "BlueprintAssignable": [],
    "BlueprintCallable": [],
    "BlueprintImplementableEvent": [],
    "BlueprintNativeEvent": ["BlueprintImplementableEvent"],
    "BlueprintPure": [],
    "BlueprintReadOnly": [],
    "BlueprintReadWrite": ["BlueprintReadOnly"],
    "BlueprintSpawnableComponent": [],
    "BlueprintType": [],
    "Config": [],
    "EditAnywhere": ["EditDefaultsOnly", "EditInstanceOnly"],
    "EditDefaultsOnly": [],
    "EditInstanceOnly": [],
    "ExposeOnSpawn": [],
}


def grants(specifiers: dict[str, str]) -> list[str]:
    meta = reflected.specifiers(specifiers.get("meta", "")[1:-1])
    return [one for key in [*specifiers, *meta] if key in GRANTS for one in [key, *GRANTS[key]]]


def facts(kind: Any, kinds: dict[str, Any]) -> Iterator[str]:
    yield from (f"reflected {kind.name} {grant}" for grant in grants(kind.specifiers))
    owner = kind
    while owner:
        for member in owner.properties + owner.functions:
            name, granted = f"{kind.name}::{member.name}", grants(member.specifiers)
            yield from (f"reflected {name} {grant}" for grant in granted)
            if granted:
                yield f"pin {name}: {member.type}"
                yield from (f"pin {name}.{pin.name}: {pin.type}" for pin in member.parameters)
        owner = kinds.get(owner.base)


if __name__ == "__main__":
    found = {one.name: one for path in sys.argv[1:] for one in reflected.read(Path(path).read_text())}
    for each in found.values():
        for line in facts(each, found):
            print(line)
