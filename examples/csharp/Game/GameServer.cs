using System;

namespace Tickline.Examples
{
    internal sealed class GameServer : IDisposable
    {
        private readonly Clock clock = new Clock(new ClockConfig { Role = ClockRole.Authority, TickRate = Rules.TickRate });
        private readonly InputServer<Controls> inputs = new InputServer<Controls>();
        private readonly RewindHistory history;
        private readonly Hitbox[] targetShape = { Hitbox.Sphere(default, radius: 0.1f) };
        private readonly byte[] packet = new byte[1200];
        private Player player;

        public GameServer()
        {
            history = new RewindHistory(clock);
        }

        public int Shots { get; private set; }

        public int Hits { get; private set; }

        public void Receive(double arrival, ArraySegment<byte> bytes) => inputs.Receive(clock, arrival, bytes);

        public void Update(double now, LinkConditioner downlink)
        {
            foreach (long tick in clock.Advance(now).Ticks)
            {
                inputs.Take(clock, tick, out Controls controls, out InputView view, out InputInfo info);
                Rules.Move(ref player, controls, clock.TickInterval);
                if (tick % 600 == 300) player.X += 1; // A shove that the client cannot foresee.

                Target target = Rules.TargetAt(tick);
                history.BeginTick(tick);
                history.Record(new RewindBody { Entity = Rules.TargetId, Position = new Vector3D(target.X, 0, 20) }, targetShape);
                if (controls.Fire)
                {
                    Shots++;
                    var ray = new RewindRay(new Vector3D(controls.AimX, 0, 0), new Vector3D(0, 0, 1));
                    if (history.Raycast(new RewindQuery(tick, info), view, ray, out _)) Hits++;
                }
                if (tick % 3 == 0) Send(now, new Snapshot { Tick = tick, Player = player, Target = target }, downlink);
            }
        }

        public void Dispose()
        {
            clock.Dispose();
            inputs.Dispose();
            history.Dispose();
        }

        private void Send(double now, Snapshot snapshot, LinkConditioner downlink)
        {
            int length = 0;
            Packets.Write(packet, ref length, snapshot);
            length += inputs.Pack(clock, now, packet.From(length));
            downlink.Send(now, packet.Prefix(length));
        }
    }
}
