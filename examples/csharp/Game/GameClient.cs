using System;
using Tickline.Replication;

namespace Tickline.Examples
{
    internal sealed class GameClient : IDisposable
    {
        private readonly byte[] packet = new byte[1200];
        private readonly Client client;
        private Body target;

        public GameClient()
        {
            using (Schema schema = Rules.Describe()) client = new Client(schema);
        }

        public int Hits { get; private set; }

        public long Corrections => client.Stats.Corrections;

        public void Receive(double arrival, ArraySegment<byte> datagram) => client.Receive(arrival, datagram);

        public void Update(double now, float run, bool fire, Action<ArraySegment<byte>> send)
        {
            client.Advance(now, new Controls { Run = run, Fire = fire, AimX = (float)target.Position.X });
            while (client.TryPollEvent(out NetEvent next))
            {
                if (next.What == NetEventKind.Game && next.Kind == Rules.HitEvent) Hits++;
            }
            // After a correction, the ticks go back in time.
            while (client.TryNextTick(out GameTick tick, out Controls controls))
            {
                if (client.ClientId is ulong me && client.TryGetState(me, out Body player)) client.SetState(me, Rules.Move(player, controls, tick.Duration));
            }
            client.TrySample(Rules.TargetId, out target);
            while (client.TryPollPacket(now, packet, out int length)) send(packet.Prefix(length));
        }

        public void Dispose() => client.Dispose();
    }
}
