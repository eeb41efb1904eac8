using Tickline;
using Unity.Netcode;
using UnityEngine;

/// <summary>In place of a NetworkTransform, on an object that the server moves.</summary>
public sealed class NetcodeSmoothTransform : NetworkBehaviour
{
    public override void OnNetworkSpawn()
    {
        TicklineClock.Main.Role = IsServer ? ClockRole.Authority : ClockRole.Client;
        if (!IsServer) TransformInterpolator.Main.Add(NetworkObjectId, transform);
    }

    public override void OnNetworkDespawn()
    {
        if (TransformInterpolator.Main != null) TransformInterpolator.Main.Remove(NetworkObjectId);
    }

    private void LateUpdate()
    {
        TicklineClock clock = TicklineClock.Main;
        if (!IsSpawned || !IsServer || !clock.IsSnapshotDue) return;
        MoveClientRpc(clock.Frame.ServerTime, transform.position, transform.rotation);
    }

    [ClientRpc(Delivery = RpcDelivery.Unreliable)]
    private void MoveClientRpc(double time, Vector3 position, Quaternion rotation)
    {
        TransformInterpolator.Main.Push(NetworkObjectId, time, position, rotation);
    }
}
