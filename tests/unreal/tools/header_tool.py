"""Stands in for Unreal's header tool: header_tool.py PROJECT OUTPUT.

It checks the reflected declarations, then writes each .generated.h and one Reflection.cpp.
"""

import sys
from pathlib import Path

from reflected import is_remote_call, is_replicated
from rules import Rules


def sources(project):
    found = (path for pattern in ("Source/**/*", "Plugins/*/Source/**/*") for path in Path(project).glob(pattern))
    return {path: path.read_text() for path in sorted(found) if path.suffix in (".h", ".cpp") and "ThirdParty" not in path.parts}


def signature(function):
    return ", ".join(f"{parameter.type} {parameter.name}" for parameter in function.parameters)


def body_macro(kind):
    if not kind.is_class:
        return ""
    calls = filter(is_remote_call, kind.functions)
    return " ".join(
        [
            f"STANDIN_CLASS({kind.name}, {kind.base})",
            "void StandInListProperties(std::vector<StandIn::FProperty>&) override;",
            *(f"virtual void {call.name}_Implementation({signature(call)});" for call in calls),
            "private:",
        ]
    )


def generated_header(path, kinds):
    yield '#include "UObject/ObjectMacros.h"'
    yield "#undef CURRENT_FILE_ID"
    yield f"#define CURRENT_FILE_ID FID_{path.stem}"
    for kind in kinds:
        yield f"#define FID_{path.stem}_{kind.body_line}_BODY {body_macro(kind)}"


def definitions(kind):
    yield f"void {kind.name}::StandInListProperties(std::vector<StandIn::FProperty>& Out) {{"
    yield "Super::StandInListProperties(Out);"
    for member in filter(is_replicated, kind.properties):
        notify = member.specifiers.get("ReplicatedUsing")
        wire = f"[this](FArchive& Ar) {{ StandIn::Wire(Ar, {member.name}); }}"
        on_change = f"[this] {{ {notify}(); }}" if notify else "nullptr"
        yield f'Out.push_back({{"{member.name}", {wire}, {on_change}}});'
    yield "}"
    for call in filter(is_remote_call, kind.functions):
        route = ", ".join(str(name in call.specifiers).lower() for name in ("Server", "Reliable"))
        arguments = "".join(f", {parameter.name}" for parameter in call.parameters)
        yield f"void {kind.name}::{call.name}({signature(call)}) {{"
        yield f"StandIn::Call(*this, &{kind.name}::{call.name}_Implementation, {{{route}}}{arguments}); }}"


def reflection(rules):
    classes = [kind for kind in rules.types.values() if kind.is_class]
    yield '#include "StandIn/Reflection.h"'
    yield from (f'#include "{path.name}"' for path, kinds in rules.headers.items() if kinds)
    for kind in classes:
        yield from definitions(kind)
    yield "void StandIn::BuildDefaultObjects() {"
    yield from (f"NewObject<{kind.name}>(nullptr);" for kind in classes)
    yield "}"


def main(project, output):
    rules = Rules(sources(project))
    if faults := list(rules.faults()):
        sys.exit("\n".join(faults))
    files = {f"{path.stem}.generated.h": generated_header(path, kinds) for path, kinds in rules.headers.items() if kinds}
    for name, lines in {**files, "Reflection.cpp": reflection(rules)}.items():
        Path(output, name).write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
