#if UNITY_2021_3_OR_NEWER
using System;
using UnityEngine;

namespace Tickline
{
    /// <summary>A place at which a <see cref="TicklineLift"/> stops, relative to where it was put and along its own axes.</summary>
    [Serializable]
    public struct LiftStop
    {
        /// <summary>How far it has slid.</summary>
        [Tooltip("How far it has slid, along its own axes.")]
        public Vector3 Offset;

        /// <summary>How far it has turned, as Euler angles. Stops that follow each other differ by less than 180 degrees.</summary>
        [Tooltip("How far it has turned, in degrees. Stops that follow each other differ by less than 180.")]
        public Vector3 Angles;

        internal Pose Pose => new Pose(Offset, Quaternion.Euler(Angles));
    }

    /// <summary>What travels of a lift. A late joiner finds the object under way, so its home travels too.</summary>
    internal struct LiftState
    {
        public Mover Motion;
        [Blend(BlendAs.Step)] public Vector3 HomePosition;
        [Blend(BlendAs.Step)] public Quaternion HomeRotation;
    }

    /// <summary>The way through the stops, measured in seconds of travel so that slides and turns add up.</summary>
    internal sealed class LiftTrack
    {
        private readonly MotionPose[] poses;

        public LiftTrack(LiftStop[] stops, float speed, float turnSpeed)
        {
            poses = Array.ConvertAll(stops, stop => stop.Pose.ToMotion());
            Values = new double[stops.Length];
            for (int i = 1; i < stops.Length; i++)
            {
                Pose from = stops[i - 1].Pose, to = stops[i].Pose;
                double seconds = Math.Max(Vector3.Distance(from.position, to.position) / speed, Quaternion.Angle(from.rotation, to.rotation) / turnSpeed);
                if (!(seconds > 0) || double.IsInfinity(seconds)) throw new ArgumentException($"stops {i - 1} and {i} must differ, and its speeds be above zero.");
                // Rounded, so that machines whose floats differ in the last bit name the same stops.
                Values[i] = Values[i - 1] + Math.Max(0.001, Math.Round(seconds, 3));
            }
        }

        public double[] Values { get; }

        public Pose At(double value)
        {
            (int stop, double fraction) = Locate(value);
            return (Values.Length == 1 ? poses[0] : MotionPose.Between(poses[stop], poses[stop + 1], fraction)).ToUnity();
        }

        /// <summary>A value counted in stops, which a change of speed leaves alone: 1.5 is halfway from stop 1 to stop 2.</summary>
        public double ToStops(double value)
        {
            (int stop, double fraction) = Locate(value);
            return stop + fraction;
        }

        public double FromStops(double stops)
        {
            int stop = (int)stops;
            return stop >= Values.Length - 1 ? Values[Values.Length - 1] : Values[stop] + (stops - stop) * (Values[stop + 1] - Values[stop]);
        }

        private (int Stop, double Fraction) Locate(double value)
        {
            if (Values.Length == 1) return (0, 0);
            int stop = 0;
            while (stop < Values.Length - 2 && Values[stop + 1] < value) stop++;
            return (stop, (value - Values[stop]) / (Values[stop + 1] - Values[stop]));
        }
    }
}
#endif
