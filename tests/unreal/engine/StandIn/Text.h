#pragma once

#include <initializer_list>
#include <string>

// Wide, so that a string without TEXT does not compile.
using TCHAR = char16_t;
#define TEXT(Literal) u##Literal
#define UTF8_TO_TCHAR(Text) StandIn::Widen(Text).c_str()

class FString {
public:
    FString(const TCHAR *From = u"") : Text(From) {}
    const TCHAR *operator*() const { return Text.c_str(); }
    /// Only `%d` and `%s` are understood.
    template <class... Types> static FString Printf(const TCHAR *Format, Types... Values) {
        FString Line(Format);
        (Line.Fill(Values), ...);
        return Line;
    }

private:
    void Fill(int Value);
    void Fill(const TCHAR *Value) { Text.replace(Text.find(u"%s"), 2, Value); }

    std::u16string Text;
};

class FName {
public:
    FName() = default;
    FName(const TCHAR *From);
    bool operator==(const FName &Other) const { return Index == Other.Index; }
    bool IsNone() const { return Index == 0; }
    FString ToString() const;

private:
    size_t Index = 0;
};
inline const FName NAME_None;

namespace StandIn {
inline std::u16string Widen(const std::string &Text) {
    return {Text.begin(), Text.end()};
}

struct FLogCategory {};
void Log(FLogCategory Category, const TCHAR *Format,
         std::initializer_list<const TCHAR *> Arguments);
} // namespace StandIn

#define DEFINE_LOG_CATEGORY_STATIC(Name, Default, Compiled) static StandIn::FLogCategory Name
#define UE_LOG(Category, Verbosity, Format, ...) StandIn::Log(Category, Format, {__VA_ARGS__})
