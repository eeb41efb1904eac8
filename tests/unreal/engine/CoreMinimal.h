#pragma once

// This folder stands in for Unreal Engine 5. Each header has the engine's include path and only the
// declarations that the plugin and the sample use, with the engine's access and signatures. Types
// that the engine only forward-declares stay incomplete, so a missing include fails here too.
// Names that begin with StandIn are not the engine's; ../simulation uses them.

#include "StandIn/Containers.h"
#include "StandIn/Delegates.h"
#include "StandIn/Math.h"
#include "StandIn/Text.h"

#define check(Claim) static_cast<void>((Claim) || (std::abort(), false))
#define verify(Claim) check(Claim)
#define ensure(Claim) static_cast<bool>(Claim)
#define PI (3.1415926535897932f)
#define UE_DOUBLE_TWO_PI 6.283185307179586
#define WITH_EDITORONLY_DATA WITH_EDITOR
#define THIRD_PARTY_INCLUDES_START
#define THIRD_PARTY_INCLUDES_END
#define PURE_VIRTUAL(Function, ...)                                                                \
    {                                                                                              \
        std::abort();                                                                              \
        __VA_ARGS__                                                                                \
    }

struct FMemory {
    static void *Memcpy(void *To, const void *From, size_t Size) {
        return std::memcpy(To, From, Size);
    }
    static int32 Memcmp(const void *A, const void *B, size_t Size) {
        return std::memcmp(A, B, Size);
    }
};

struct FTimespan {
    FTimespan() = default;
    FTimespan(int64 InTicks) : Ticks(InTicks) {}
    int64 GetTicks() const { return Ticks; }

private:
    int64 Ticks = 0;
};

struct FDateTime {
    FDateTime() = default;
    FDateTime(int64 InTicks) : Ticks(InTicks) {}
    static FDateTime UtcNow();
    int64 GetTicks() const { return Ticks; }
    FTimespan operator-(const FDateTime &Other) const { return Ticks - Other.Ticks; }

private:
    int64 Ticks = 0;
};

class UObject;

class FArchive {
public:
    FArchive() = default;
    explicit FArchive(const std::vector<uint8> &Source) : StandInBytes(Source), bLoading(true) {}

    bool IsLoading() const { return bLoading; }
    bool IsError() const { return bError; }
    void SetError() { bError = true; }
    void SerializeIntPacked(uint32 &Value) { Serialize(&Value, sizeof Value); }
    void Serialize(void *Value, int64 Length);

    FArchive &operator<<(double &Value) {
        Serialize(&Value, sizeof Value);
        return *this;
    }

    std::vector<uint8> StandInBytes;
    /// Gives the reader's own copy of an object that the writer named, or null.
    std::function<UObject *(UObject *)> StandInResolve;

private:
    size_t Offset = 0;
    bool bLoading = false;
    bool bError = false;
};
