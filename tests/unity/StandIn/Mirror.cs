using System;
using System.Collections.Generic;
using UnityEngine;

// What the bridge and the released scripts use of Mirror, declared as there. No weaver runs, so a remote call is an
// ordinary one, and a message is its one field. Tests play the library: setters that are internal in Mirror are public here.
namespace Mirror
{
    public delegate GameObject SpawnHandlerDelegate(SpawnMessage msg);

    public delegate void UnSpawnDelegate(GameObject spawned);

    public interface NetworkMessage { }

    public struct SpawnMessage
    {
        public Vector3 position;
        public Quaternion rotation;
    }

    public static class Channels
    {
        public const int Unreliable = 1;
    }

    [AttributeUsage(AttributeTargets.Method)]
    public class ClientRpcAttribute : Attribute
    {
        public int channel;
    }

    public abstract class NetworkBehaviour : MonoBehaviour
    {
        public bool isServer { get; private set; }

        public uint netId { get; private set; }

        public virtual void OnStartServer() { }

        public virtual void OnStartClient() { }

        public virtual void OnStopClient() { }
    }

    public class NetworkTransformReliable : NetworkBehaviour { }

    public sealed class NetworkIdentity : MonoBehaviour
    {
        public readonly Dictionary<int, NetworkConnectionToClient> observers = new Dictionary<int, NetworkConnectionToClient>();

        public uint netId { get; set; }

        public NetworkConnectionToClient connectionToClient { get; set; }
    }

    public class NetworkConnection
    {
        public bool isAuthenticated;
    }

    public class NetworkConnectionToClient : NetworkConnection
    {
        public int connectionId;
    }

    public abstract class Transport : MonoBehaviour
    {
        public static Transport active;

        public abstract void ClientSend(ArraySegment<byte> segment, int channelId);

        public abstract void ServerSend(int connectionId, ArraySegment<byte> segment, int channelId);
    }

    public static class NetworkTime
    {
        public static double localTime => Time.unscaledTimeAsDouble;
    }

    public static class NetworkServer
    {
        public static Dictionary<int, NetworkConnectionToClient> connections = new Dictionary<int, NetworkConnectionToClient>();
        public static Delegate handler;

        public static bool active { get; set; }

        public static void ReplaceHandler<T>(Action<NetworkConnectionToClient, T> handler) where T : struct, NetworkMessage => NetworkServer.handler = handler;
    }

    public static class NetworkClient
    {
        public static readonly Dictionary<uint, GameObject> prefabs = new Dictionary<uint, GameObject>();
        public static (SpawnHandlerDelegate Spawn, UnSpawnDelegate Unspawn) spawnHandlers;
        public static Delegate handler;

        public static NetworkConnection connection { get; set; }

        public static bool isConnected => connection != null;

        public static void ReplaceHandler<T>(Action<T> handler) where T : struct, NetworkMessage => NetworkClient.handler = handler;

        public static void RegisterSpawnHandler(uint assetId, SpawnHandlerDelegate spawnHandler, UnSpawnDelegate unspawnHandler) =>
            spawnHandlers = prefabs.ContainsKey(assetId) ? throw new ArgumentException("Mirror would refuse a known prefab.") : (spawnHandler, unspawnHandler);
    }

    public static class NetworkMessages
    {
        public static void Pack<T>(T message, NetworkWriter writer) where T : struct, NetworkMessage =>
            writer.Append((ArraySegment<byte>)typeof(T).GetFields()[0].GetValue(message));
    }

    public class NetworkWriter
    {
        private readonly byte[] buffer = new byte[20000];

        public int Position;

        public ArraySegment<byte> ToArraySegment() => new ArraySegment<byte>(buffer, 0, Position);

        internal void Append(ArraySegment<byte> bytes)
        {
            bytes.CopyTo(buffer, Position);
            Position += bytes.Count;
        }
    }

    public class Batcher
    {
        private readonly NetworkWriter batch = new NetworkWriter();

        public Batcher(int threshold) { }

        public void AddMessage(ArraySegment<byte> message, double timeStamp) => batch.Append(message);

        public bool GetBatch(NetworkWriter writer)
        {
            writer.Append(batch.ToArraySegment());
            batch.Position = 0;
            return writer.Position > 0;
        }
    }
}
