using System;

namespace Tickline
{
    /// <summary>How a field gets from one snapshot to the next.</summary>
    public enum BlendAs
    {
        /// <summary>Floats and vectors are linear, quaternions are rotations, and everything else steps, a <see cref="Timestamp"/> too.</summary>
        Auto,

        /// <summary>In a straight line. Integers of up to 32 bits are rounded to the nearest.</summary>
        Linear,

        /// <summary>A unit quaternion as x, y, z, w, which turns by the shortest path.</summary>
        Rotation,

        /// <summary>Angles in degrees, which turn the short way round.</summary>
        Degrees,

        /// <summary>Angles in radians.</summary>
        Radians,

        /// <summary>Integers of up to 32 bits that wrap, such as quantized angles.</summary>
        Wrapping,

        /// <summary>It keeps its value until the next snapshot's time.</summary>
        Step,

        /// <summary>A teleport counter or a parent's id: nothing in the struct is blended across a change in it.</summary>
        Key,

        /// <summary>A share of a loop, such as an animation's: 0.96 to 0.03 passes through 1.</summary>
        Phase,
    }

    /// <summary>
    /// Says how a field of a state is blended and compared. On a nested struct, it holds for every field inside that
    /// has none of its own. Distances are Euclidean, in the field's unit; between quaternions they are radians.
    /// </summary>
    [Preserve]
    [AttributeUsage(AttributeTargets.Field | AttributeTargets.Property)]
    public sealed class BlendAttribute : Attribute
    {
        /// <summary>The field that holds this one's velocity in units a second, which extrapolates it.</summary>
        [Preserve] public string Velocity;

        /// <summary>Whether to follow a Hermite curve. It needs a <see cref="Velocity"/>.</summary>
        [Preserve] public bool Hermite;

        /// <summary>Whether, having no velocity, it is extrapolated from the last two snapshots.</summary>
        [Preserve] public bool Extrapolate;

        /// <summary>Nothing in the struct is blended when this field moves further. Zero means never.</summary>
        [Preserve] public double SnapDistance;

        /// <summary>How far a prediction may be from the truth and still agree. Infinity leaves the field out.</summary>
        [Preserve] public double Tolerance;

        /// <summary>The step to which a server rounds it. A rotation arrives within four times it, in radians. Zero is exact.</summary>
        [Preserve] public double Precision;

        /// <summary>Chooses how the field is blended.</summary>
        [Preserve]
        public BlendAttribute(BlendAs kind = BlendAs.Auto)
        {
            Kind = kind;
        }

        /// <summary>How the field is blended.</summary>
        public BlendAs Kind { get; }
    }
}
