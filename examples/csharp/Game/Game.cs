using System;

namespace Tickline.Examples
{
    /// <summary>A server and a client over a lossy link. The player runs to and fro, and shoots at a fast target.</summary>
    internal sealed class Game : IDisposable
    {
        private const ulong ClientId = 1;

        private readonly LinkConditioner uplink = NewLink(1), downlink = NewLink(2);
        private readonly byte[] packet = new byte[1200];
        private readonly Action<ArraySegment<byte>> sendUp;
        private readonly Action<ulong, ArraySegment<byte>> sendDown;
        private GameServer server = new GameServer();
        private double now;
        private bool wasFiring;

        public Game()
        {
            sendUp = datagram => uplink.Send(now, datagram);
            sendDown = (client, datagram) => downlink.Send(now, datagram);
        }

        public GameClient Client { get; } = new GameClient();

        public int Shots { get; private set; }

        public void Step(double time, bool mayFire)
        {
            now = time;
            while (uplink.TryReceive(now, packet, out int length, out double arrival)) server.Receive(ClientId, arrival, packet.Prefix(length));
            server.Update(now, sendDown);
            while (downlink.TryReceive(now, packet, out int length, out double arrival)) Client.Receive(arrival, packet.Prefix(length));
            bool isFiring = mayFire && now % 0.5 < 0.1;
            if (isFiring && !wasFiring) Shots++;
            wasFiring = isFiring;
            Client.Update(now, run: now % 4 < 2 ? 1 : -1, isFiring, sendUp);
        }

        /// <summary>The client needs no code for this.</summary>
        public void RestartServer()
        {
            server.Dispose();
            server = new GameServer();
        }

        public void Dispose()
        {
            server.Dispose();
            Client.Dispose();
            uplink.Dispose();
            downlink.Dispose();
        }

        private static LinkConditioner NewLink(ulong seed) =>
            new LinkConditioner(new LinkConditions { Delay = 0.06, Jitter = 0.005, Loss = 0.03 }, new LinkConfig { Seed = seed });
    }
}
