#if UNITY_2021_3_OR_NEWER
using UnityEngine;

namespace Tickline
{
    /// <summary>Hides a remote object's step at a change of parent. Poses are relative to the new parent.</summary>
    internal struct ParentFade
    {
        /// <summary>In seconds, as long as a client handle's own fade.</summary>
        private const double Duration = 0.25;

        private Rider rider;
        private double end;
        private bool isFading;

        /// <summary>The local time of the frame being drawn.</summary>
        public double Time { get; set; }

        public void Begin(Pose from, Pose to)
        {
            (rider, end, isFading) = (default, Time + Duration, true);
            rider.Draw(Time, 0, null, from.ToMotion());
            Apply(to);
        }

        public void Cancel() => isFading = false;

        public Pose Apply(Pose pose) => isFading && Time < end ? rider.Draw(Time, 1, null, pose.ToMotion(), Duration).ToUnity() : pose;
    }
}
#endif
