using System;
using UnityEngine;

namespace Tickline.Samples
{
    /// <summary>Simulates the true world, judges shots and sends snapshots. It draws nothing.</summary>
    public sealed class Server : IDisposable
    {
        private readonly Network network;
        private readonly TicklineClock clock;
        private readonly Level level;
        private readonly InputServer<PlayerInput> inputs = new InputServer<PlayerInput>();
        private readonly RewindHistory history;
        private readonly Hitbox[] body = { Hitbox.Capsule(default, new Vector3D(0, 0.5, 0), Level.BodyRadius) };
        private readonly TransformPose[] runners = new TransformPose[Level.Runners];
        private readonly byte[] packet = new byte[Network.MaxPacketSize];
        private PlayerState player = new PlayerState { Position = Level.Spawn };
        private Score score;

        public Server(GameObject root, Network network)
        {
            this.network = network;
            clock = root.AddComponent<TicklineClock>();
            clock.Role = ClockRole.Authority;
            clock.Receiving += Receive;
            clock.Ticked += Simulate;
            // The sliders go far enough to need more than the default history.
            history = new RewindHistory(clock.Clock, new RewindConfig { History = 2, MaxRewind = 1.5, LinkMargin = 0.75 });
            level = new Level(clock);
            level.Elevator.Shuttle(1, 2);
        }

        /// <summary>Whether shots are judged against what the player saw, or against the present.</summary>
        public bool IsRewinding { get; set; } = true;

        public PlayerState Player => player;

        public void Dispose()
        {
            clock.Receiving -= Receive;
            clock.Ticked -= Simulate;
            inputs.Dispose();
            history.Dispose();
        }

        private void Receive()
        {
            while (network.Up.TryReceive(clock.Now, packet, out int length, out double arrival))
            {
                inputs.Receive(clock.Clock, arrival, packet.Prefix(length));
            }
        }

        private void Simulate(long tick)
        {
            inputs.Take(clock.Clock, tick, out PlayerInput input, out InputView view, out InputInfo info);
            level.Step(ref player, input, tick);
            MoveRunners(tick);
            if (input.Fire) JudgeShot(new RewindQuery(tick, info), view, input.Target);
            if (input.UseDoor)
            {
                level.Door.RoundTrip = info.RoundTrip;
                level.Door.Toggle();
            }
            if (clock.IsSnapshotTick(tick)) Send(tick);
        }

        private void MoveRunners(long tick)
        {
            history.BeginTick(tick);
            for (int i = 0; i < runners.Length; i++)
            {
                runners[i] = Level.RunnerPose(i, clock.TimeOf(tick));
                var record = new RewindBody
                {
                    Entity = (ulong)i,
                    Position = runners[i].Position.ToDouble(),
                    PositionDrawn = DrawnAs.Extrapolated,
                };
                history.Record(record, body);
            }
        }

        private void JudgeShot(in RewindQuery query, InputView view, Vector3 target)
        {
            Vector3 muzzle = Level.Muzzle(player), direction = target - muzzle;
            // The target is the client's word, and a ray needs a direction.
            if (!float.IsFinite(direction.magnitude) || direction.magnitude < 0.01f) return;
            score.Shots++;
            var ray = new RewindRay(muzzle.ToDouble(), direction.ToDouble());
            if (!history.Raycast(query, IsRewinding ? view : (InputView?)null, ray, out RewindHit hit)) return;
            score.Hits++;
            score.LastRunnerHit = (int)hit.Entity;
        }

        private void Send(long tick)
        {
            var snapshot = new Snapshot { Tick = tick, Player = player, Score = score, Elevator = level.Elevator.State, Door = level.Door.State };
            int length = 0;
            Packets.Write(packet, ref length, snapshot);
            foreach (TransformPose pose in runners) Packets.Write(packet, ref length, pose);
            length += inputs.Pack(clock.Clock, clock.Now, packet.AsSpan(length));
            network.Down.Send(clock.Now, packet.Prefix(length));
        }
    }
}
