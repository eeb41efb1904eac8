using System;
using static Tickline.Tests.Fixtures;

namespace Tickline.Tests
{
    internal static unsafe class SnapshotTests
    {
        private static readonly ulong[] Ids = { 7, ulong.MaxValue, 9 };

        [Test]
        private static void AStreamFollowsItsSenderAtItsDelay()
        {
            using (var stream = new SnapshotStream<double>())
            {
                stream.SetPolicy(new DelayPolicy { Kind = DelayPolicyKind.Fixed, Unit = DelayUnit.Milliseconds, AddedDelay = 120 });
                Assert.True(!stream.TrySample(0, out double shown));
                for (int i = 0; i <= 100; i++)
                {
                    Assert.Equal(Status.Ok, stream.Push(i * 0.05, 500 + i * 0.05, i));
                    Assert.True(stream.TrySample(i * 0.05, out shown));
                }
                Assert.Near(97.6, shown, 0.05);
                Assert.Near(504.88, stream.Frame.RenderTime, 0.003);
                Assert.Near(0.12, stream.ClockStats.RenderBuffer, 0.003);
                Assert.Equal(Status.SampleInterpolating, stream.GetBracket(out Bracket bracket, out double from, out double to));
                Assert.Equal((97.0, 98.0, 101L), (from, to, stream.Stats.Stored));
                Assert.Near(0.6, bracket.Fraction, 0.05);
                stream.Clear();
                Assert.True(!stream.TrySample(6, out _));
            }
        }

        [Test]
        private static void BatchesTakeArraysSegmentsAndPointers()
        {
            using (SnapshotInterpolator<float> interpolator = Halfway())
            {
                float[] states = { -1, -1, -1, -1 };
                var statuses = new Status[3];
                interpolator.SampleMany(new ulong[] { 9, 1234, 7 }, states, statuses);
                Assert.Equal("3 -1 1 -1", string.Join(" ", states));
                Assert.Equal("SampleInterpolating SampleAbsent SampleInterpolating", string.Join(" ", statuses));
                interpolator.SampleMany(new ArraySegment<ulong>(Ids, 1, 2), new Slice<float>(states, 2, 2));
                Assert.Equal("3 -1 2 3", string.Join(" ", states));
                float* native = stackalloc float[3];
                fixed (ulong* ids = Ids) interpolator.SampleMany(new ReadOnlySlice<ulong>(ids, 3), new Slice<float>(native, 3));
                Assert.Equal((1f, 3f), (native[0], native[2]));
                interpolator.SampleMany(default, default);
            }
        }

#if !NETSTANDARD2_0
        [Test]
        private static void BatchesTakeSpans()
        {
            using (SnapshotInterpolator<float> interpolator = Halfway())
            {
                Span<float> states = stackalloc float[2];
                interpolator.SampleMany(new ReadOnlySpan<ulong>(Ids, 1, 2), states);
                Assert.Equal((2f, 3f), (states[0], states[1]));
                interpolator.SampleMany(Ids.AsSpan(0, 1), states);
                Assert.Equal(1f, states[0]);
            }
        }
#endif

        [Test]
        private static void AShortArrayIsRefusedBeforeTheLibrarySeesIt()
        {
            using (SnapshotInterpolator<float> interpolator = Halfway())
            {
                float[] three = new float[3];
                Assert.Throws<ArgumentException>("states", () => interpolator.SampleMany(Ids, new float[2]));
                Assert.Throws<ArgumentException>("statuses", () => interpolator.SampleMany(Ids, three, new Status[2]));
                Assert.Throws<ArgumentException>("states", () => interpolator.PushMany(Ids, 2, null));
                Assert.Throws<ArgumentException>("times", () => interpolator.PushMany(Ids, 2, three, times: new double[1]));
                Assert.Throws<ArgumentException>("flags", () => interpolator.PushMany(Ids, 2, three, flags: new SnapshotFlags[1]));
                Assert.Throws<ArgumentOutOfRangeException>("length", () => _ = new Slice<float>(three, 2, 2));
                Assert.Throws<ArgumentNullException>("items", () => _ = new Slice<float>(null, 2));
            }
        }

        [Test]
        private static void EachSnapshotOfABatchHasItsOwnTimeFlagsAndAnswer()
        {
            using (SnapshotInterpolator<float> interpolator = Halfway())
            {
                var statuses = new Status[3];
                SnapshotFlags[] flags = { SnapshotFlags.Resting, 0, 0 };
                Status answer = interpolator.PushMany(Ids, 0, new[] { 5, float.NaN, 5 }, new[] { 1.1, 1.1, 1 }, flags, statuses);
                Assert.Equal("PushPartial: Ok ErrorArgument PushDuplicate", $"{answer}: {string.Join(" ", statuses)}");
                interpolator.Advance(FrameAt(1.4));
                float state = 0;
                Assert.Equal((Status.SampleResting, 5f), (interpolator.Sample(7, ref state), state));
            }
        }

