#if UNITY_2021_3_OR_NEWER
using UnityEngine;

namespace Tickline
{
    /// <summary>How far a state has played, as a share of its length. One of the two fields is always zero.</summary>
    internal struct ClipTime
    {
        public const float Precision = 0.0005f;

        [Blend(BlendAs.Phase, Precision = Precision, Extrapolate = true)] public float Looping;

        /// <summary>As a phase, the end of a clip that does not loop would run on into its start.</summary>
        [Blend(Precision = Precision, Extrapolate = true, SnapDistance = 0.5)] public float Once;

        public float Normalized => Looping + Mathf.Clamp01(Once);

        public static ClipTime Of(AnimatorStateInfo state) =>
            state.loop ? new ClipTime { Looping = Mathf.Repeat(state.normalizedTime, 1) } : new ClipTime { Once = Mathf.Clamp01(state.normalizedTime) };

        public float DistanceTo(ClipTime other)
        {
            float around = Mathf.Repeat(Looping - other.Looping, 1);
            return Mathf.Min(around, 1 - around) + Mathf.Abs(Mathf.Clamp01(Once) - Mathf.Clamp01(other.Once));
        }
    }

    /// <summary>What travels of one layer of an animator.</summary>
    internal struct LayerState
    {
        /// <summary>The hashes of its state, and of the one that it is fading to, or zero.</summary>
        [Blend(BlendAs.Key)] public int State, Next;

        public ClipTime Time, NextTime;

        /// <summary>How far the fade has come, and how many times the state's length it lasts.</summary>
        [Blend(Precision = 0.002)] public float Progress, Duration;

        [Blend(Precision = 0.002)] public float Weight;
    }

    /// <summary>Where the parts of an animator's state lie. How many there are is known only at run time.</summary>
    internal sealed class AnimatorLayout
    {
        private readonly LayoutBuilder builder = new LayoutBuilder();

        public AnimatorLayout(AnimatorSettings settings)
        {
            Settings = settings;
            Speed = builder.Add<float>("Speed", rule: new BlendAttribute { Precision = 0.001 });
            Floats = builder.Add<float>("Floats", settings.Floats, new BlendAttribute { Precision = settings.FloatPrecision });
            Integers = builder.Add<int>("Integers", settings.Integers);
            Layers = builder.Add<LayerState>("Layers", settings.Layers);
        }

        public AnimatorSettings Settings { get; }

        public int Speed { get; }

        public int Floats { get; }

        public int Integers { get; }

        public int Layers { get; }

        public int Size => builder.Size;

        public CompiledLayout Compile() => builder.Compile();
    }
}
#endif
