#if UNITY_2021_3_OR_NEWER
using System;
using UnityEngine;

namespace Tickline
{
    /// <summary>The common parts of a <see cref="DelayPolicy"/>, in a form that the inspector can show.</summary>
    [Serializable]
    public struct BufferSettings : IEquatable<BufferSettings>
    {
        /// <summary>How the buffer's length is chosen.</summary>
        [Tooltip("How the buffer's length is chosen.")]
        public DelayPolicyKind Kind;

        /// <summary>Automatic: higher buys fewer stutters with more delay. Zero means the default, 1.</summary>
        [Tooltip("Automatic: higher buys fewer stutters with more delay. From 0.01 to 100; zero means the default, 1.")]
        public double Smoothness;

        /// <summary>Percentile: the percent of packets that may be late.</summary>
        [Tooltip("Percentile: the percent of packets that may be late. From 0 to 50.")]
        public double MaxLatePercent;

        /// <summary>Seconds added to what the policy chooses; the whole of a fixed buffer.</summary>
        [Tooltip("Seconds added to what the policy chooses; the whole of a fixed buffer.")]
        public double AddedDelay;

        /// <summary>The shortest buffer, in seconds.</summary>
        [Tooltip("The shortest buffer, in seconds.")]
        public double MinDelay;

        /// <summary>The longest buffer, in seconds. Zero means no bound.</summary>
        [Tooltip("The longest buffer, in seconds. Zero means no bound.")]
        public double MaxDelay;

        /// <summary>The library's defaults, repeated so that the editor can show them without loading it.</summary>
        public static BufferSettings Default =>
            new BufferSettings { Kind = DelayPolicyKind.Automatic, Smoothness = 1, MaxLatePercent = 1 };

        private (DelayPolicyKind, double, double, double, double, double) Values =>
            (Kind, Smoothness, MaxLatePercent, AddedDelay, MinDelay, MaxDelay);

        /// <summary>The policy that they describe.</summary>
        public DelayPolicy ToPolicy() => new DelayPolicy
        {
            Kind = Kind,
            Smoothness = Smoothness == 0 ? Default.Smoothness : Smoothness,
            MaxLatePercent = MaxLatePercent,
            AddedDelay = AddedDelay,
            MinDelay = MinDelay,
            MaxDelay = MaxDelay,
        };

        /// <summary>Whether every setting is the same.</summary>
        public static bool operator ==(BufferSettings left, BufferSettings right) => left.Equals(right);

        /// <summary>Whether a setting differs.</summary>
        public static bool operator !=(BufferSettings left, BufferSettings right) => !left.Equals(right);

        /// <inheritdoc/>
        public bool Equals(BufferSettings other) => Values.Equals(other.Values);

        /// <inheritdoc/>
        public override bool Equals(object obj) => obj is BufferSettings other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => Values.GetHashCode();
    }
}
#endif
