"""What Unreal's header tool, or its replication at run time, would refuse and a compiler would not."""

import re

from reflected import DELEGATE, ENUM, is_remote_call, is_replicated, read, specifiers, without_comments

# Only what has been checked against Epic's reference, so that a misspelling fails.
SPECIFIERS = {
    "UCLASS": {"Abstract", "ClassGroup", "Config", "DefaultConfig", "HideCategories", "meta"},
    "USTRUCT": {"BlueprintType"},
    "UPROPERTY": {"BlueprintReadOnly", "BlueprintReadWrite", "Category", "Config", "EditAnywhere"}
    | {"BlueprintAssignable", "Replicated", "ReplicatedUsing", "Transient", "VisibleAnywhere", "meta"},
    "UFUNCTION": {"BlueprintAuthorityOnly", "BlueprintCallable", "BlueprintPure", "Category"}
    | {"Client", "Reliable", "Server", "Unreliable", "meta"},
    "meta": {"BlueprintSpawnableComponent", "ClampMin", "ExposeOnSpawn", "MakeEditWidget"}
    | {"AutoCreateRefTerm", "ClampMax", "DisplayName", "WorldContext"},
}
BLUEPRINT_TYPES = {"bool", "uint8", "int32", "int64", "float", "double", "FVector", "FDateTime"}
BLUEPRINT_TYPES |= {"FHitResult", "FKey", "FName", "FRotator", "TEnumAsByte<ECollisionChannel>"}
BLUEPRINT_TYPES |= {"FTimespan", "TEnumAsByte<EEasingFunc::Type>"}
OTHER_TYPES = {"int8", "int16", "uint16", "uint32", "uint64"}
ENGINE_PROPERTIES = {"Children", "Instigator", "Layers", "Owner", "Role", "RootComponent", "Tags"}
BLUEPRINT_ACCESS = {"BlueprintReadOnly", "BlueprintReadWrite"}
EDITOR_ACCESS = {"EditAnywhere", "VisibleAnywhere"}


