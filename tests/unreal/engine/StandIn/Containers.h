#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <vector>

// As in the engine, the 64-bit types are not int64_t and uint64_t on Linux.
using uint8 = unsigned char;
using int32 = int;
using uint32 = unsigned int;
using int64 = long long;
using uint64 = unsigned long long;

template <class T> std::remove_reference_t<T> &&MoveTemp(T &&Value) {
    static_assert(std::is_lvalue_reference_v<T>, "MoveTemp takes an lvalue");
    static_assert(!std::is_const_v<std::remove_reference_t<T>>, "MoveTemp takes nothing const");
    return std::move(Value);
}

enum { INDEX_NONE = -1 };

template <int Count> struct TInlineAllocator {};

template <class T, class Allocator = void> class TArray {
public:
    TArray() = default;
    TArray(std::initializer_list<T> List) : Items(List) {}

    int32 Num() const { return static_cast<int32>(Items.size()); }
    bool IsEmpty() const { return Items.empty(); }
    bool IsValidIndex(int32 Index) const { return Index >= 0 && Index < Num(); }
    T &operator[](int32 Index) { return Items.at(static_cast<size_t>(Index)); }
    const T &operator[](int32 Index) const { return Items.at(static_cast<size_t>(Index)); }
    T &Last() { return (*this)[Num() - 1]; }
    const T &Last() const { return (*this)[Num() - 1]; }
    T *GetData() { return Items.data(); }
    const T *GetData() const { return Items.data(); }
    int32 Add(T Item) {
        Items.push_back(std::move(Item));
        return Num() - 1;
    }
    T &AddDefaulted_GetRef() { return Items.emplace_back(); }
    void Append(const T *First, int32 Count) { Items.insert(Items.end(), First, First + Count); }
    void Reset() { Items.clear(); }
    void SetNum(int32 Count) { Items.resize(static_cast<size_t>(Count)); }
    void SetNumZeroed(int32 Count) { SetNum(Count); }
    void RemoveAt(int32 Index, int32 Count = 1) {
        Items.erase(Items.begin() + Index, Items.begin() + Index + Count);
    }
    template <class Predicate> void RemoveAll(const Predicate &Matches) {
        int32 Kept = 0;
        for (T &Item : *this) {
            if (!Matches(Item))
                std::swap(GetData()[Kept++], Item);
        }
        RemoveAt(Kept, Num() - Kept);
    }
    template <class Predicate> int32 IndexOfByPredicate(const Predicate &Matches) const {
        for (const T &Item : *this) {
            if (Matches(Item))
                return static_cast<int32>(&Item - GetData());
        }
        return INDEX_NONE;
    }
    template <class Key> int32 IndexOfByKey(const Key &Wanted) const {
        return IndexOfByPredicate([&](const T &Item) { return Item == Wanted; });
    }
    template <class Key> bool Contains(const Key &Wanted) const {
        return IndexOfByKey(Wanted) != INDEX_NONE;
    }
    template <class Predicate> void StableSort(const Predicate &Before) {
        for (T *Next = begin(); Next != end(); ++Next) {
            for (T *At = Next; At != begin() && Before(*At, At[-1]); --At)
                std::swap(*At, At[-1]);
        }
    }

    T *begin() { return GetData(); }
    T *end() { return GetData() + Num(); }
    const T *begin() const { return GetData(); }
    const T *end() const { return GetData() + Num(); }

private:
    std::vector<T> Items;
};

template <class Key, class Value> class TMap {
public:
    void Add(const Key &Name, const Value &Item) { Items[Name] = Item; }
    void Remove(const Key &Name) { Items.erase(Name); }
    void Reset() { Items.clear(); }
    Value FindRef(const Key &Name) const {
        const auto Found = Items.find(Name);
        return Found == Items.end() ? Value() : Found->second;
    }

private:
    std::map<Key, Value> Items;
};

template <class T> class TGuardValue {
public:
    TGuardValue(T &InValue, const T &During) : Value(InValue), Before(InValue) { Value = During; }
    ~TGuardValue() { Value = Before; }

private:
    T &Value;
    T Before;
};

template <class T> struct TOptional {
    TOptional() = default;
    TOptional(const T &From) : Value(From) {}

    bool IsSet() const { return Value.has_value(); }
    void Reset() { Value.reset(); }
    template <class... Args> T &Emplace(Args &&...Arguments) {
        return Value.emplace(std::forward<Args>(Arguments)...);
    }
    T &GetValue() { return Value.value(); }
    const T &GetValue() const { return Value.value(); }
    const T &Get(const T &Default) const { return IsSet() ? *Value : Default; }
    T *operator->() { return &GetValue(); }
    const T *operator->() const { return &GetValue(); }

private:
    std::optional<T> Value;
};

template <class Signature> class TFunctionRef : std::function<Signature> {
public:
    using std::function<Signature>::function;
    using std::function<Signature>::operator();
};

template <class T> class TSharedPtr {
public:
    explicit TSharedPtr(T *Owned = nullptr) : Pointer(Owned) {}
    bool IsValid() const { return Pointer != nullptr; }
    T *Get() const { return Pointer.get(); }
    T *operator->() const { return Get(); }
    T &operator*() const { return *Get(); }

private:
    std::shared_ptr<T> Pointer;
};

template <class Enum> class TEnumAsByte {
public:
    TEnumAsByte(Enum From) : Value(static_cast<uint8>(From)) {}
    Enum GetValue() const { return static_cast<Enum>(Value); }
    operator Enum() const { return GetValue(); }

private:
    uint8 Value;
};
