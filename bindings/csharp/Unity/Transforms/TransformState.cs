#if UNITY_2021_3_OR_NEWER
using UnityEngine;

namespace Tickline
{
    /// <summary>What travels of a <see cref="TicklineTransform"/>. Fields that never change cost next to nothing.</summary>
    internal struct TransformState
    {
        public Vector3 Position;
        public Quaternion Rotation;
        public Vector3 Scale;

        /// <summary>Of a rigidbody, in the world.</summary>
        public Vector3 Velocity, AngularVelocity;

        /// <summary>The bone of its parent that holds it. The pose is sent as if the parent itself stood there.</summary>
        [Blend(BlendAs.Key)] public uint Socket;

        [Blend(BlendAs.Key)] public ushort Teleports;

        /// <summary>Not zero if it has a parent, which spares asking for most.</summary>
        public ushort HasParent;

        public Pose Pose
        {
            get => new Pose(Position, Rotation);
            set => (Position, Rotation) = (value.position, value.rotation);
        }

        public bool IsExactly(in TransformState other) =>
            Pose.IsExactly(other.Pose) && Scale.Equals(other.Scale) && Velocity.Equals(other.Velocity) &&
            AngularVelocity.Equals(other.AngularVelocity) && Socket == other.Socket && Teleports == other.Teleports;
    }
}
#endif
