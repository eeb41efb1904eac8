#pragma once

#include "Components/PrimitiveComponent.h"

class UPhysicsAsset;

enum class EVisibilityBasedAnimTickOption : uint8 { AlwaysTickPoseAndRefreshBones, AlwaysTickPose };

class USkeletalMeshComponent : public UPrimitiveComponent {
    STANDIN_CLASS(USkeletalMeshComponent, UPrimitiveComponent)

    USkeletalMeshComponent() {
        PrimaryComponentTick.bCanEverTick = true;
        Mobility = EComponentMobility::Movable;
    }

    UPhysicsAsset *GetPhysicsAsset() const { return StandInAsset; }
    int32 GetBoneIndex(FName BoneName) const { return StandInBoneNames.IndexOfByKey(BoneName); }
    FTransform GetBoneTransform(int32 BoneIndex) const {
        return StandInBones[BoneIndex] * GetComponentTransform();
    }
    /// A dedicated server renders nothing, so by default its bones never move.
    void TickComponent(float, ELevelTick, FActorComponentTickFunction *) override {
        const auto Always = EVisibilityBasedAnimTickOption::AlwaysTickPoseAndRefreshBones;
        if (StandInAnimate &&
            (GetNetMode() != NM_DedicatedServer || VisibilityBasedAnimTickOption == Always))
            StandInAnimate();
    }

    EVisibilityBasedAnimTickOption VisibilityBasedAnimTickOption =
        EVisibilityBasedAnimTickOption::AlwaysTickPose;

    UPhysicsAsset *StandInAsset = nullptr;
    TArray<FName> StandInBoneNames;
    /// Relative to the component.
    TArray<FTransform> StandInBones;
    /// The animation Blueprint.
    std::function<void()> StandInAnimate;
};
