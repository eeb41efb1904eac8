using System;
using Numerics = System.Numerics;

namespace UnityEngine
{
    public struct Vector2
    {
        public float x, y;

        public Vector2(float x, float y) => (this.x, this.y) = (x, y);
    }

    public struct Vector3
    {
        public float x, y, z;

        public Vector3(float x, float y, float z) => (this.x, this.y, this.z) = (x, y, z);

        public static Vector3 zero => default;

        public static Vector3 one => new Vector3(1, 1, 1);

        public static Vector3 up => new Vector3(0, 1, 0);

        public static Vector3 down => new Vector3(0, -1, 0);

        public static Vector3 right => new Vector3(1, 0, 0);

        public static Vector3 forward => new Vector3(0, 0, 1);

        public float magnitude => MathF.Sqrt(sqrMagnitude);

        public float sqrMagnitude => Dot(this, this);

        public Vector3 normalized => magnitude > 1e-5f ? this * (1 / magnitude) : zero;

        public static Vector3 operator +(Vector3 a, Vector3 b) => new Vector3(a.x + b.x, a.y + b.y, a.z + b.z);

        public static Vector3 operator -(Vector3 a, Vector3 b) => new Vector3(a.x - b.x, a.y - b.y, a.z - b.z);

        public static Vector3 operator *(Vector3 a, float d) => new Vector3(a.x * d, a.y * d, a.z * d);

        public static Vector3 operator /(Vector3 a, float d) => new Vector3(a.x / d, a.y / d, a.z / d);

        public static Vector3 operator -(Vector3 a) => a * -1;

        public static float Dot(Vector3 lhs, Vector3 rhs) => lhs.x * rhs.x + lhs.y * rhs.y + lhs.z * rhs.z;

        public static Vector3 Cross(Vector3 lhs, Vector3 rhs) =>
            new Vector3(lhs.y * rhs.z - lhs.z * rhs.y, lhs.z * rhs.x - lhs.x * rhs.z, lhs.x * rhs.y - lhs.y * rhs.x);

        public static Vector3 Scale(Vector3 a, Vector3 b) => new Vector3(a.x * b.x, a.y * b.y, a.z * b.z);

        public static float Distance(Vector3 a, Vector3 b) => (a - b).magnitude;

        public static Vector3 Lerp(Vector3 a, Vector3 b, float t) => a + (b - a) * Mathf.Clamp01(t);

        public static Vector3 ClampMagnitude(Vector3 vector, float maxLength) => vector.magnitude > maxLength ? vector.normalized * maxLength : vector;

        /// <summary>Exact, as in Unity, whose operator is not.</summary>
        public bool Equals(Vector3 other) => x == other.x && y == other.y && z == other.z;

        public override string ToString() => FormattableString.Invariant($"({x:F3}, {y:F3}, {z:F3})");
    }

    public struct Quaternion
    {
        public float x, y, z, w;

        public Quaternion(float x, float y, float z, float w) => (this.x, this.y, this.z, this.w) = (x, y, z, w);

        public static Quaternion identity => new Quaternion(0, 0, 0, 1);

        public Quaternion normalized
        {
            get
            {
                float length = MathF.Sqrt(Dot(this, this));
                return length < 1e-10f ? identity : new Quaternion(x / length, y / length, z / length, w / length);
            }
        }

        private Vector3 Axis => new Vector3(x, y, z);

        public static Quaternion operator *(Quaternion lhs, Quaternion rhs)
        {
            Vector3 axis = rhs.Axis * lhs.w + lhs.Axis * rhs.w + Vector3.Cross(lhs.Axis, rhs.Axis);
            return new Quaternion(axis.x, axis.y, axis.z, lhs.w * rhs.w - Vector3.Dot(lhs.Axis, rhs.Axis));
        }

        public static Vector3 operator *(Quaternion rotation, Vector3 point)
        {
            Vector3 twice = Vector3.Cross(rotation.Axis, point) * 2;
            return point + twice * rotation.w + Vector3.Cross(rotation.Axis, twice);
        }

        public static Quaternion Inverse(Quaternion rotation) => new Quaternion(-rotation.x, -rotation.y, -rotation.z, rotation.w);

