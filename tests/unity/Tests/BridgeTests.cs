using System;
using System.Net;
using System.Net.Sockets;
using Mirror;
using StandIn;
using Unity.Netcode;
using UnityEngine;
using static Tickline.Tests.Stage;

namespace Tickline.Tests
{
    /// <summary>Each bridge against a stand-in for its library. Mirror's is static, so its other end is a plain bridge.</summary>
    internal static class BridgeTests
    {
        [Test]
        public static void MirrorsServerFollowsOwnersObserversAndConnections()
        {
            const int Id = -5;
            Peer client = OpenMirror(BridgeRole.Client, datagram => ((Action<NetworkConnectionToClient, MirrorDatagram>)NetworkServer.handler)?.Invoke(NetworkServer.connections[Id], new MirrorDatagram { Bytes = datagram }));
            NetworkServer.active = true;
            NetworkIdentity identity = Owned().AddComponent<NetworkIdentity>();
            TicklineTransform there = identity.GetComponent<TicklineTransform>(), here = Named(Owned(), 9, client.Network);
            identity.netId = 9;
            for (int round = 0; round < 2; round++)
            {
                (NetworkServer.handler, NetworkServer.connections[Id]) = (null, new NetworkConnectionToClient { connectionId = Id });
                client.Network.Restart();
                Run(1);
                Assert.True(there.HasAuthority && !here.IsSpawned);
                identity.observers[Id] = identity.connectionToClient = NetworkServer.connections[Id];
                ExpectToMove(here, there, round + 1);
                identity.observers.Clear();
                identity.connectionToClient = null;
            }
            (NetworkServer.handler, NetworkServer.connections) = (null, new System.Collections.Generic.Dictionary<int, NetworkConnectionToClient>());
            Run(FrameTime);
            Assert.Equal(0, there.Network.Server.GetClients(default));
        }

        [Test]
        public static void MirrorsClientJoinsAgainAndKeepsAPrefabUntilPlaybackEnds()
        {
            Peer server = OpenMirror(BridgeRole.Server, datagram => ((Action<MirrorDatagram>)NetworkClient.handler)?.Invoke(new MirrorDatagram { Bytes = datagram }));
            NetworkClient.prefabs[4] = Engine.Prefab("Prop").AddComponent<TicklineTransform>().gameObject.AddComponent<NetworkIdentity>().gameObject;
            for (int round = 0; round < 2; round++)
            {
                (NetworkClient.handler, NetworkClient.connection) = (null, new NetworkConnection { isAuthenticated = true });
                TicklineTransform there = Named(Owned(), 9, server.Network);
                Run(FrameTime);
                GameObject here = NetworkClient.spawnHandlers.Spawn(new SpawnMessage { rotation = Quaternion.identity });
                here.GetComponent<NetworkIdentity>().netId = 9;
                ExpectToMove(there, here.GetComponent<TicklineTransform>(), round + 1);
                NetworkClient.spawnHandlers.Unspawn(here);
                ExpectToEndAtPlayback(there, here);
            }
            Assert.True(NetworkClient.prefabs.ContainsKey(4));
        }

        [Test]
        public static void NetcodeFollowsOwnersObserversAndConnections()
        {
            Open();
            NetworkManager server = Add<NetworkManager>(), client = Add<NetworkManager>();
            server.gameObject.AddComponent<NetcodeBridge>();
            client.gameObject.AddComponent<NetcodeBridge>().DestroyAtPlayback = true;
            GameObject prefab = Engine.Prefab("Prop").AddComponent<TicklineTransform>().gameObject.AddComponent<NetworkObject>().gameObject;
            client.NetworkConfig.Prefabs.Prefabs.Add(new NetworkPrefab { Prefab = prefab });
            server.IsServer = true;
            for (ulong id = 1; id <= 2; id++)
            {
                server.ConnectedClients[id] = client;
                server.CustomMessagingManager = new CustomMessagingManager((to, bytes) => client.CustomMessagingManager.Deliver(0, bytes));
                client.CustomMessagingManager = new CustomMessagingManager((to, bytes) => server.CustomMessagingManager.Deliver(id, bytes));
                Run(FrameTime);
                NetworkObject there = Owned().AddComponent<NetworkObject>(), here = client.PrefabHandler.Handlers[prefab].Instantiate(0, default, Quaternion.identity);
                (there.NetworkManager, here.NetworkManager, there.IsSpawned, here.IsSpawned) = (server, client, true, true);
                Run(1);
                Assert.True(!here.GetComponent<TicklineTransform>().IsSpawned);
                there.Observers.Add(id);
                ExpectToMove(there.GetComponent<TicklineTransform>(), here.GetComponent<TicklineTransform>(), 1);
                there.OwnerClientId = id;
                ExpectToMove(here.GetComponent<TicklineTransform>(), there.GetComponent<TicklineTransform>(), 2);
                client.PrefabHandler.Handlers[prefab].Destroy(here);
                ExpectToEndAtPlayback(there, here.gameObject);
                server.DisconnectClient(id);
                Assert.Equal(0, server.GetComponent<TicklineNetwork>().Server.GetClients(default));
            }
        }

