#pragma once

enum ENetRole : int { ROLE_None, ROLE_SimulatedProxy, ROLE_AutonomousProxy, ROLE_Authority };

namespace EComponentMobility {
enum Type : int { Static, Stationary, Movable };
}

namespace ECollisionEnabled {
enum Type : int { NoCollision, QueryAndPhysics };
}

namespace EEndPlayReason {
enum Type : int { Destroyed };
}

enum ENetDormancy : int { DORM_Never, DORM_Awake, DORM_DormantAll, DORM_Initial };
enum ECollisionChannel : int { ECC_Pawn, ECC_Visibility, ECC_PhysicsBody };
enum EMovementMode : int { MOVE_None, MOVE_Walking, MOVE_Falling };
enum class ETeleportType : unsigned char { None, TeleportPhysics };
enum class EUpdateTransformFlags : int { None };
enum class ENetworkSmoothingMode : unsigned char { Disabled, Exponential };

struct FAttachmentTransformRules {
    static const FAttachmentTransformRules KeepWorldTransform;
};
inline const FAttachmentTransformRules FAttachmentTransformRules::KeepWorldTransform;
