// The bodies of the engine's maths.
#include "CoreMinimal.h"

FVector FMath::ClosestPointOnSegment(const FVector &Point, const FVector &Start,
                                     const FVector &End) {
    const FVector Along = End - Start;
    if (Along.IsZero())
        return Start;
    const double Share =
        FVector::DotProduct(Point - Start, Along) / FVector::DotProduct(Along, Along);
    return Start + Along * Clamp(Share, 0.0, 1.0);
}

FRotator FVector::Rotation() const {
    const double Degree = FMath::DegreesToRadians(1);
    return {std::atan2(Z, std::hypot(X, Y)) / Degree, std::atan2(Y, X) / Degree, 0};
}

FQuat::FQuat(FVector Axis, double Radians) {
    const FVector Part = Axis * std::sin(Radians / 2);
    *this = {Part.X, Part.Y, Part.Z, std::cos(Radians / 2)};
}

FQuat FQuat::operator*(const FQuat &Q) const {
    return {W * Q.X + X * Q.W + Y * Q.Z - Z * Q.Y, W * Q.Y - X * Q.Z + Y * Q.W + Z * Q.X,
            W * Q.Z + X * Q.Y - Y * Q.X + Z * Q.W, W * Q.W - X * Q.X - Y * Q.Y - Z * Q.Z};
}

FVector FQuat::RotateVector(FVector V) const {
    const double A = 2 * (Y * V.Z - Z * V.Y), B = 2 * (Z * V.X - X * V.Z),
                 C = 2 * (X * V.Y - Y * V.X);
    return {V.X + W * A + Y * C - Z * B, V.Y + W * B + Z * A - X * C, V.Z + W * C + X * B - Y * A};
}

FQuat FQuat::Slerp(const FQuat &From, const FQuat &To, double Alpha) {
    const FQuat Turn = From.Inverse() * To;
    const FVector Part = FVector(Turn.X, Turn.Y, Turn.Z) * (Turn.W < 0 ? -1 : 1);
    return From *
           FQuat(Part.GetSafeNormal(), 2 * Alpha * std::atan2(Part.Size(), std::fabs(Turn.W)));
}

// Roll, then pitch, then yaw. A positive pitch raises the nose.
FQuat FRotator::Quaternion() const {
    return FQuat({0, 0, 1}, FMath::DegreesToRadians(Yaw)) *
           FQuat({0, -1, 0}, FMath::DegreesToRadians(Pitch)) *
           FQuat({-1, 0, 0}, FMath::DegreesToRadians(Roll));
}

FQuat FQuat::MakeFromEuler(const FVector &Euler) {
    return FRotator(Euler.Y, Euler.Z, Euler.X).Quaternion();
}

FRotator FQuat::Rotator() const {
    const FVector Nose = RotateVector({1, 0, 0});
    const double Degree = FMath::DegreesToRadians(1);
    return {std::atan2(Nose.Z, std::hypot(Nose.X, Nose.Y)) / Degree,
            std::atan2(Nose.Y, Nose.X) / Degree,
            std::atan2(-RotateVector({0, 1, 0}).Z, RotateVector({0, 0, 1}).Z) / Degree};
}

FTransform FTransform::operator*(const FTransform &Parent) const {
    return {Parent.Rotation * Rotation, Parent.TransformPosition(Location), Parent.Scale * Scale};
}

FTransform FTransform::GetRelativeTransform(const FTransform &Parent) const {
    return {Parent.Rotation.Inverse() * Rotation,
            Parent.InverseTransformPositionNoScale(Location) / Parent.Scale, Scale / Parent.Scale};
}

FBox &FBox::operator+=(const FVector &Point) {
    for (int Axis = 0; Axis < 3; ++Axis) {
        Min[Axis] = IsValid ? std::fmin(Min[Axis], Point[Axis]) : Point[Axis];
        Max[Axis] = IsValid ? std::fmax(Max[Axis], Point[Axis]) : Point[Axis];
    }
    IsValid = 1;
    return *this;
}

FBox FBox::ExpandBy(double Margin) const {
    FBox Grown(ForceInit);
    return (Grown += Min - FVector(Margin)) += Max + FVector(Margin);
}

bool FBox::Intersect(const FBox &Other) const {
    return (Other.Max - Min).GetMin() >= 0 && (Max - Other.Min).GetMin() >= 0;
}