        [Test]
        private static void EntitiesCanBeListedDelayedBracketedAndRemoved()
        {
            using (SnapshotInterpolator<float> interpolator = Halfway())
            {
                ulong[] listed = new ulong[5];
                Assert.Equal((3, ulong.MaxValue), (interpolator.GetEntities(listed), listed[1]));
                Assert.Equal(3, interpolator.Count);
                Assert.Throws<ArgumentException>("needs 3", () => interpolator.GetEntities(default));
                Assert.Throws<ArgumentException>("needs 3", () => interpolator.GetEntities(new ulong[2]));
                interpolator.SetDelay(9, 0.125);
                interpolator.Advance(FrameAt(1));
                interpolator.GetBracket(9, out Bracket bracket, out float from, out float to);
                Assert.Equal((0.875, 0f, 6f), (bracket.Fraction, from, to));
                Assert.True(interpolator.Remove(9) && !interpolator.Remove(9));
                interpolator.ResetClock();
                Assert.True(!interpolator.TrySample(7, out _) && interpolator.Stats.Entities == 2);
                interpolator.Clear();
                Assert.Equal(0, interpolator.Stats.Entities);
            }
        }

        [Test]
        private static void AnEntityCanChangeItsClockAndItsSendInterval()
        {
            using (var interpolator = new SnapshotInterpolator<float>(new InterpolatorConfig { ClockCount = 2 }))
            {
                interpolator.Add(4);
                interpolator.Push(4, 1, 2f);
                interpolator.SetClock(4, 1);
                interpolator.SetSendInterval(4, 2);
                EntityConfig config = interpolator.GetEntityConfig(4);
                Assert.Equal((1, 0.0, 2.0), (config.ClockIndex, config.Delay, config.SendInterval));
                interpolator.Push(4, 500, 4f, SnapshotFlags.Resting);
                interpolator.Push(4, 504, 8f);
                float state = 0;
                Assert.Equal((Status.SampleWaiting, 2f), (interpolator.Sample(4, ref state), state));
                Assert.Equal((Status.SampleInterpolating, 6f), (interpolator.SampleAt(4, 503, ref state), state));
            }
        }

        [Test]
        private static void AnEventThatNamesOnlyItsEntityFiresOnThatEntitysClock()
        {
            using (var interpolator = new SnapshotInterpolator<float>(new InterpolatorConfig { ClockCount = 2 }))
            {
                interpolator.Add(4, new EntityConfig { ClockIndex = 1 });
                interpolator.PushEvent(new TimedEvent { Time = 500, Entity = 4 });
                interpolator.Advance(new[] { FrameAt(20), FrameAt(500) });
                Assert.True(interpolator.TryPollEvent(out TimedEvent due) && due.ClockIndex == 1);
            }
        }

        [Test]
        private static void EventsComeOnceWhenTheirOwnClockReachesThem()
        {
            using (var interpolator = new SnapshotInterpolator<float>(new InterpolatorConfig { ClockCount = 2 }))
            {
                interpolator.Spawn(4, 1, new EntityConfig { ClockIndex = 1 });
                interpolator.Despawn(4, 2);
                interpolator.PushEvent(new TimedEvent { Time = 50, Id = 8 }, new byte[] { 1, 2, 3 });
                byte[] data = new byte[8];
                string Released(double first, double second)
                {
                    interpolator.Advance(new[] { FrameAt(first), FrameAt(second) });
                    string seen = "";
                    while (interpolator.TryPollEvent(out TimedEvent due, data)) seen += $"{due.Kind} {due.Entity} {due.Id} {due.DataSize};";
                    return seen;
                }
                Assert.Equal("", Released(49, 0.5));
                Assert.Equal("Spawn 4 0 0;", Released(49.5, 1));
                Assert.Equal("Game 0 8 3;", Released(50, 1.5));
                Assert.Equal(3, data[2]);
                Assert.Equal("Despawn 4 0 0;", Released(50.5, 2));
            }
        }

        /// <summary>Three entities, which show 1, 2 and 3.</summary>
        private static SnapshotInterpolator<float> Halfway()
        {
            var interpolator = new SnapshotInterpolator<float>();
            foreach (ulong id in Ids) interpolator.Add(id);
            Assert.Equal(Status.Ok, interpolator.PushMany(Ids, 0, new float[3]));
            Assert.Equal(Status.Ok, interpolator.PushMany(Ids, 1, new float[] { 2, 4, 6 }));
            interpolator.Advance(FrameAt(0.5));
            return interpolator;
        }
    }
}
