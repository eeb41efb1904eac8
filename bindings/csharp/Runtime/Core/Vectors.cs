#if NETSTANDARD2_1_OR_GREATER || NETCOREAPP || UNITY_2021_2_OR_NEWER
#define HAS_NUMERICS
#endif
using System;

namespace Tickline
{
    /// <summary>A position or a direction in doubles.</summary>
    [Serializable]
    public struct Vector3D
    {
        /// <summary>A coordinate.</summary>
        public double X, Y, Z;

        /// <summary>From its coordinates.</summary>
        public Vector3D(double x, double y, double z)
        {
            X = x;
            Y = y;
            Z = z;
        }

#if HAS_NUMERICS
        /// <summary>Widens a vector.</summary>
        public static implicit operator Vector3D(System.Numerics.Vector3 v) => new Vector3D(v.X, v.Y, v.Z);

        /// <summary>Rounds to floats.</summary>
        public static explicit operator System.Numerics.Vector3(Vector3D v) =>
            new System.Numerics.Vector3((float)v.X, (float)v.Y, (float)v.Z);
#endif

        /// <inheritdoc/>
        public override string ToString() => FormattableString.Invariant($"({X}, {Y}, {Z})");
    }

    /// <summary>A rotation in doubles. In poses and hitboxes, all zeros mean no rotation.</summary>
    [Serializable]
    public struct QuaternionD
    {
        /// <summary>A component.</summary>
        public double X, Y, Z, W;

        /// <summary>From its components.</summary>
        public QuaternionD(double x, double y, double z, double w)
        {
            X = x;
            Y = y;
            Z = z;
            W = w;
        }

        /// <summary>No rotation.</summary>
        public static QuaternionD Identity => new QuaternionD(0, 0, 0, 1);

#if HAS_NUMERICS
        /// <summary>Widens a quaternion.</summary>
        public static implicit operator QuaternionD(System.Numerics.Quaternion q) => new QuaternionD(q.X, q.Y, q.Z, q.W);

        /// <summary>Rounds to floats.</summary>
        public static explicit operator System.Numerics.Quaternion(QuaternionD q) =>
            new System.Numerics.Quaternion((float)q.X, (float)q.Y, (float)q.Z, (float)q.W);
#endif

        /// <inheritdoc/>
        public override string ToString() => FormattableString.Invariant($"({X}, {Y}, {Z}, {W})");
    }
}
