#if UNITY_2021_3_OR_NEWER && TICKLINE_NETCODE
using System;
using Unity.Collections;
using Unity.Netcode;
using UnityEngine;

namespace Tickline
{
    /// <summary>Runs Tickline over Netcode for GameObjects, with a server or a host. Put it beside the <c>NetworkManager</c>.</summary>
    [AddComponentMenu("Tickline/Netcode Bridge")]
    public sealed class NetcodeBridge : TicklineBridge
    {
        private const string MessageName = "Tickline";

        /// <summary>Whether a client keeps a despawned prefab until playback reaches its end.</summary>
        [Tooltip("Whether a client keeps a despawned prefab until playback reaches its end. It takes the prefab's one handler, so leave it off if you pool.")]
        public bool DestroyAtPlayback;

        private NetworkManager manager;
        private CustomMessagingManager messaging;
        private byte[] received = Array.Empty<byte>();

        /// <inheritdoc/>
        public override BridgeRole Role =>
            manager == null || !manager.IsListening || manager.ShutdownInProgress ? BridgeRole.Offline :
            manager.IsServer ? BridgeRole.Server :
            manager.IsConnectedClient ? BridgeRole.Client : BridgeRole.Offline;

        /// <summary>Netcode makes a new messaging manager whenever it starts.</summary>
        public override void Poll()
        {
            if (manager == null && !TryGetComponent(out manager)) manager = NetworkManager.Singleton;
            CustomMessagingManager current = manager != null && manager.IsListening ? manager.CustomMessagingManager : null;
            if (current == messaging) return;
            Unsubscribe();
            messaging = current;
            if (messaging == null) return;
            Network.Restart();
            messaging.RegisterNamedMessageHandler(MessageName, OnDatagram);
            manager.OnClientDisconnectCallback += Network.RemoveClient;
            if (DestroyAtPlayback && !manager.IsServer) TakeOverDestruction();
        }

        /// <inheritdoc/>
        public override void SendToClient(ulong client, ArraySegment<byte> datagram)
        {
            if (Role == BridgeRole.Server && manager.ConnectedClients.ContainsKey(client)) Send(client, datagram);
        }

        /// <inheritdoc/>
        public override void SendToServer(ArraySegment<byte> datagram)
        {
            if (Role == BridgeRole.Client && messaging != null) Send(NetworkManager.ServerClientId, datagram);
        }

        /// <inheritdoc/>
        public override ITicklineIdentity FindIdentity(GameObject part)
        {
            NetworkObject found = part.GetComponentInParent<NetworkObject>(true);
            return found != null && found.IsSpawned && found.NetworkManager == manager ? new Identity(found) : null;
        }

        private void OnDisable() => Unsubscribe();

        private void Unsubscribe()
        {
            messaging?.UnregisterNamedMessageHandler(MessageName);
            if (messaging != null && manager != null) manager.OnClientDisconnectCallback -= Network.RemoveClient;
            messaging = null;
        }

        private void Send(ulong to, ArraySegment<byte> datagram)
        {
            using var writer = new FastBufferWriter(datagram.Count, Allocator.Temp);
            writer.WriteBytesSafe(datagram.Array, datagram.Count, datagram.Offset);
            messaging.SendNamedMessage(MessageName, to, writer, NetworkDelivery.Unreliable);
        }

        private void OnDatagram(ulong sender, FastBufferReader reader)
        {
            int length = reader.Length - reader.Position;
            if (length > Network.MaxDatagramSize) return;
            if (received.Length < length) received = new byte[Network.MaxDatagramSize];
            reader.ReadBytesSafe(ref received, length);
            if (manager.IsServer) Network.ReceiveFromClient(sender, received.Prefix(length));
            else Network.ReceiveFromServer(received.Prefix(length));
        }

        private void TakeOverDestruction()
        {
            foreach (NetworkPrefab entry in manager.NetworkConfig.Prefabs.Prefabs)
            {
                GameObject prefab = entry.Prefab;
                if (prefab != null && prefab.GetComponentInChildren<TicklineBehaviour>(true) != null) manager.PrefabHandler.AddHandler(prefab, new Handler(Network, prefab));
            }
        }

        private sealed class Handler : INetworkPrefabInstanceHandler
        {
            private readonly TicklineNetwork network;
            private readonly GameObject prefab;

            public Handler(TicklineNetwork network, GameObject prefab) => (this.network, this.prefab) = (network, prefab);

            public NetworkObject Instantiate(ulong ownerClientId, Vector3 position, Quaternion rotation) =>
                UnityEngine.Object.Instantiate(prefab, position, rotation).GetComponent<NetworkObject>();

            public void Destroy(NetworkObject networkObject)
            {
                foreach (NetworkBehaviour script in networkObject.GetComponentsInChildren<NetworkBehaviour>()) script.enabled = false;
                if (network != null) network.DestroyWhenHidden(networkObject.gameObject);
                else UnityEngine.Object.Destroy(networkObject.gameObject);
            }
        }

        private sealed class Identity : ITicklineIdentity
        {
            private readonly NetworkObject identity;

            public Identity(NetworkObject identity) => this.identity = identity;

            public GameObject Root => identity.gameObject;

            public bool IsSpawned => identity != null && identity.IsSpawned;

            public ulong Id => identity.NetworkObjectId;

            /// <summary>Netcode gives what nobody owns to the server, whose number a host's player shares.</summary>
            public ulong? Owner => identity.IsOwnedByServer && !identity.IsPlayerObject ? (ulong?)null : identity.OwnerClientId;

            public bool IsVisibleTo(ulong client) => identity.IsNetworkVisibleTo(client);
        }
    }
}
#endif
