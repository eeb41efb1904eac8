using System;
using Tickline.Replication;

namespace Tickline.Examples
{
    internal sealed class GameServer : IDisposable
    {
        private readonly ulong[] clients = new ulong[16];
        private readonly byte[] packet = new byte[1200];
        private readonly Server server;

        public GameServer()
        {
            using (Schema schema = Rules.Describe()) server = new Server(schema);
            server.Spawn(Rules.Targets, Rules.TargetId, Rules.TargetAt(0));
        }

        public void Receive(ulong client, double arrival, ArraySegment<byte> datagram) => server.Receive(client, arrival, datagram);

        public void Update(double now, Action<ulong, ArraySegment<byte>> send)
        {
            server.Advance(now);
            while (server.TryNextTick(out GameTick tick))
            {
                server.SetState(Rules.TargetId, Rules.TargetAt(tick.Time));
                for (int i = server.GetClients(clients) - 1; i >= 0; i--) Simulate(clients[i], tick);
            }
            while (server.TryPollPacket(now, packet, out ulong client, out int length)) send(client, packet.Prefix(length));
        }

        public void Dispose() => server.Dispose();

        private void Simulate(ulong client, GameTick tick)
        {
            if (!server.TryGetEntity(client, out _)) server.Spawn(Rules.Players, client, new Body(), owner: client);
            Controls controls = server.GetInput<Controls>(client);
            // An input is only a client's word. NaN fails these comparisons too.
            if (!(Math.Abs(controls.Run) <= 1 && Math.Abs(controls.AimX) <= 100)) controls = default;
            Body player = Rules.Move(server.GetState<Body>(client), controls, tick.Duration);
            if (tick.Number % 600 == 300) player.Position.X += 1; // A shove that the client cannot foresee.
            server.SetState(client, player);

            var ray = new RewindRay(new Vector3D(controls.AimX, 0, 0), new Vector3D(0, 0, 1));
            if (controls.Fire && server.Raycast(client, ray, out RewindHit hit)) server.SendEvent(client, Rules.HitEvent, entity: hit.Entity);
        }
    }
}
