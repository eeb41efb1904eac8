#if UNITY_2021_3_OR_NEWER
using UnityEngine;

namespace Tickline
{
    /// <summary>Rigid poses, which no scale touches.</summary>
    internal static class Poses
    {
        public static Pose GetPose(this Transform place) => new Pose(place.position, place.rotation);

        public static void SetPose(this Transform place, Pose pose) => place.SetPositionAndRotation(pose.position, pose.rotation);

        public static Pose GetLocalPose(this Transform place) => new Pose(place.localPosition, place.localRotation);

        /// <summary><c>SetLocalPositionAndRotation</c> is missing from the first releases of 2021.3.</summary>
        public static void SetLocalPose(this Transform place, Pose pose) => (place.localPosition, place.localRotation) = (pose.position, pose.rotation);

        public static Pose RelativeTo(this Pose pose, Pose parent)
        {
            Quaternion back = Quaternion.Inverse(parent.rotation);
            return new Pose(back * (pose.position - parent.position), (back * pose.rotation).normalized);
        }

        /// <summary>Unity's operators take near values as equal.</summary>
        public static bool IsExactly(this Pose a, Pose b) => a.position.Equals(b.position) && a.rotation.Equals(b.rotation);

        public static MotionPose ToMotion(this Pose pose) => new MotionPose(pose.position.ToDouble(), pose.rotation.ToDouble());

        public static Pose ToUnity(this MotionPose pose) => new Pose(pose.Position.ToUnity(), pose.Rotation.ToUnity());
    }
}
#endif
