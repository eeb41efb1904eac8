#if UNITY_2021_3_OR_NEWER && MIRROR_89_OR_NEWER
using System;
using System.Collections.Generic;
using Mirror;
using UnityEngine;

namespace Tickline
{
    /// <summary>One of Tickline's datagrams, as a message of Mirror's. It is public for Mirror's weaver.</summary>
    public struct MirrorDatagram : NetworkMessage
    {
        /// <summary>Its bytes.</summary>
        public ArraySegment<byte> Bytes;
    }

    /// <summary>Runs Tickline over Mirror. Put it beside the <c>NetworkManager</c>.</summary>
    [AddComponentMenu("Tickline/Mirror Bridge")]
    public sealed class MirrorBridge : TicklineBridge
    {
        /// <summary>Whether a client keeps a despawned prefab until playback reaches its end.</summary>
        [Tooltip("Whether a client keeps a despawned prefab until playback reaches its end. Your own spawn handlers are left alone.")]
        public bool DestroyAtPlayback = true;

        private readonly List<NetworkConnectionToClient> clients = new List<NetworkConnectionToClient>();
        private readonly NetworkWriter message = new NetworkWriter(), batch = new NetworkWriter();
        private readonly Batcher batcher = new Batcher(int.MaxValue);

        private NetworkConnection server;

        /// <inheritdoc/>
        public override BridgeRole Role =>
            NetworkServer.active ? BridgeRole.Server :
            NetworkClient.isConnected && NetworkClient.connection.isAuthenticated ? BridgeRole.Client : BridgeRole.Offline;

        /// <summary>Mirror forgets its handlers whenever it stops, so they are given again for each new connection.</summary>
        public override void Poll()
        {
            FollowClients();
            NetworkConnection current = Role == BridgeRole.Client ? NetworkClient.connection : null;
            if (current == server) return;
            server = current;
            if (server == null) return;
            Network.Restart();
            NetworkClient.ReplaceHandler<MirrorDatagram>(OnServerDatagram);
            if (DestroyAtPlayback) TakeOverDestruction();
        }

        /// <inheritdoc/>
        public override void SendToClient(ulong client, ArraySegment<byte> datagram)
        {
            if (NetworkServer.connections.ContainsKey((int)client)) Transport.active.ServerSend((int)client, Pack(datagram), Channels.Unreliable);
        }

        /// <inheritdoc/>
        public override void SendToServer(ArraySegment<byte> datagram)
        {
            if (NetworkClient.isConnected && NetworkClient.connection == server) Transport.active.ClientSend(Pack(datagram), Channels.Unreliable);
        }

        /// <inheritdoc/>
        public override ITicklineIdentity FindIdentity(GameObject part)
        {
            NetworkIdentity identity = part.GetComponentInParent<NetworkIdentity>(true);
            return identity != null && identity.netId != 0 ? new Identity(identity) : null;
        }

        /// <summary>Connection ids may be negative.</summary>
        private static ulong IdOf(NetworkConnectionToClient connection) => (uint)connection.connectionId;

        /// <summary>A batch of its own goes to the transport at once. Mirror's would wait for its own send rate, which adds jitter.</summary>
        private ArraySegment<byte> Pack(ArraySegment<byte> datagram)
        {
            (message.Position, batch.Position) = (0, 0);
            NetworkMessages.Pack(new MirrorDatagram { Bytes = datagram }, message);
            batcher.AddMessage(message.ToArraySegment(), NetworkTime.localTime);
            batcher.GetBatch(batch);
            return batch.ToArraySegment();
        }

        private void FollowClients()
        {
            for (int i = clients.Count - 1; i >= 0; i--)
            {
                if (NetworkServer.connections.TryGetValue(clients[i].connectionId, out NetworkConnectionToClient known) && known == clients[i]) continue;
                Network.RemoveClient(IdOf(clients[i]));
                clients.RemoveAt(i);
            }
            if (clients.Count == NetworkServer.connections.Count) return;
            clients.Clear();
            clients.AddRange(NetworkServer.connections.Values);
            NetworkServer.ReplaceHandler<MirrorDatagram>(OnClientDatagram);
        }

        private void OnClientDatagram(NetworkConnectionToClient sender, MirrorDatagram datagram)
        {
            if (this != null) Network.ReceiveFromClient(IdOf(sender), datagram.Bytes);
        }

        private void OnServerDatagram(MirrorDatagram datagram)
        {
            if (this != null) Network.ReceiveFromServer(datagram.Bytes);
        }

        private void TakeOverDestruction()
        {
            foreach (KeyValuePair<uint, GameObject> entry in new List<KeyValuePair<uint, GameObject>>(NetworkClient.prefabs))
            {
                GameObject prefab = entry.Value;
                if (prefab == null || prefab.GetComponentInChildren<TicklineBehaviour>(true) == null) continue;
                // Mirror refuses handlers for a prefab that it knows, but prefers them once it has both.
                NetworkClient.prefabs.Remove(entry.Key);
                NetworkClient.RegisterSpawnHandler(entry.Key, spawn => Instantiate(prefab, spawn.position, spawn.rotation), Retire);
                NetworkClient.prefabs[entry.Key] = prefab;
            }
        }

        private void Retire(GameObject root)
        {
            foreach (NetworkBehaviour script in root.GetComponentsInChildren<NetworkBehaviour>()) script.enabled = false;
            if (this != null) Network.DestroyWhenHidden(root);
            else Destroy(root);
        }

        private sealed class Identity : ITicklineIdentity
        {
            private readonly NetworkIdentity identity;

            public Identity(NetworkIdentity identity) => this.identity = identity;

            public GameObject Root => identity.gameObject;

            public bool IsSpawned => identity != null && identity.netId != 0;

            public ulong Id => identity.netId;

            public ulong? Owner => identity.connectionToClient != null ? IdOf(identity.connectionToClient) : (ulong?)null;

            public bool IsVisibleTo(ulong client) => identity.observers.ContainsKey((int)client);
        }
    }
}
#endif