        [Test]
        public static void TheExampleBridgeRunsOverUdp()
        {
            Open();
            using Socket serverSocket = BindLoopback(), clientSocket = BindLoopback();
            UdpBridge server = Add<UdpBridge>(), client = Add<UdpBridge>();
            server.Begin(serverSocket);
            client.Begin(clientSocket, (IPEndPoint)serverSocket.LocalEndPoint);
            clientSocket.SendTo(Array.Empty<byte>(), serverSocket.LocalEndPoint);
            TicklineTransform there = Named(Owned(), 1, server.Network), here = Named(Owned(), 1, client.Network);
            there.transform.position = Vector3.one;
            // The kernel delivers in real time, so this waits for the result and not for a number of frames.
            for (int frame = 0; frame < 100_000 && Distance(Vector3.one, here.transform.position) > 0.01; frame++) Run(FrameTime);
            Assert.Near(0, Distance(Vector3.one, here.transform.position), 0.01);
            Engine.Stop();
        }

        public static Socket BindLoopback()
        {
            var socket = new Socket(AddressFamily.InterNetwork, SocketType.Dgram, ProtocolType.Udp);
            socket.Bind(new IPEndPoint(IPAddress.Loopback, 0));
            return socket;
        }

        private static GameObject Owned()
        {
            TicklineTransform synced = Add<TicklineTransform>();
            synced.Authority = SyncAuthority.Owner;
            return synced.gameObject;
        }

        private static TicklineTransform Named(GameObject thing, ulong id, TicklineNetwork network)
        {
            TicklineIdentity identity = thing.AddComponent<TicklineIdentity>();
            (identity.Id, identity.Network) = (id, network);
            return thing.GetComponent<TicklineTransform>();
        }

        private static void ExpectToMove(TicklineTransform source, TicklineTransform copy, float x)
        {
            Run(1);
            Assert.True(source.HasAuthority && !copy.HasAuthority);
            source.transform.position = Vector3.right * x;
            Run(1);
            Assert.Near(x, copy.transform.position.x, 0.01);
        }

        private static void ExpectToEndAtPlayback(Component there, GameObject here)
        {
            UnityEngine.Object.Destroy(there.gameObject);
            Run(3 * FrameTime);
            Assert.True(here != null);
            Run(0.3);
            Assert.True(here == null);
        }

        private static Peer OpenMirror(BridgeRole otherEnd, Action<ArraySegment<byte>> toMirror)
        {
            Open();
            (NetworkServer.active, NetworkClient.connection) = (false, null);
            NetworkServer.connections.Clear();
            Add<MirrorBridge>();
            Peer peer = Add<Peer>();
            (peer.Plays, peer.Send, Transport.active) = (otherEnd, toMirror, peer.gameObject.AddComponent<Wire>());
            return peer;
        }

        private sealed class Peer : TicklineBridge
        {
            public BridgeRole Plays;
            public Action<ArraySegment<byte>> Send;

            public override BridgeRole Role => Plays;

            public override void SendToClient(ulong client, ArraySegment<byte> datagram) => Send(datagram);

            public override void SendToServer(ArraySegment<byte> datagram) => Send(datagram);
        }

        private sealed class Wire : Transport
        {
            public override void ClientSend(ArraySegment<byte> segment, int channelId) => GetComponent<TicklineNetwork>().ReceiveFromClient(1, segment);

            public override void ServerSend(int connectionId, ArraySegment<byte> segment, int channelId) => GetComponent<TicklineNetwork>().ReceiveFromServer(segment);
        }
    }
}
