"""Breaks the real sources in one way at a time, and expects the rules to say so: test_rules.py PROJECT."""

import sys

from header_tool import sources
from rules import Rules

MISTAKES = [
    ("TicklineDoor.h", '.generated.h"', '.generated.h"\n#include "CoreMinimal.h"', "last include"),
    ("TicklineDoor.cpp", '#include "TicklineDoor.h"', "", "first include"),
    ("TicklineDoor.h", "GENERATED_BODY()", "", "GENERATED_BODY"),
    ("TicklineDoor.h", "UCLASS(HideCategories = (Stops))", "", "outside a reflected"),
    ("TicklineDoor.h", "TICKLINE_API ", "", "exported"),
    ("TicklineDoor.h", "API ATicklineDoor", "API UTicklineDoor", "prefix"),
    ("TicklineDoor.h", "Build() override", "Build() = 0", "PURE_VIRTUAL"),
    ("TicklineDoor.h", "EditAnywhere", "EditEverywhere", "no specifier EditEverywhere"),
    ("TicklineDoor.h", "ClampMin", "ClampMinimum", "no specifier ClampMinimum"),
    ("TicklineDoor.h", "bool Toggle()", "bool SetOpen()", "overloaded"),
    ("TicklineDoor.h", "bool bOpen", "bool Slide", "shadows a property"),
    ("TicklineDoor.h", "double OpenSeconds", "double BlendExp", "shadows an inherited"),
    ("TicklineDoor.h", "public:", "private:", "private property"),
    ("TicklineDoor.h", "BlueprintReadOnly, ", "", "ExposeOnSpawn"),
    ("TicklineDoor.h", "BlueprintReadOnly", "BlueprintReadOnly, BlueprintReadWrite", "twice"),
    ("TicklineDoor.h", 'Pure, Category = "Tickline"', "Pure", "needs a Category"),
    ("TicklineDoor.h", "ExposeOnSpawn", 'ExposeOnSpawn = "true"', "takes no value"),
    ("TicklineDoor.h", "BlueprintAssignable", "BlueprintReadOnly", "is BlueprintAssignable"),
    ("TicklineLift.h", "Mode : uint8", "Mode : int32", "not a reflected type"),
    ("TicklineDoor.cpp", "DOREPLIFETIME(ATicklineDoor, Slide);", "", "DOREPLIFETIME"),
    ("TicklineDoor.cpp", "Super::GetLifetime", "GetLifetime", "must call Super"),
    ("TicklineDoor.cpp", "Door.IsSet()", "bStandInDestroyed", "only the stand-in"),
    ("TicklineElevator.h", "int32 Floor", "uint32 Floor", "do not support uint32"),
    ("TicklineElevator.h", "int32 Floor", "tickline::Pose Floor", "not a reflected type"),
    ("TicklinePlatform.h", "TObjectPtr<UStaticMeshComponent>", "UStaticMeshComponent*", "in a TObjectPtr"),
    ("TicklineTrain.h", "USceneComponent* Car", "TObjectPtr<USceneComponent> Car", "raw pointers"),
    ("TicklineTypes.h", "USTRUCT(BlueprintType)", "USTRUCT()", "do not support FTicklineView"),
    ("TicklineTypes.h", "FromTime = 0.0", "FromTime", "initialized"),
    ("TicklineTypes.h", "void Assign", "UFUNCTION() void Assign", "struct cannot"),
    ("TicklineSubsystem.h", "Config = Game", "", "no config file"),
    ("TicklineBlueprintLibrary.h", "static double", "double", "must be static"),
    ("TicklineBlueprintLibrary.h", '= "WorldContextObject"', '= "World"', "no parameter World"),
    ("TicklineInterpolationComponent.h", ", Replicated)", ", ReplicatedUsing = Draw)", "must be a UFUNCTION"),
    ("TicklineSyncComponent.h", "Server, Unreliable", "Server", "Reliable or Unreliable"),
    ("TicklineSyncComponent.h", "void ServerPing", "bool ServerPing", "returns nothing"),
    ("TicklineSyncComponent.h", "const FTicklineBytes& Ping", "FTicklineBytes& Ping", "const reference"),
    ("TicklineSyncComponent.cpp", "ServerPing_Implementation", "ServerPing", "needs an _Implementation"),
]

files = sources(sys.argv[1])
for name, right, wrong, words in MISTAKES:
    (path,) = (path for path in files if path.name == name)
    faults = list(Rules({**files, path: files[path].replace(right, wrong, 1)}).faults())
    if not any(words in fault for fault in faults):
        sys.exit(f"{name} with {wrong!r} for {right!r}: expected {words!r} among {faults}")
print(f"the header rules catch all {len(MISTAKES)} mistakes")
