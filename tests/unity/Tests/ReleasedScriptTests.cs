using System;
using System.Net.Sockets;
using System.Reflection;
using UnityEngine;
using static Tickline.Tests.Stage;

namespace Tickline.Tests
{
    /// <summary>The three scripts that the first release's manual gave users to copy.</summary>
    internal static class ReleasedScriptTests
    {
        [Test]
        public static void MirrorsServerSendsTwentyTimesASecond()
        {
            MirrorSmoothTransform body = Spawn<MirrorSmoothTransform>("isServer");
            body.OnStartServer();
            body.OnStartClient();
            ExpectSends();
        }

        [Test]
        public static void MirrorsClientFollows()
        {
            MirrorSmoothTransform body = Spawn<MirrorSmoothTransform>();
            body.OnStartClient();
            ExpectToFollow(body, "RpcMove", body.OnStopClient);
        }

        [Test]
        public static void NetcodesServerSendsTwentyTimesASecond()
        {
            Spawn<NetcodeSmoothTransform>("IsSpawned", "IsServer").OnNetworkSpawn();
            ExpectSends();
        }

        [Test]
        public static void NetcodesClientFollows()
        {
            NetcodeSmoothTransform body = Spawn<NetcodeSmoothTransform>("IsSpawned");
            body.OnNetworkSpawn();
            ExpectToFollow(body, "MoveClientRpc", body.OnNetworkDespawn);
        }

        [Test]
        public static void AClientFollowsOverUdpAfterAnEmptyDatagram()
        {
            Open();
            using Socket serverSocket = BridgeTests.BindLoopback(), clientSocket = BridgeTests.BindLoopback();
            serverSocket.Connect(clientSocket.LocalEndPoint);
            clientSocket.Connect(serverSocket.LocalEndPoint);
            UdpSmoothTransforms server = Add<UdpSmoothTransforms>(), client = Add<UdpSmoothTransforms>();
            TicklineClock authority = server.GetComponent<TicklineClock>(), follower = client.GetComponent<TicklineClock>();
            authority.Role = ClockRole.Authority;
            server.Begin(serverSocket, new[] { new GameObject().transform, server.transform });
            client.Begin(clientSocket, new[] { new GameObject().transform, client.transform });
            authority.Advanced += frame => server.transform.position = new Vector3((float)frame.ServerTime, 0, 0);
            serverSocket.SendTo(Array.Empty<byte>(), clientSocket.LocalEndPoint);
            // Virtual time must not run ahead of a datagram that is still in the kernel.
            Run(5, () => Assert.True(!authority.IsSnapshotDue || clientSocket.Poll(10_000_000, SelectMode.SelectRead)));
            Assert.Near(4.9, follower.Frame.RenderTime, 0.1);
            Assert.Near(follower.Frame.RenderTime, client.transform.position.x, 1e-3);
        }

        private static T Spawn<T>(params string[] trueProperties) where T : Component
        {
            Open();
            Add<TransformInterpolator>();
            T body = Add<T>();
            foreach (string name in trueProperties) typeof(T).BaseType.GetProperty(name).SetValue(body, true);
            return body;
        }

        /// <summary>A host runs its own remote calls, and its interpolator counts them as of an unknown id.</summary>
        private static void ExpectSends()
        {
            Run(5);
            Assert.Near(100, TransformInterpolator.Main.Snapshots.Stats.Unknown, 1);
        }

        private static void ExpectToFollow(Component body, string remoteCall, Action despawn)
        {
            MethodInfo move = body.GetType().GetMethod(remoteCall, BindingFlags.Instance | BindingFlags.NonPublic);
            for (int sent = 0; sent < 100; sent++)
            {
                move.Invoke(body, new object[] { 500 + Now, new Vector3((float)Now, 0, 0), Quaternion.identity });
                Run(0.05);
            }
            Assert.Near(Now - 0.1, body.transform.position.x, 0.1);
            Assert.Near(TicklineClock.Main.Frame.RenderTime - 500, body.transform.position.x, 1e-3);
            despawn();
            Assert.Equal(0, TransformInterpolator.Main.Count);
        }
    }
}
