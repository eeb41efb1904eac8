using System;
using UnityEngine;

namespace Tickline.Samples
{
    /// <summary>Laps an ellipse on the server. Its <see cref="TicklineTransform"/> does the rest.</summary>
    public sealed class Runner : MonoBehaviour
    {
        public int Lane;

        private TicklineTransform synced;

        public Pose PoseAt(double time)
        {
            double wide = 8 - 1.5 * Lane, deep = 3.5 - 0.5 * Lane, turn = Lane % 2 == 0 ? 1 : -1;
            double angle = Lane * 1.7 + turn * time * 6 / wide, sin = Math.Sin(angle), cos = Math.Cos(angle);
            var heading = new Vector3((float)(-turn * wide * sin), 0, (float)(turn * deep * cos));
            return new Pose(new Vector3((float)(wide * cos), 1, (float)(deep * sin)), Quaternion.LookRotation(heading));
        }

        private void Start() => synced = GetComponent<TicklineTransform>();

        private void Update()
        {
            if (!synced.HasAuthority) return;
            Pose pose = PoseAt(synced.Network.Frame.ServerTime);
            transform.SetPositionAndRotation(pose.position, pose.rotation);
        }
    }
}
