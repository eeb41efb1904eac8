#pragma once

#include <cmath>

struct FRotator;

struct FVector {
    double X, Y, Z;

    static const FVector ZeroVector, OneVector, UpVector;

    FVector() = default;
    explicit FVector(double All) : X(All), Y(All), Z(All) {}
    FVector(double InX, double InY, double InZ) : X(InX), Y(InY), Z(InZ) {}

    FVector operator+(const FVector &V) const { return {X + V.X, Y + V.Y, Z + V.Z}; }
    FVector operator-(const FVector &V) const { return {X - V.X, Y - V.Y, Z - V.Z}; }
    FVector operator*(const FVector &V) const { return {X * V.X, Y * V.Y, Z * V.Z}; }
    FVector operator/(const FVector &V) const { return {X / V.X, Y / V.Y, Z / V.Z}; }
    FVector operator-() const { return {-X, -Y, -Z}; }
    FVector operator*(double Scale) const { return {X * Scale, Y * Scale, Z * Scale}; }
    FVector operator/(double Scale) const { return *this * (1 / Scale); }
    FVector operator+=(const FVector &V) { return *this = *this + V; }
    bool operator==(const FVector &V) const { return X == V.X && Y == V.Y && Z == V.Z; }
    double &operator[](int Axis) { return Axis == 0 ? X : Axis == 1 ? Y : Z; }
    double operator[](int Axis) const { return Axis == 0 ? X : Axis == 1 ? Y : Z; }

    static double DotProduct(const FVector &A, const FVector &B) {
        return A.X * B.X + A.Y * B.Y + A.Z * B.Z;
    }
    static FVector CrossProduct(const FVector &A, const FVector &B) {
        return {A.Y * B.Z - A.Z * B.Y, A.Z * B.X - A.X * B.Z, A.X * B.Y - A.Y * B.X};
    }
    static double Dist(const FVector &A, const FVector &B) { return (A - B).Size(); }
    double Size() const { return std::sqrt(X * X + Y * Y + Z * Z); }
    bool IsZero() const { return X == 0 && Y == 0 && Z == 0; }
    bool Equals(const FVector &V, double Tolerance = 1e-4) const {
        return (*this - V).GetAbs().GetMax() <= Tolerance;
    }
    /// Infinities count too.
    bool ContainsNaN() const { return !std::isfinite(X) || !std::isfinite(Y) || !std::isfinite(Z); }
    FRotator Rotation() const;
    FVector GetAbs() const { return {std::fabs(X), std::fabs(Y), std::fabs(Z)}; }
    double GetMax() const { return std::fmax(X, std::fmax(Y, Z)); }
    double GetMin() const { return std::fmin(X, std::fmin(Y, Z)); }
    FVector GetSafeNormal() const { return IsZero() ? *this : *this / Size(); }
    FVector GetClampedToMaxSize(double Most) const {
        return Size() > Most ? GetSafeNormal() * Most : *this;
    }
};
inline const FVector FVector::ZeroVector(0), FVector::OneVector(1), FVector::UpVector(0, 0, 1);

struct FMath {
    // One type for every argument, so that mixing them fails.
    template <class T> static T Max(T A, T B) { return A < B ? B : A; }
    template <class T> static T Min(T A, T B) { return A < B ? A : B; }
    template <class T> static T Abs(T A) { return A < 0 ? -A : A; }
    template <class T> static T Clamp(T X, T Low, T High) {
        return X < Low ? Low : X < High ? X : High;
    }
    template <class T> static T Lerp(const T &A, const T &B, double Alpha) {
        return A + (B - A) * Alpha;
    }
    static bool IsFinite(double Value) { return std::isfinite(Value); }
    static double Frac(double Value) { return Value - std::floor(Value); }
    static double RoundToDouble(double Value) { return std::floor(Value + 0.5); }
    static int CeilToInt32(double Value) { return static_cast<int>(std::ceil(Value)); }
    static double Sin(double Angle) { return std::sin(Angle); }
    static double Cos(double Angle) { return std::cos(Angle); }
    static double DegreesToRadians(double Degrees) { return Degrees * 0.017453292519943295; }
    static FVector ClosestPointOnSegment(const FVector &Point, const FVector &Start,
                                         const FVector &End);
};

struct alignas(16) FQuat {
    double X, Y, Z, W;

    static const FQuat Identity;

    FQuat() = default;
    FQuat(double InX, double InY, double InZ, double InW) : X(InX), Y(InY), Z(InZ), W(InW) {}
    FQuat(FVector Axis, double Radians);

    /// `Q` first, then this.
    FQuat operator*(const FQuat &Q) const;
    FQuat Inverse() const { return {-X, -Y, -Z, W}; }
    FVector RotateVector(FVector V) const;
    FVector UnrotateVector(FVector V) const { return Inverse().RotateVector(V); }
    FRotator Rotator() const;
    static FQuat MakeFromEuler(const FVector &Euler);
    static FQuat Slerp(const FQuat &From, const FQuat &To, double Alpha);
};
inline const FQuat FQuat::Identity(0, 0, 0, 1);

struct FRotator {
    double Pitch, Yaw, Roll;

    static const FRotator ZeroRotator;

    FRotator() = default;
    FRotator(double InPitch, double InYaw, double InRoll)
        : Pitch(InPitch), Yaw(InYaw), Roll(InRoll) {}

    FQuat Quaternion() const;
    FVector Euler() const { return {Roll, Pitch, Yaw}; }
    FVector Vector() const { return Quaternion().RotateVector({1, 0, 0}); }
};
inline const FRotator FRotator::ZeroRotator(0, 0, 0);

struct FTransform {
    static const FTransform Identity;

    FTransform() = default;
    explicit FTransform(const FVector &InLocation) : Location(InLocation) {}
    FTransform(const FQuat &InRotation, const FVector &InLocation,
               const FVector &InScale = FVector(1))
        : Rotation(InRotation), Location(InLocation), Scale(InScale) {}

    /// This first, then `Parent`.
    FTransform operator*(const FTransform &Parent) const;
    FTransform GetRelativeTransform(const FTransform &Parent) const;
    FVector TransformPosition(const FVector &V) const {
        return TransformPositionNoScale(V * Scale);
    }
    FVector TransformPositionNoScale(const FVector &V) const {
        return Rotation.RotateVector(V) + Location;
    }
    FVector InverseTransformPositionNoScale(const FVector &V) const {
        return Rotation.UnrotateVector(V - Location);
    }
    FVector GetLocation() const { return Location; }
    FQuat GetRotation() const { return Rotation; }
    FVector GetScale3D() const { return Scale; }

private:
    FQuat Rotation = FQuat(0, 0, 0, 1);
    FVector Location = FVector(0);
    FVector Scale = FVector(1);
};
inline const FTransform FTransform::Identity;

enum EForceInit { ForceInit };

struct FBox {
    FVector Min, Max;
    unsigned char IsValid;

    explicit FBox(EForceInit) : Min(0), Max(0), IsValid(0) {}
    FBox &operator+=(const FVector &Point);
    FBox ExpandBy(double Margin) const;
    bool Intersect(const FBox &Other) const;
};

struct FBoxSphereBounds {
    FVector Origin, BoxExtent;
};

struct FColor {
    unsigned StandInRgb;

    static const FColor Red, Green, Cyan, Yellow;
};
inline const FColor FColor::Red{0xFF0000}, FColor::Green{0xFF00}, FColor::Cyan{0xFFFF},
    FColor::Yellow{0xFFFF00};
