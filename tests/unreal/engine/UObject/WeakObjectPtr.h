#pragma once

template <class T> struct TWeakObjectPtr {
    TWeakObjectPtr(T *From = nullptr) : Pointer(From) {}
    T *Get() const { return Pointer && !Pointer->bStandInDestroyed ? Pointer : nullptr; }
    void Reset() { Pointer = nullptr; }
    bool IsValid() const { return Get() != nullptr; }
    T *operator->() const { return Get(); }
    T &operator*() const { return *Get(); }

private:
    T *Pointer;
};