        public static float Dot(Quaternion a, Quaternion b) => Vector3.Dot(a.Axis, b.Axis) + a.w * b.w;

        public static float Angle(Quaternion a, Quaternion b)
        {
            Quaternion turn = Inverse(a) * b;
            return 2 * MathF.Atan2(turn.Axis.magnitude, Math.Abs(turn.w)) * Mathf.Rad2Deg;
        }

        public static Quaternion AngleAxis(float angle, Vector3 axis)
        {
            Vector3 part = axis.normalized * MathF.Sin(angle / Mathf.Rad2Deg / 2);
            return new Quaternion(part.x, part.y, part.z, MathF.Cos(angle / Mathf.Rad2Deg / 2));
        }

        public static Quaternion Euler(float x, float y, float z) => AngleAxis(y, Vector3.up) * AngleAxis(x, Vector3.right) * AngleAxis(z, Vector3.forward);

        public static Quaternion Euler(Vector3 euler) => Euler(euler.x, euler.y, euler.z);

        public static Quaternion Slerp(Quaternion a, Quaternion b, float t) =>
            From(Numerics.Quaternion.Slerp(new Numerics.Quaternion(a.x, a.y, a.z, a.w), new Numerics.Quaternion(b.x, b.y, b.z, b.w), Mathf.Clamp01(t)));

        public static Quaternion LookRotation(Vector3 forward)
        {
            if (forward.magnitude == 0) throw new ArgumentException("Unity would complain of a zero vector.");
            float yaw = MathF.Atan2(forward.x, forward.z), pitch = -MathF.Asin(forward.normalized.y);
            return From(Numerics.Quaternion.CreateFromYawPitchRoll(yaw, pitch, 0));
        }

        public bool Equals(Quaternion other) => Axis.Equals(other.Axis) && w == other.w;

        private static Quaternion From(Numerics.Quaternion q) => new Quaternion(q.X, q.Y, q.Z, q.W);
    }

    public struct Pose
    {
        public Vector3 position;
        public Quaternion rotation;

        public Pose(Vector3 position, Quaternion rotation) => (this.position, this.rotation) = (position, rotation);

        public static Pose identity => new Pose(Vector3.zero, Quaternion.identity);

        public Pose GetTransformedBy(Pose lhs) => new Pose(lhs.position + lhs.rotation * position, lhs.rotation * rotation);
    }

    /// <summary>Only gizmos use it, so it keeps its parts.</summary>
    public struct Matrix4x4
    {
        private Pose pose;
        private Vector3 scale;

        public static Matrix4x4 identity => TRS(Vector3.zero, Quaternion.identity, Vector3.one);

        public static Matrix4x4 TRS(Vector3 pos, Quaternion q, Vector3 s) => new Matrix4x4 { pose = new Pose(pos, q), scale = s };

        public Vector3 MultiplyPoint(Vector3 point) => pose.position + pose.rotation * Vector3.Scale(scale, point);
    }

    public struct Mathf
    {
        public const float Rad2Deg = 57.29578f;

        public static float Abs(float f) => Math.Abs(f);

        public static float Min(float a, float b) => Math.Min(a, b);

        public static float Max(float a, float b) => Math.Max(a, b);

        public static float Sin(float f) => (float)Math.Sin(f);

        public static float Cos(float f) => (float)Math.Cos(f);

        public static float Clamp(float value, float min, float max) => Math.Min(Math.Max(value, min), max);

        public static float Clamp01(float value) => Clamp(value, 0, 1);

        public static float Repeat(float t, float length) => Clamp(t - MathF.Floor(t / length) * length, 0, length);
    }

    public struct Ray
    {
        public Ray(Vector3 origin, Vector3 direction) => (this.origin, this.direction) = (origin, direction.normalized);

        public Vector3 origin { get; }

        public Vector3 direction { get; }

        public Vector3 GetPoint(float distance) => origin + direction * distance;
    }

    public struct Rect
    {
        public Rect(float x, float y, float width, float height) => (this.x, this.y, this.width, this.height) = (x, y, width, height);

        public float x { get; }

        public float y { get; }

        public float width { get; }

        public float height { get; }

        public bool Contains(Vector2 point) => point.x >= x && point.x < x + width && point.y >= y && point.y < y + height;
    }
}
