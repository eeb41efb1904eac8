using System;
using Tickline.Examples;

namespace Tickline.Tests
{
    internal static class GameTests
    {
        [Test]
        private static void TheCounterOfBytesSeesAnAllocation() =>
            Assert.True(Assert.BytesAllocatedBy(() => GC.KeepAlive(new object())) > 0);

        [Test]
        private static void TenThousandFramesOfAWholeGameAllocateNothing()
        {
            using (var game = new Game())
            using (var rest = new OtherCalls())
            {
                void Play(int first, int count)
                {
                    for (int frame = first; frame < first + count; frame++)
                    {
                        game.Step(frame / 144.0, mayFire: true);
                        rest.Step(frame / 144.0);
                    }
                }
                Play(0, 1000);
                int hitsBefore = game.Client.Hits;
                Assert.Equal(0, Assert.BytesAllocatedBy(() => Play(1000, 10000)));
                Assert.True(game.Client.Hits > hitsBefore + 50 && game.Client.Corrections > 0, "nothing was played");
            }
        }

        /// <summary>What a frame may call, and the example game does not.</summary>
        private sealed class OtherCalls : IDisposable
        {
            private readonly Clock clock = Fixtures.Authority();
            private readonly SnapshotStream<Vec3> stream = new SnapshotStream<Vec3>();
            private readonly SnapshotInterpolator<Vec3> crowd = new SnapshotInterpolator<Vec3>();
            private readonly InputServer<int> inputs = new InputServer<int>();
            private readonly MotionPath path = new MotionPath(new[] { default, new Vector3D(9, 0, 0) });
            private readonly ulong[] ids = { 1, 2 };
            private readonly Vec3[] states = new Vec3[2];
            private readonly Status[] statuses = new Status[2];
            private readonly byte[] junk = new byte[20];
            private readonly double[] offsets = { 0, -1 };
            private readonly MotionPose[] cars = new MotionPose[2];
            private Mover mover;
            private Train train = new Train(0, 0, 1);
            private Rider rider;

            public void Step(double now)
            {
                stream.Push(now, now, states[0]);
                stream.TrySample(now, out _);
                stream.GetBracket(out _, out _, out _);
                crowd.Spawn(1, 0);
                crowd.PushMany(ids, now, states, statuses: statuses);
                crowd.PushEvent(new TimedEvent { Time = now }, junk);
                crowd.Advance(clock.Advance(now));
                crowd.SampleMany(ids, states, statuses);
                while (crowd.TryPollEvent(out _, junk)) { }
                Assert.True(inputs.Receive(clock, now, junk).IsError());
                _ = (clock.Stats, clock.RenderPolicy, crowd.Stats, inputs.Stats, stream.ClockStats);
                mover.Send(now, now, Math.Floor(now), new TripConfig { Speed = 3 });
                path.SampleCars(train.Sample(now).Value, 1, 0, offsets, cars);
                rider.Draw(now, 1, path.Sample(mover.Sample(now).Value), cars[0]);
                EaseCurve.ExpoIn.Evaluate(new Timestamp(0, 9).ProgressAt(now).Alpha);
            }

            public void Dispose()
            {
                foreach (NativeObject each in new NativeObject[] { clock, stream, crowd, inputs, path }) each.Dispose();
            }
        }
    }
}
