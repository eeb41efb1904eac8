#include "physics.hpp"

#include <vector>

using namespace physx;

namespace {

constexpr float gravity = 9.81f, walking_speed = 2, floor_drag = 8, push_acceleration = 24;
const PxVec3 lift_half_size(2, 0.1f, 2);

PxVec3 of(const Vector &v) {
    return {v.x, v.y, v.z};
}

Vector plain(const PxVec3 &v) {
    return {v.x, v.y, v.z};
}

/// A process has one, whatever its number of scenes.
struct Engine {
    PxDefaultAllocator allocator;
    PxDefaultErrorCallback errors;
    PxFoundation *foundation = PxCreateFoundation(PX_PHYSICS_VERSION, allocator, errors);
    PxPhysics *physics = PxCreatePhysics(PX_PHYSICS_VERSION, *foundation, PxTolerancesScale());
    PxDefaultCpuDispatcher *dispatcher = PxDefaultCpuDispatcherCreate(0);
    PxMaterial *material = physics->createMaterial(0.5f, 0.5f, 0);

    ~Engine() {
        dispatcher->release();
        physics->release();
        foundation->release();
    }
};

Engine &engine() {
    static Engine one;
    return one;
}

} // namespace

Physics::Physics() {
    PxPhysics &physics = *engine().physics;
    PxMaterial &material = *engine().material;
    PxSceneDesc scene(physics.getTolerancesScale());
    scene.gravity = {0, -gravity, 0};
    scene.cpuDispatcher = engine().dispatcher;
    scene.filterShader = PxDefaultSimulationFilterShader;
    scene.flags |= PxSceneFlag::eENABLE_ENHANCED_DETERMINISM;
    scene_ = physics.createScene(scene);
    scene_->addActor(*PxCreatePlane(physics, PxPlane(0, 1, 0, 0), material));

    const PxTransform below_top(PxVec3(0, -lift_half_size.y, 0));
    lift_ = PxCreateKinematic(physics, PxTransform(lift_top(0)), PxBoxGeometry(lift_half_size),
                              material, 1, below_top);
    scene_->addActor(*lift_);

    PxCapsuleControllerDesc capsule;
    capsule.radius = 0.3f;
    capsule.height = 1.2f;
    capsule.contactOffset = 0.02f;
    capsule.stepOffset = 0.3f;
    capsule.climbingMode = PxCapsuleClimbingMode::eCONSTRAINED;
    capsule.material = &material;
    capsule.reportCallback = this;
    capsule.behaviorCallback = this;
    controllers_ = PxCreateControllerManager(*scene_);
    controller_ = controllers_->createController(capsule);

    // The controller jumps between players and back in time, so its body must not strike crates.
    PxShape *body = nullptr;
    controller_->getActor()->getShapes(&body, 1);
    body->setFlags(PxShapeFlags());
}

Physics::~Physics() {
    controllers_->release();
    const PxActorTypeFlags all = PxActorTypeFlag::eRIGID_STATIC | PxActorTypeFlag::eRIGID_DYNAMIC;
    std::vector<PxActor *> actors(scene_->getNbActors(all));
    scene_->getActors(all, actors.data(), static_cast<PxU32>(actors.size()));
    for (PxActor *actor : actors)
        actor->release();
    scene_->release();
}

void Physics::place_lift(double from, double to) {
    // A replay begins in the past. A target alone would have the lift rush back there.
    lift_->setGlobalPose(PxTransform(lift_top(from)));
    lift_->setKinematicTarget(PxTransform(lift_top(to)));
    lift_travel_ = lift_top(to) - lift_top(from);
}

void Physics::load_crate(uint64_t id, const Crate &crate, bool simulated) {
    const Rotation &turn = crate.rotation;
    const PxTransform pose(of(crate.position),
                           PxQuat(turn.x, turn.y, turn.z, turn.w).getNormalized());
    PxRigidDynamic *&body = crates_[id];
    if (!body) {
        const PxBoxGeometry box(0.5f, 0.5f, 0.5f);
        body = PxCreateDynamic(*engine().physics, pose, box, *engine().material, 20);
        scene_->addActor(*body);
    }
    body->setRigidBodyFlag(PxRigidBodyFlag::eKINEMATIC, !simulated);
    body->setGlobalPose(pose);
    if (simulated) {
        body->setLinearVelocity(of(crate.velocity));
        body->setAngularVelocity(of(crate.spin));
    }
}

void Physics::remove_crate(uint64_t id) {
    if (const auto found = crates_.extract(id))
        found.mapped()->release();
}

Crate Physics::save_crate(uint64_t id) const {
    const PxRigidDynamic &body = *crates_.at(id);
    const auto [turn, position] = body.getGlobalPose();
    return {plain(position),
            {turn.x, turn.y, turn.z, turn.w},
            plain(body.getLinearVelocity()),
            plain(body.getAngularVelocity())};
}

Player Physics::move(Player player, const Input &input, float seconds) {
    PxVec3 walk(input.walk_x, 0, input.walk_z);
    // An input is the client's word, so it is held to a unit length.
    walk = walk.isFinite() ? walk / PxMax(1.0f, walk.magnitude()) : PxVec3(0);
    PxVec3 velocity = of(player.velocity) + PxVec3(0, -gravity * seconds, 0);

    controller_->setFootPosition({player.foot.x, player.foot.y, player.foot.z});
    controller_->invalidateCache();
    floor_ = nullptr;
    controller_->move((velocity + walk * walking_speed) * seconds, 0, seconds, {});
    for (const auto &[crate, direction] : pushed_)
        crate->addForce(direction * push_acceleration, PxForceMode::eACCELERATION);
    pushed_.clear();

    if (floor_) {
        velocity = PxVec3(velocity.x, 0, velocity.z) * PxMax(0.0f, 1 - floor_drag * seconds);
        player.is_riding = floor_ == lift_;
    }
    // It has moved in the scene as that stood at the tick's start. Now the lift carries it.
    const PxVec3 foot = toVec3(controller_->getFootPosition());
    player.foot = plain(player.is_riding ? foot + lift_travel_ : foot);
    player.velocity = plain(velocity);
    return player;
}

void Physics::onShapeHit(const PxControllerShapeHit &hit) {
    auto *body = hit.actor->is<PxRigidDynamic>();
    if (hit.worldNormal.y > 0.7f)
        floor_ = hit.actor;
    else if (body && !body->getRigidBodyFlags().isSet(PxRigidBodyFlag::eKINEMATIC))
        pushed_[body] = PxVec3(-hit.worldNormal.x, 0, -hit.worldNormal.z);
}

void Physics::simulate(float seconds) {
    scene_->simulate(seconds);
    scene_->fetchResults(true);
}
