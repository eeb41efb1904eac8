"""Reads the UCLASS and USTRUCT declarations of a header."""

import re
from dataclasses import dataclass, field

PARENTHESES = r"\(((?:[^()]|\((?:[^()]|\([^()]*\))*\))*)\)"
TYPE = re.compile(
    r"\b(UCLASS|USTRUCT)" + PARENTHESES + r"\s*(?:class|struct)\s+(?:(\w+_API)\s+)?(\w+)"
    r"(?:\s*:\s*public\s+(\w+)(?:,\s*public\s+F\w+)*)?\s*\{(.*?)\n\};",
    re.S,
)
MEMBER = re.compile(r"\b(UPROPERTY|UFUNCTION)" + PARENTHESES + r"([^;{=]*(?:=[^;]*)?)[;{]")
ENUM = re.compile(r"\bUENUM\(BlueprintType\)\s*enum class (E\w+) : uint8")
DELEGATE = re.compile(r"\bDECLARE_DYNAMIC_MULTICAST_DELEGATE\w*\((F\w+)")


@dataclass
class Member:
    specifiers: dict
    type: str
    name: str
    access: str = "public"
    default: str = ""
    parameters: list = field(default_factory=list)
    is_static: bool = False


@dataclass
class Reflected:
    is_class: bool
    specifiers: dict
    export: str
    name: str
    base: str
    body: str
    body_line: int
    properties: list = field(default_factory=list)
    functions: list = field(default_factory=list)


def without_comments(text):
    """Keeps the line numbers."""
    blank = lambda found: found[1] or "\n" * found[0].count("\n")
    return re.sub(r'("[^"\n]*")|/\*.*?\*/|//[^\n]*', blank, text, flags=re.S)


def split(text):
    """Splits at the commas that are outside brackets and strings."""
    parts = re.findall(r'(?:"[^"]*"|\((?:[^()]|\([^()]*\))*\)|<[^>]*>|[^,])+', text)
    return [part.strip() for part in parts if part.strip()]


def specifiers(text):
    pairs = (part.partition("=") for part in split(text))
    return {key.strip(): value.strip().strip('"') for key, _, value in pairs}


def variable(text, specified=None):
    declaration, _, default = " ".join(text.split()).partition("=")
    kind, name = re.fullmatch(r"(.*?)\s*(\w+)", declaration.strip()).groups()
    return Member(specified or {}, kind, name, default=default.strip())


def function(text, specified):
    head, arguments = re.match(r"([^(]*)" + PARENTHESES, text).groups()
    member = variable(re.sub(r"\b(static|virtual)\b", "", head), specified)
    member.is_static = "static" in head.split()
    member.parameters = [variable(argument) for argument in split(arguments)]
    return member


def read(text):
    text = without_comments(text)
    for found in TYPE.finditer(text):
        macro, specified, export, name, base, body = found.groups()
        line = text.count("\n", 0, found.start(6) + body.find("GENERATED_BODY")) + 1
        kind = Reflected(macro == "UCLASS", specifiers(specified), export, name, base, body, line)
        for marked in MEMBER.finditer(body):
            is_property = marked[1] == "UPROPERTY"
            member = (variable if is_property else function)(marked[3], specifiers(marked[2]))
            labels = re.findall(r"^(public|protected|private):", body[: marked.start()], re.M)
            member.access = labels[-1] if labels else "private" if kind.is_class else "public"
            (kind.properties if is_property else kind.functions).append(member)
        yield kind


def is_replicated(member):
    return bool({"Replicated", "ReplicatedUsing"} & member.specifiers.keys())


def is_remote_call(member):
    return bool({"Server", "Client", "NetMulticast"} & member.specifiers.keys())
