using System;
using System.Linq;

namespace Tickline.Tests
{
    internal static class MotionTests
    {
        private static readonly DateTime Noon = new DateTime(2030, 1, 1, 12, 0, 0, DateTimeKind.Utc);

        [Test]
        private static void TimestampsRunInSecondsAndInDates()
        {
            Assert.Equal(0.25, new Timestamp(10, 4).ProgressAt(10.5, clockDifference: 0.5).Alpha);
            Assert.Equal(2, new Timestamp(10, 4).ProgressAt(18, clamp: false).Alpha);
            TimestampProgress dated = Timestamp.ProgressAt(Noon, TimeSpan.FromSeconds(8), Noon.AddSeconds(2));
            Assert.Equal((0.25, true, false), (dated.Alpha, dated.IsStarted, dated.IsFinished));
            var anchor = new UtcAnchor(Noon, 100);
            Assert.Equal((160.0, Noon.AddSeconds(1)), (anchor.ToTime(Noon.AddMinutes(1)), anchor.ToUtc(101)));
            Assert.Equal(12345, UtcAnchor.ToTimeSpan(UtcAnchor.ToSeconds(new TimeSpan(12345))).Ticks);
        }

        [Test]
        private static void LocalDatesAreConvertedAndUnspecifiedOnesAreUtc()
        {
            string zone = Environment.GetEnvironmentVariable("TZ");
            SetZone("Asia/Tokyo");
            try
            {
                foreach (DateTime noon in new[] { Noon.ToLocalTime(), new DateTime(Noon.Ticks) })
                {
                    Assert.Equal((Noon, 100.0), (new UtcAnchor(noon, 100).ToUtc(100), new UtcAnchor(Noon, 100).ToTime(noon)));
                    Assert.Equal(0.25, Timestamp.ProgressAt(noon, TimeSpan.FromSeconds(8), Noon.AddSeconds(2)).Alpha);
                    Assert.Equal(0.25, Timestamp.ProgressAt(Noon, TimeSpan.FromSeconds(8), noon.AddSeconds(2)).Alpha);
                }
            }
            finally
            {
                SetZone(zone);
            }
        }

        [Test]
        private static void OrdersNameTheServersTimeAndCannotStartBeforeIt()
        {
            foreach (Type type in new[] { typeof(Mover), typeof(Train), typeof(GameClock), typeof(ScheduleConfig) })
            {
                Assert.True(type.GetMethods().SelectMany(method => method.GetParameters()).All(each => each.Name != "now"), type.Name);
            }
            Assert.Throws<TicklineException>("start", () => new Mover(0).Send(serverTime: 2, start: 1, target: 1));
        }

        [Test]
        private static void ALiftServesItsCallsAndTellsEveryMachine()
        {
            double[] floors = { 0, 4, 12 };
            using (var server = new Lift(floors))
            using (var client = new Lift(floors))
            {
                Assert.Equal(Status.LiftWaiting, client.Advance(Fixtures.FrameAt(0), 0, out _));
                server.SetTrip(new TripConfig { Speed = 2 });
                server.Call(1);
                server.SetHeld(true);
                Assert.Equal((true, false, 2.0), (server.IsHeld, client.IsHeld, server.Trip.Speed));
                Assert.Equal(Status.MotionUnchanged, server.Serve(0, 1));
                server.SetHeld(false);
                server.Serve(0, 1);
                client.Receive(server.State);
                client.Advance(Fixtures.FrameAt(3), 3, out LiftStatus status);
                Assert.True(status.Stop == 1 && client.TryPollEvent(out LiftEvent left) && left.Kind == LiftEventKind.Departed);
                Assert.True(client.TryPollEvent(out LiftEvent came) && came.Time == 3 && !client.TryPollEvent(out _));
                server.Send(3, 3, 2);
                server.Stop(5, 5);
                Assert.Near(8, server.State.Sample(9).Value);
            }
        }

        [Test]
        private static void StatesFollowANewClock()
        {
            Mover door = default;
            GameClock game = default;
            var train = new Train(100, 0, 2);
            MotionTimeline first = default, second = default, third = default;
            MotionBlend blend = default;
            foreach (double time in new[] { 110.0, 0 })
            {
                Frame frame = Fixtures.FrameAt(time);
                Assert.Equal(time == 0, door.Follow(frame, ref first, ref blend, new Mover(3)));
                Assert.Equal(time == 0, train.Follow(frame, ref second));
                Assert.Equal(time == 0, game.Follow(frame, ref third));
            }
            Assert.Equal((3.0, 22.0, 111.0), (door.Sample(1).Value, train.Sample(1).Value, game.Sample(1, out _)));
        }

