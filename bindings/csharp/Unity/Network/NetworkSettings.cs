#if UNITY_2021_3_OR_NEWER
using System;
using UnityEngine;

namespace Tickline
{
    /// <summary>One precision of transforms, and how many may have it.</summary>
    [Serializable]
    public struct TransformSettings
    {
        /// <summary>The most at once.</summary>
        [Tooltip("The most at once.")]
        [Min(1)]
        public int Capacity;

        /// <summary>The step of positions and scales. Zero is exact.</summary>
        [Tooltip("The step of positions and scales. Zero is exact.")]
        [Min(0)]
        public double Position;

        /// <summary>The step of a quaternion's parts: 0.001 is within a quarter of a degree. Zero is exact.</summary>
        [Tooltip("The step of a quaternion's parts: 0.001 is within a quarter of a degree. Zero is exact.")]
        [Min(0)]
        public double Rotation;
    }

    /// <summary>What the state of every <see cref="TicklineAnimator"/> has room for.</summary>
    [Serializable]
    public struct AnimatorSettings
    {
        /// <summary>The most animators at once.</summary>
        [Tooltip("The most animators at once.")]
        [Min(1)]
        public int Capacity;

        /// <summary>The most layers of one.</summary>
        [Tooltip("The most layers of one.")]
        [Range(1, 16)]
        public int Layers;

        /// <summary>The most float parameters of one.</summary>
        [Tooltip("The most float parameters of one.")]
        [Range(0, 32)]
        public int Floats;

        /// <summary>The most integer and bool parameters of one.</summary>
        [Tooltip("The most integer and bool parameters of one.")]
        [Range(0, 32)]
        public int Integers;

        /// <summary>The step of float parameters. Zero is exact.</summary>
        [Tooltip("The step of float parameters. Zero is exact.")]
        [Min(0)]
        public double FloatPrecision;
    }

    /// <summary>A network to try a game on. It touches only Tickline's datagrams, and only on a client.</summary>
    [Serializable]
    public struct SimulatedLink
    {
        /// <summary>The round trip that it adds, in milliseconds.</summary>
        [Tooltip("The round trip that it adds, in milliseconds.")]
        [Range(0, 1000)]
        public float RoundTrip;

        /// <summary>The mean extra delay each way, in milliseconds.</summary>
        [Tooltip("The mean extra delay each way, in milliseconds.")]
        [Range(0, 100)]
        public float Jitter;

        /// <summary>The percent of datagrams lost each way.</summary>
        [Tooltip("The percent of datagrams lost each way.")]
        [Range(0, 50)]
        public float Loss;

        internal bool IsOn => RoundTrip > 0 || Jitter > 0 || Loss > 0;

        internal LinkConditions Conditions => new LinkConditions { Delay = RoundTrip / 2000.0, Jitter = Jitter / 1000.0, Loss = Loss / 100.0 };
    }
}
#endif
