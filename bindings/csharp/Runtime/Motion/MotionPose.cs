using Tickline.Native;
using static Tickline.Native.Api;

namespace Tickline
{
    public unsafe partial struct MotionPose
    {
        /// <summary>A pose at rest.</summary>
        public MotionPose(Vector3D position, QuaternionD rotation = default) : this()
        {
            Position = position;
            // Zeros mean no rotation to the pose functions, but a snapshot blends only unit quaternions truly.
            bool isOmitted = rotation.X == 0 && rotation.Y == 0 && rotation.Z == 0 && rotation.W == 0;
            Rotation = isOmitted ? QuaternionD.Identity : rotation;
        }

        /// <summary>The pose between two. For alpha and its rate a second, pass a sample's value and velocity.</summary>
        public static MotionPose Between(MotionPose from, MotionPose to, double alpha, double rate = 0)
        {
            Library.Require();
            MotionPose result;
            Library.Check(tl_pose_between(&from.Raw, &to.Raw, alpha, rate, &result.Raw));
            return result;
        }

        /// <summary>Where a rider ends up when its platform moves from one pose to another.</summary>
        public static MotionPose Carry(MotionPose before, MotionPose after, MotionPose world)
        {
            Library.Require();
            MotionPose result;
            Library.Check(tl_pose_carry(&before.Raw, &after.Raw, &world.Raw, &result.Raw));
            return result;
        }

        /// <summary>This pose turned by radians about its own axis, at a rate in radians a second: a hinge or a turntable.</summary>
        public MotionPose Turned(Vector3D axis, double angle, double rate = 0)
        {
            Library.Require();
            MotionPose result;
            fixed (tl_pose* self = &Raw) Library.Check(tl_pose_turn(self, &axis.X, angle, rate, &result.Raw));
            return result;
        }

        /// <summary>The world pose of something on this platform. Its velocity includes the platform's at that point.</summary>
        public MotionPose ToWorld(MotionPose local)
        {
            Library.Require();
            MotionPose result;
            fixed (tl_pose* self = &Raw) Library.Check(tl_pose_to_world(self, &local.Raw, &result.Raw));
            return result;
        }

        /// <summary>The inverse of <see cref="ToWorld"/>.</summary>
        public MotionPose ToLocal(MotionPose world)
        {
            Library.Require();
            MotionPose result;
            fixed (tl_pose* self = &Raw) Library.Check(tl_pose_to_local(self, &world.Raw, &result.Raw));
            return result;
        }

        /// <summary>The world position of a point on this platform.</summary>
        public Vector3D PointToWorld(Vector3D local)
        {
            Library.Require();
            Vector3D result = default;
            fixed (tl_pose* self = &Raw) Library.Check(tl_pose_point_to_world(self, &local.X, &result.X));
            return result;
        }

        /// <summary>The inverse of <see cref="PointToWorld"/>.</summary>
        public Vector3D PointToLocal(Vector3D world)
        {
            Library.Require();
            Vector3D result = default;
            fixed (tl_pose* self = &Raw) Library.Check(tl_pose_point_to_local(self, &world.X, &result.X));
            return result;
        }
    }
}
