using Mirror;
using Tickline;
using UnityEngine;

/// <summary>In place of a NetworkTransform, on an object that the server moves.</summary>
public sealed class MirrorSmoothTransform : NetworkBehaviour
{
    public override void OnStartServer() => TicklineClock.Main.Role = ClockRole.Authority;

    public override void OnStartClient()
    {
        if (isServer) return;
        TicklineClock.Main.Role = ClockRole.Client;
        TransformInterpolator.Main.Add(netId, transform);
    }

    public override void OnStopClient()
    {
        if (TransformInterpolator.Main != null) TransformInterpolator.Main.Remove(netId);
    }

    private void LateUpdate()
    {
        TicklineClock clock = TicklineClock.Main;
        if (isServer && clock.IsSnapshotDue) RpcMove(clock.Frame.ServerTime, transform.position, transform.rotation);
    }

    [ClientRpc(channel = Channels.Unreliable)]
    private void RpcMove(double time, Vector3 position, Quaternion rotation)
    {
        TransformInterpolator.Main.Push(netId, time, position, rotation);
    }
}