        [Test]
        private static void CurvesTakeTheirExponentAndGiveTheirSlope()
        {
            Assert.Near(0.125, EaseCurve.EaseIn.Evaluate(0.5, exponent: 3));
            Assert.Equal((0.5, 1.5), (EaseCurve.Smoothstep.Evaluate(0.5, out double slope), slope));
        }

        [Test]
        private static void AMoverReplicatesAsBytesAndBlendsWhenLate()
        {
            Mover server = new Mover(1), client = default;
            MotionBlend blend = default;
            client.Receive(server, ref blend, 0);
            double start = default(ScheduleConfig).EarliestStart(0, new[] { 0.1 });
            Assert.True(start > 0.1 && start <= 0.5);
            server.Send(0, 1, 5, new TripConfig { Curve = EaseCurve.Linear, Speed = 2 });
            byte[] packet = new byte[Packets.SizeOf<Mover>()];
            int written = 0, read = 0;
            Packets.Write(packet, ref written, server);
            Assert.True(Packets.TryRead(packet, ref read, out Mover incoming));
            Assert.Equal(Status.MotionLate, client.Receive(incoming, ref blend, 2));
            Assert.Equal((3.0, server.Revision), (client.Sample(2).Value, client.Revision));
            Assert.Near(1, client.Sample(2, blend).Value);
            server.Stop(2, 2.5);
            Assert.True(server.Sample(9).IsFinished && server.Sample(9).Value < 5);
        }

        [Test]
        private static void ATrainAcceleratesBrakesAndStopsAtAStation()
        {
            Train train = new Train(0, 10, 1), copy = default;
            MotionBlend blend = default;
            train.Accelerate(0, 0, 5, 2);
            Assert.Near(3, train.Sample(1).Velocity);
            train.Brake(3, 3, 1);
            Assert.Near(4, train.Sample(4).Velocity);
            train.StopAt(9, 9, 100, 10, 2, 3);
            copy.Receive(train, ref blend, 9);
            Assert.Equal(100, copy.Sample(99, blend).Value);
            train.Place(99, 100, 7, 2);
            Assert.Equal(9, train.Sample(101).Value);
        }

        [Test]
        private static void AGameClockPauses()
        {
            GameClock game = new GameClock(10, 100, 2), copy = default;
            MotionBlend blend = default;
            game.SetSpeed(10, 15, 0);
            Assert.Equal((104.0, 2.0), (game.Sample(12, out double speed), speed));
            Assert.True(game.TryGetServerTime(108, out double time) && time == 14 && !game.TryGetServerTime(111, out _));
            copy.Receive(game, ref blend, 12);
            Assert.Equal(110, copy.Sample(20, blend, out _));
        }

        [Test]
        private static void PosesGoBetweenSpaces()
        {
            var level = new MotionPose(new Vector3D(10, 0, 0));
            MotionPose turned = level.Turned(new Vector3D(0, 0, 1), Math.PI / 2);
            var seat = new MotionPose(new Vector3D(2, 0, 0));
            Assert.Near(2, turned.ToWorld(seat).Position.Y);
            Assert.Near(2, turned.ToLocal(turned.ToWorld(seat)).Position.X);
            Assert.Near(2, turned.PointToWorld(seat.Position).Y);
            Assert.Near(2, turned.PointToLocal(new Vector3D(10, 2, 0)).X);
            Assert.Near(2, MotionPose.Carry(level, turned, level.ToWorld(seat)).Position.Y);
            MotionPose between = MotionPose.Between(seat, level, 0.25, rate: 2);
            Assert.Equal((4.0, 16.0), (between.Position.X, between.Velocity.X));
            Rider rider = default;
            Assert.Near(12, rider.Draw(0, 1, level, seat).Position.X);
            rider.Draw(0.1, 0, null, seat);
            Assert.Near(2, rider.Draw(1, 0, null, seat).Position.X);
        }

        [Test]
        private static void APathIsTravelledByDistance()
        {
            Vector3D[] square = { default, new Vector3D(10, 0, 0), new Vector3D(10, 0, 10), new Vector3D(0, 0, 10) };
            using (var path = new MotionPath(square, new PathConfig { Shape = PathShape.Straight, Ends = PathEnds.Closed }))
            {
                Assert.Near(40, path.Length);
                Assert.Near(50, path.DistanceAhead(15, path.DistanceOfPoint(1)));
                Assert.Near(3, path.Sample(15, 3).Velocity.Z);
                var cars = new MotionPose[2];
                path.SampleCars(15, 0, 0, new double[] { 0, -8 }, cars);
                Assert.Near(7, cars[1].Position.X);
                Assert.Throws<ArgumentException>("poses", () => path.SampleCars(0, 0, 0, new double[3], cars));
            }
        }

        private static void SetZone(string zone)
        {
            Environment.SetEnvironmentVariable("TZ", zone);
            TimeZoneInfo.ClearCachedData();
        }
    }
}
