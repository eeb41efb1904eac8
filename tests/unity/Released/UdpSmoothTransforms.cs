using System.Net.Sockets;
using Tickline;
using UnityEngine;

/// <summary>Sends the bodies if the clock beside it is an authority, and follows them if it is a client.</summary>
[RequireComponent(typeof(TransformInterpolator))]
public sealed class UdpSmoothTransforms : MonoBehaviour
{
    private readonly byte[] packet = new byte[1200];

    private Socket socket;
    private Transform[] bodies;
    private TransformInterpolator interpolator;

    /// <summary>Takes a connected UDP socket, and up to 37 bodies in the same order on both machines.</summary>
    public void Begin(Socket connected, Transform[] shared)
    {
        (socket, bodies) = (connected, shared);
        socket.Blocking = false;
        interpolator = GetComponent<TransformInterpolator>();
        if (interpolator.Clock.Role == ClockRole.Authority) return;
        for (int i = 0; i < bodies.Length; i++) interpolator.Add((ulong)i, bodies[i]);
        interpolator.Clock.Receiving += Receive;
    }

    private void LateUpdate()
    {
        if (socket == null || !interpolator.Clock.IsSnapshotDue) return;
        int length = 0;
        Packets.Write(packet, ref length, interpolator.Clock.Frame.ServerTime);
        foreach (Transform body in bodies) Packets.Write(packet, ref length, new TransformPose(body.position, body.rotation));
        socket.Send(packet, 0, length, SocketFlags.None, out _);
    }

    private void Receive()
    {
        while (socket.Poll(0, SelectMode.SelectRead))
        {
            int length = socket.Receive(packet, 0, packet.Length, SocketFlags.None, out _), offset = 0;
            if (!Packets.TryRead(packet.Prefix(length), ref offset, out double time)) continue;
            for (ulong id = 0; Packets.TryRead(packet.Prefix(length), ref offset, out TransformPose pose); id++)
            {
                interpolator.Push(id, time, pose);
            }
        }
    }

    private void OnDestroy()
    {
        if (interpolator != null) interpolator.Clock.Receiving -= Receive;
    }
}
