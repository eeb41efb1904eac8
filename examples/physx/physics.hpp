// One machine's PhysX scene: the ground, a lift, crates and a character controller.
#pragma once

#include <map>

#include <PxPhysicsAPI.h>

#include "states.hpp"

/// The top of the lift, for a value of its mover from 0 to 1.
inline physx::PxVec3 lift_top(double value) {
    return physx::PxVec3(0, 0.2f, 0) + physx::PxVec3(-8, 4, 0) * static_cast<float>(value);
}

class Physics : physx::PxUserControllerHitReport, physx::PxControllerBehaviorCallback {
public:
    Physics();
    ~Physics() override;
    Physics(const Physics &) = delete;
    Physics &operator=(const Physics &) = delete;

    /// Begins a tick, with the lift's values at its start and at its end.
    void place_lift(double from, double to);
    /// Adds a crate, or moves it there. One that is not `simulated` is only an obstacle.
    void load_crate(uint64_t id, const Crate &crate, bool simulated);
    void remove_crate(uint64_t id);
    bool has_crate(uint64_t id) const { return crates_.count(id) != 0; }
    Player move(Player player, const Input &input, float seconds);
    /// Ends the tick.
    void simulate(float seconds);
    Crate save_crate(uint64_t id) const;

private:
    void onShapeHit(const physx::PxControllerShapeHit &hit) override;
    void onControllerHit(const physx::PxControllersHit &) override {}
    void onObstacleHit(const physx::PxControllerObstacleHit &) override {}

    // The controller's own riding remembers the last floor, which a rollback cannot restore.
    using Behavior = physx::PxControllerBehaviorFlags;
    static constexpr auto own_riding = physx::PxControllerBehaviorFlag::eCCT_USER_DEFINED_RIDE;
    Behavior getBehaviorFlags(const physx::PxShape &, const physx::PxActor &) override {
        return own_riding;
    }
    Behavior getBehaviorFlags(const physx::PxController &) override { return own_riding; }
    Behavior getBehaviorFlags(const physx::PxObstacle &) override { return own_riding; }

    physx::PxScene *scene_;
    physx::PxControllerManager *controllers_;
    /// It serves every player in turn, since it keeps nothing from one move to the next.
    physx::PxController *controller_;
    physx::PxRigidDynamic *lift_;
    physx::PxVec3 lift_travel_{0};
    std::map<uint64_t, physx::PxRigidDynamic *> crates_;
    /// What the move under way has touched.
    const physx::PxRigidActor *floor_ = nullptr;
    std::map<physx::PxRigidDynamic *, physx::PxVec3> pushed_;
};