class Rules:
    def __init__(self, files):
        self.files = {path: without_comments(text) for path, text in files.items()}
        self.headers = {path: list(read(text)) for path, text in files.items() if path.suffix == ".h"}
        self.types = {kind.name: kind for kinds in self.headers.values() for kind in kinds}
        everything = "\n".join(self.files.values())
        self.enums, self.delegates = set(ENUM.findall(everything)), set(DELEGATE.findall(everything))
        self.code = "\n".join(text for path, text in self.files.items() if path.suffix == ".cpp")

    def faults(self):
        for path, text in self.files.items():
            yield from (f"{path}: {fault}" for fault in self.of_file(path, text))
        for path, kinds in self.headers.items():
            for kind in kinds:
                yield from (f"{path}: {kind.name}: {fault}" for fault in self.of_type(path, kind))

    def of_file(self, path, text):
        includes = re.findall(r'#include "(.*)"', text)
        kinds = self.headers.get(path, [])
        if "StandIn" in text:
            yield "it uses a name that only the stand-in has"
        if path.name.lower() == "tickline.h":
            yield "its name is the library's header, on a file system that ignores case"
        if kinds and includes[-1:] != [f"{path.stem}.generated.h"]:
            yield f"{path.stem}.generated.h must be the last include"
        if path.suffix == ".cpp" and path.with_suffix(".h").name in {other.name for other in self.headers}:
            if includes[:1] != [f"{path.stem}.h"]:
                yield "its own header must be the first include"
        read_marks = sum(1 + len(kind.properties) + len(kind.functions) for kind in kinds)
        read_marks += len(ENUM.findall(text))
        if len(re.findall(r"\bU(?:CLASS|STRUCT|ENUM|PROPERTY|FUNCTION)\(", text)) != read_marks:
            yield "a reflection macro is outside a reflected class or struct"

    def of_type(self, path, kind):
        yield from self.of_specifiers("UCLASS" if kind.is_class else "USTRUCT", kind.specifiers)
        if not kind.body.lstrip().startswith("GENERATED_BODY()"):
            yield "its body must begin with GENERATED_BODY()"
        if kind.name[0] != (kind.base[0] if kind.is_class else "F"):
            yield "its prefix does not suit its kind"
        if path.parent.name == "Public" and kind.export != f"{path.parents[1].name.upper()}_API":
            yield "a public type must be exported with its module's macro"
        if re.search(r"\bvirtual\b[^;{]*=\s*0\s*;", kind.body):
            yield "a default object is built even if the class is abstract: use PURE_VIRTUAL"
        if any(map(is_replicated, kind.properties)) and "Super::GetLifetimeReplicatedProps" not in self.definition(kind):
            yield "GetLifetimeReplicatedProps must call Super"
        names = [member.name.lower() for member in kind.properties + kind.functions]
        if len(set(names)) != len(names):
            yield "reflected names cannot be overloaded"
        for member in kind.properties:
            yield from (f"{member.name}: {fault}" for fault in self.of_property(kind, member))
        for member in kind.functions:
            yield from (f"{member.name}: {fault}" for fault in self.of_function(kind, member))

    def of_specifiers(self, macro, given):
        yield from (f"{macro} has no specifier {name}" for name in given.keys() - SPECIFIERS[macro])
        if "meta" in given:
            yield from self.of_specifiers("meta", specifiers(given["meta"][1:-1]))

    def of_value(self, text, for_blueprints):
        bare = re.sub(r"^const |&$", "", text)
        bare = re.sub(r"^TArray<(.*)>$", r"\1", bare)
        if bare in BLUEPRINT_TYPES | self.enums | self.delegates or re.fullmatch(r"[UA]\w+\*|TObjectPtr<[UA]\w+>", bare):
            return
        struct = self.types.get(bare)
        if bare not in OTHER_TYPES and (struct is None or struct.is_class):
            yield f"{bare} is not a reflected type"
        elif for_blueprints and (struct is None or "BlueprintType" not in struct.specifiers):
            yield f"Blueprints do not support {bare}"

    def of_property(self, kind, member):
        given = member.specifiers.keys()
        yield from self.of_specifiers("UPROPERTY", member.specifiers)
        yield from self.of_value(member.type, given & BLUEPRINT_ACCESS)
        if bool(given & (BLUEPRINT_ACCESS | EDITOR_ACCESS | {"BlueprintAssignable"})) != ("Category" in given):
            yield "it needs a Category if it is exposed, and none otherwise"
        if BLUEPRINT_ACCESS <= given or EDITOR_ACCESS <= given:
            yield "its access is given twice"
        if given & BLUEPRINT_ACCESS and member.access == "private":
            yield "Blueprints cannot reach a private property"
        if "ExposeOnSpawn" in member.specifiers.get("meta", "") and not given & BLUEPRINT_ACCESS:
            yield "ExposeOnSpawn needs Blueprint access"
        if "ExposeOnSpawn =" in member.specifiers.get("meta", ""):
            yield "ExposeOnSpawn takes no value"
        if ("BlueprintAssignable" in given) != (member.type in self.delegates):
            yield "an event, and nothing else, is BlueprintAssignable"
        if "Config" in given and "Config" not in kind.specifiers:
            yield "its class has no config file"
        if member.type.endswith("*"):
            yield "a property holds an object in a TObjectPtr"
        if not kind.is_class and not member.default and not member.type.startswith("TArray"):
            yield "a struct's property must be initialized"
        if member.name in self.inherited_properties(kind):
            yield "it shadows an inherited property"
        registered = f"DOREPLIFETIME({kind.name}, {member.name})" in self.definition(kind)
        if is_replicated(member) != registered:
            yield "it must be both marked Replicated and registered with DOREPLIFETIME, or neither"
        notify = member.specifiers.get("ReplicatedUsing")
        if notify and notify not in [function.name for function in kind.functions]:
            yield f"{notify} must be a UFUNCTION"

    def of_function(self, kind, member):
        given = member.specifiers.keys()
        for_blueprints = given & {"BlueprintCallable", "BlueprintPure"}
        yield from self.of_specifiers("UFUNCTION", member.specifiers)
        if not kind.is_class:
            yield "a struct cannot have a UFUNCTION"
        if for_blueprints and "Category" not in given:
            yield "it needs a Category"
        if kind.base == "UBlueprintFunctionLibrary" and not member.is_static:
            yield "a library's function must be static"
        context = specifiers(member.specifiers.get("meta", "()")[1:-1]).get("WorldContext")
        if context and context not in [parameter.name for parameter in member.parameters]:
            yield f"it has no parameter {context}"
        properties = self.inherited_properties(kind) | {own.name for own in kind.properties}
        for value in member.parameters + [member] * (member.type != "void"):
            yield from self.of_value(value.type, for_blueprints)
            if "TObjectPtr" in value.type:
                yield "a function takes and gives raw pointers"
            if value.name in properties:
                yield f"{value.name} shadows a property"
        if is_remote_call(member):
            yield from self.of_remote_call(kind, member)

    def of_remote_call(self, kind, member):
        if len(member.specifiers.keys() & {"Reliable", "Unreliable"}) != 1:
            yield "an RPC must be either Reliable or Unreliable"
        if member.type != "void" or member.is_static:
            yield "an RPC returns nothing and is not static"
        for parameter in member.parameters:
            is_reference, is_const = parameter.type.endswith("&"), parameter.type.startswith("const ")
            if (is_reference or "TArray" in parameter.type) and not (is_reference and is_const):
                yield f"{parameter.name} must be a const reference"
        if f"{kind.name}::{member.name}_Implementation(" not in self.code:
            yield "an RPC needs an _Implementation"
        if f"{kind.name}::{member.name}(" in self.code:
            yield "the header tool writes an RPC's own body"

    def definition(self, kind):
        """The body of a class's GetLifetimeReplicatedProps."""
        found = re.search(kind.name + r"::GetLifetimeReplicatedProps\(.*?\n\}", self.code, re.S)
        return found[0] if found else ""

    def inherited_properties(self, kind):
        base = self.types.get(kind.base)
        if base is None:
            return ENGINE_PROPERTIES if kind.name.startswith("A") else set()
        return self.inherited_properties(base) | {member.name for member in base.properties}
