using System;
using System.Text;

namespace Tickline.Tests
{
    internal static class ClockTests
    {
        [Test]
        private static void PingsOverALinkFindTheServersTime()
        {
            using (var server = new Clock(new ClockConfig { Role = ClockRole.Authority, StartTime = 1000, Session = 0xF0000001 }))
            using (var client = new Clock())
            using (var link = new LinkConditioner(new LinkConditions { Delay = 0.04 }))
            {
                byte[] ping = new byte[Clock.MaxPingSize], pong = new byte[Clock.MaxPingSize];
                Assert.True(!client.TryGetServerTime(0, out _) && !client.TryGetArrivalTime(0, out _));
                for (int second = 0; second < 5; second++)
                {
                    server.Advance(second);
                    link.Send(second, ping.Prefix(client.WritePing(second, ping)));
                    Assert.True(link.TryGetNextArrival(out double due) && !link.TryReceive(second, ping, out _, out _));
                    Assert.True(link.TryReceive(due, ping, out int length, out double arrival));
                    server.WritePong(arrival, arrival, ping.Prefix(length), pong, out length);
                    Assert.Equal(Status.Ok, client.FeedPong(arrival + 0.04, pong.Prefix(length)));
                    client.Advance(second + 0.1);
                }
                Assert.True(client.TryGetServerTime(5, out double time) & client.TryGetArrivalTime(5, out double reached));
                Assert.Near(1005, time, 0.001);
                Assert.Near(1005.04, reached, 0.001);
                Assert.Near(0.08, client.Stats.RoundTrip, 0.001);
                Assert.Equal((0xF0000001, 5L), (client.Session, link.Stats.Delivered));
                link.Clear();
                client.Clear();
                Assert.True(link.Stats.Sent == 0 && !client.Frame.IsStarted);
            }
        }

        [Test]
        private static void ThePartsOfAStampCountAsOneSnapshot()
        {
            using (var clock = new Clock())
            using (var other = new Clock())
            {
                Assert.Equal(Status.Ok, clock.FeedSnapshotPart(10, 5, 1, 2));
                Assert.Equal(Status.Ok, clock.FeedSnapshotPart(10.01, 5, 0, 2));
                Assert.True(clock.Stats.Snapshots == 1 && clock.Frame.ClockId != other.Frame.ClockId);
            }
        }

        [Test]
        private static void EveryTickComesOnce()
        {
            using (Clock clock = Fixtures.Authority())
            {
                long next = clock.Advance(0).FirstTick + clock.Frame.TickCount;
                for (int frame = 1; frame <= 250; frame++)
                {
                    foreach (long tick in clock.Advance(frame / 25.0).Ticks) Assert.Equal(next++, tick);
                }
                Assert.Equal(601, next);
            }
        }

        [Test]
        private static void SettingsReadBackAsTheyWereSet()
        {
            using (var clock = new Clock(new ClockConfig { TickRate = 60000, TickRateDivisor = 1001 }))
            {
                clock.RenderPolicy = new DelayPolicy { Kind = DelayPolicyKind.Percentile, MaxLatePercent = 5 };
                clock.InputPolicy = new DelayPolicy { Smoothness = 3 };
                clock.InputDelay = new InputDelay { LimitResims = true, MaxResimTicks = 4 };
                Assert.Equal((DelayPolicyKind.Percentile, 3.0), (clock.RenderPolicy.Kind, clock.InputPolicy.Smoothness));
                Assert.Equal((true, 4), (clock.InputDelay.LimitResims, clock.InputDelay.MaxResimTicks));
                Assert.Near(1001.0 / 60000, clock.TickInterval, 1e-15);
            }
        }

        [Test]
        private static void TheLogHoldsWhatWasFed()
        {
            using (var clock = new Clock(new ClockConfig { LogCapacity = 4096 }))
            {
                clock.FeedEcho(1.25, 1, 77.5, 77.625);
                byte[] text = new byte[4096];
                Assert.Equal(Status.Ok, clock.ReadLog(text, out int length));
                Assert.True(Encoding.UTF8.GetString(text, 0, length).Contains("77.625"));
            }
        }

        [Test]
        private static void TicksConvertAndUnwrap()
        {
            Assert.Equal(123456789, Ticks.FromTime(Ticks.ToTime(123456789, 60000, 1001), 60000, 1001));
            Assert.Equal(2, Ticks.ToTime(120, 60));
            Assert.Equal((65537, 4294967297), (Ticks.Unwrap16(1, 65535), Ticks.Unwrap32(1, uint.MaxValue)));
            Assert.True(Library.Now > 0 && Library.Now <= Library.Now);
        }

        [Test]
        private static void AClockGivesATicksTimeAtItsOwnRate()
        {
            using (var clock = new Clock(new ClockConfig { TickRate = 60000, TickRateDivisor = 1001 })) Assert.Equal(1001, clock.TimeOf(60000));
        }

        [Test]
        private static void AFrameThatNoClockGaveSaysWhereToGetOne()
        {
            using (var inputs = new InputClient<int>())
            using (var predictor = new Predictor<double>())
            using (var interpolator = new SnapshotInterpolator<double>())
            {
                double state = 0;
                Assert.Throws<ArgumentException>("Clock.Advance", () => inputs.Offer(default, 0));
                Assert.Throws<ArgumentException>("Clock.Advance", () => predictor.Update(default, ref state, out _));
                Assert.Throws<ArgumentException>("Clock.Advance", () => interpolator.Advance(default(Frame)));
                Assert.Throws<ArgumentException>("Clock.Advance", () => interpolator.Advance(new Frame[1]));
            }
        }

        [Test]
        private static void PresetsHaveNamesAndConditions()
        {
            Assert.Equal("wifi", LinkPreset.Wifi.GetName());
            Assert.Throws<ArgumentOutOfRangeException>("preset", () => ((LinkPreset)99).GetName());
            using (var link = new LinkConditioner { Conditions = LinkPreset.Bad.ToConditions() }) Assert.True(link.Conditions.Loss > 0);
        }
    }
}
