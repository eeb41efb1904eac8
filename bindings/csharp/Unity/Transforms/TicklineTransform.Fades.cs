#if UNITY_2021_3_OR_NEWER
using System;
using UnityEngine;

namespace Tickline
{
    // A client's handle fades the step at a change of parent. The server's does not, and neither knows where a socket is.
    public sealed partial class TicklineTransform
    {
        private ParentFade fade;
        private (Transform Parent, uint Socket, ushort Teleports, Pose Pose, Vector3 Velocity) lastDrawn;
        [NonSerialized] private bool wasDrawn;

        /// <summary>Once in a frame, when every parent is in its place.</summary>
        internal void Fade()
        {
            if (!IsTold || Frame == null || (Space == Space.Self && Frame.parent != null))
            {
                StopFading();
                return;
            }
            float elapsed = (float)(Session.Frame.LocalTime - fade.Time);
            fade.Time = Session.Frame.LocalTime;
            Pose parent = attached != null ? attached.GetPose() : Pose.identity;
            if (shown.Teleports != lastDrawn.Teleports) StopFading();
            if (wasDrawn && (!ReferenceEquals(attached, lastDrawn.Parent) || shown.Socket != lastDrawn.Socket)) BeginFade(parent, elapsed);
            Pose pose = fade.Apply(relative);
            if (attached != null) pose = pose.GetTransformedBy(parent);
            Vector3 velocity = wasDrawn && elapsed > 0 ? (pose.position - lastDrawn.Pose.position) / elapsed : Vector3.zero;
            (lastDrawn, wasDrawn) = ((attached, shown.Socket, shown.Teleports, pose, velocity), true);
        }

        private void BeginFade(Pose parent, float elapsed)
        {
            bool isThrown = body != null && lastDrawn.Socket != 0;
            Vector3 velocity = isThrown ? shown.Velocity : lastDrawn.Velocity;
            Pose expected = new Pose(lastDrawn.Pose.position + velocity * elapsed, lastDrawn.Pose.rotation).RelativeTo(parent);
            bool isFadedByHandle = !IsServer && shown.Socket == lastDrawn.Socket;
            bool isPickedUp = shown.Socket != 0 && !(anchor is TicklineLift);
            bool isTeleport = Network.SnapDistance > 0 && Vector3.Distance(expected.position, relative.position) > Network.SnapDistance;
            if (isFadedByHandle || isPickedUp || isTeleport) fade.Cancel();
            else fade.Begin(expected, relative);
        }

        private void StopFading()
        {
            wasDrawn = false;
            fade.Cancel();
        }
    }
}
#endif
