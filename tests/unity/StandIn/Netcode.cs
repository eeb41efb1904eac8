using System;
using System.Collections.Generic;
using Unity.Collections;
using UnityEngine;

namespace Unity.Collections
{
    public enum Allocator { Temp }
}

// What the bridge and the released scripts use of Netcode for GameObjects, declared as there. No code is generated, so a
// remote call is an ordinary one. Tests play the library: setters that are internal in Netcode are public here.
namespace Unity.Netcode
{
    public enum RpcDelivery { Reliable, Unreliable }

    public enum NetworkDelivery { Unreliable }

    public interface INetworkPrefabInstanceHandler
    {
        NetworkObject Instantiate(ulong ownerClientId, Vector3 position, Quaternion rotation);

        void Destroy(NetworkObject networkObject);
    }

    [AttributeUsage(AttributeTargets.Method)]
    public class ClientRpcAttribute : Attribute
    {
        public RpcDelivery Delivery;
    }

    public abstract class NetworkBehaviour : MonoBehaviour
    {
        public bool IsServer { get; private set; }

        public bool IsSpawned { get; private set; }

        public ulong NetworkObjectId { get; private set; }

        public virtual void OnNetworkSpawn() { }

        public virtual void OnNetworkDespawn() { }
    }

    public sealed class NetworkObject : MonoBehaviour
    {
        public HashSet<ulong> Observers { get; } = new HashSet<ulong>();

        public NetworkManager NetworkManager { get; set; }

        public ulong NetworkObjectId { get; set; }

        public ulong OwnerClientId { get; set; }

        public bool IsSpawned { get; set; }

        public bool IsPlayerObject { get; set; }

        public bool IsOwnedByServer => OwnerClientId == NetworkManager.ServerClientId;

        public bool IsNetworkVisibleTo(ulong clientId) => Observers.Contains(clientId);
    }

    public class NetworkManager : MonoBehaviour
    {
        public const ulong ServerClientId = 0;

        public NetworkConfig NetworkConfig = new NetworkConfig();

        public event Action<ulong> OnClientDisconnectCallback;

        public static NetworkManager Singleton => null;

        public bool IsListening => CustomMessagingManager != null;

        public bool ShutdownInProgress => false;

        public bool IsServer { get; set; }

        public bool IsConnectedClient => IsListening && !IsServer;

        public Dictionary<ulong, object> ConnectedClients { get; } = new Dictionary<ulong, object>();

        public CustomMessagingManager CustomMessagingManager { get; set; }

        public NetworkPrefabHandler PrefabHandler { get; } = new NetworkPrefabHandler();

        public void DisconnectClient(ulong clientId)
        {
            ConnectedClients.Remove(clientId);
            OnClientDisconnectCallback?.Invoke(clientId);
        }
    }

    public class NetworkConfig
    {
        public NetworkPrefabs Prefabs = new NetworkPrefabs();
    }

    public class NetworkPrefabs
    {
        public List<NetworkPrefab> Prefabs { get; } = new List<NetworkPrefab>();
    }

    public class NetworkPrefab
    {
        public GameObject Prefab;
    }

    public class NetworkPrefabHandler
    {
        public Dictionary<GameObject, INetworkPrefabInstanceHandler> Handlers { get; } = new Dictionary<GameObject, INetworkPrefabInstanceHandler>();

        public bool AddHandler(GameObject networkPrefabAsset, INetworkPrefabInstanceHandler instanceHandler) => Handlers.TryAdd(networkPrefabAsset, instanceHandler);
    }

    public class CustomMessagingManager
    {
        private readonly Action<ulong, byte[]> send;
        private HandleNamedMessageDelegate handler;

        public CustomMessagingManager(Action<ulong, byte[]> send) => this.send = send;

        public delegate void HandleNamedMessageDelegate(ulong senderClientId, FastBufferReader messagePayload);

        public void RegisterNamedMessageHandler(string name, HandleNamedMessageDelegate callback) => handler = callback;

        public void UnregisterNamedMessageHandler(string name) => handler = null;

        /// <summary>The hash of the name comes first, and the reader that a handler gets has passed it.</summary>
        public void SendNamedMessage(string messageName, ulong clientId, FastBufferWriter messageStream, NetworkDelivery networkDelivery)
        {
            var bytes = new byte[sizeof(ulong) + messageStream.Bytes.Length];
            messageStream.Bytes.CopyTo(bytes, sizeof(ulong));
            send(clientId, bytes);
        }

        public void Deliver(ulong sender, byte[] bytes) => handler?.Invoke(sender, new FastBufferReader { Bytes = bytes });
    }

    public readonly struct FastBufferWriter : IDisposable
    {
        internal readonly byte[] Bytes;

        public FastBufferWriter(int size, Allocator allocator) => Bytes = new byte[size];

        public void WriteBytesSafe(byte[] value, int size, int offset) => Array.Copy(value, offset, Bytes, 0, size);

        public void Dispose() { }
    }

    public struct FastBufferReader
    {
        internal byte[] Bytes;

        public int Position => sizeof(ulong);

        public int Length => Bytes.Length;

        public void ReadBytesSafe(ref byte[] value, int size) => Array.Copy(Bytes, Position, value, 0, size);
    }
}
