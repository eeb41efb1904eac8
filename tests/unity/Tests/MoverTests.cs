using System;
using UnityEngine;
using static Tickline.Tests.Stage;

namespace Tickline.Tests
{
    internal static class MoverTests
    {
        [Test]
        public static void AClientsElevatorIsWhereTheServersIsAtTheTimeDrawn()
        {
            foreach (MoverTime drawnAt in Enum.GetValues(typeof(MoverTime)))
            {
                using Feed feed = Feed.Steady();
                TicklineMover lift = AddLift(feed.Server), copy = AddLift(null);
                copy.DrawnAt = drawnAt;
                lift.Changed += () => copy.Receive(lift.State);
                Run(1);
                lift.Shuttle(1, 0.5);
                double highest = 0;
                Run(10, () =>
                {
                    Frame frame = feed.Client.Clock.Frame;
                    double time = drawnAt == MoverTime.RemotePlayers ? frame.RenderTime
                        : frame.PredictedTime - (drawnAt == MoverTime.InterpolatedPlayer ? 1.0 / 60 : 0);
                    Assert.Near(0, Distance(lift.PoseAt(time).Position.ToUnity(), copy.transform.position));
                    highest = Math.Max(highest, copy.transform.position.y);
                });
                Assert.Near(5, highest);
            }
        }

        [Test]
        public static void AZeroDurationArrivesAtOnce()
        {
            using Feed feed = Feed.Steady();
            TicklineMover lift = AddLift(feed.Server);
            lift.Duration = 0;
            Run(1);
            lift.SendTo(1);
            Run(1, () => Assert.True(lift.Drawn.Value == 0 || lift.Drawn.Value == 1));
            Assert.Equal(1, lift.Drawn.Value);
        }

        [Test]
        public static void TheInspectorsLongestSettingsAreAccepted()
        {
            using Feed feed = Feed.Steady();
            TicklineMover lift = AddLift(feed.Server);
            (feed.Server.TickRate, feed.Server.TicksPerSnapshot, lift.RoundTrip) = (1, 10, 30);
            (feed.Client.Clock.TickRate, feed.Client.Clock.TicksPerSnapshot, feed.Client.Clock.MinInputDelay) = (1, 10, 1);
            (feed.Client.MaxExtrapolation, feed.Client.FadeTime) = (1, 1);
            Run(2);
            Assert.Equal(Status.Ok, lift.SendTo(1));
        }

        [Test]
        public static void LateNewsMakesNoJump()
        {
            using Feed feed = Feed.Steady();
            TicklineMover lift = AddLift(feed.Server), copy = AddLift(null);
            Run(1);
            copy.Receive(lift.State);
            lift.SendTo(1);
            Run(1);
            Assert.Equal(Status.MotionLate, copy.Receive(lift.State));
            float last = copy.transform.position.y;
            Run(2, () =>
            {
                Assert.Near(last, copy.transform.position.y, 0.1);
                last = copy.transform.position.y;
            });
            Assert.Near(5, last);
        }

        [Test]
        public static void ADoorSwingsAboutItsHingeStopsAndShuts()
        {
            Open();
            AddAuthority();
            TicklineMover door = Add<TicklineMover>();
            (door.Degrees, door.Curve) = (90, EaseCurve.Linear);
            int changes = 0;
            door.Changed += () => changes++;
            door.Toggle();
            Assert.Equal(Status.MotionUnchanged, door.SendTo(1));
            Run(2);
            Assert.Near(90, Yaw(door.transform), 1e-3);
            door.Toggle();
            Run(0.5);
            door.Stop();
            Run(2);
            Assert.Near(45, Yaw(door.transform), 1);
            Assert.Equal(3, changes);
            door.PlaceAt(2.1);
            Assert.Near(90, Yaw(door.transform), 1e-3);
        }

        [Test]
        public static void ASpawnedMoverCanBeGivenItsPlaceAfterAwake()
        {
            Open();
            TicklineMover lift = AddLift(AddAuthority());
            (lift.RestPosition, lift.RestRotation) = (new Vector3(7, 0, 0), Quaternion.LookRotation(new Vector3(1, 0, 0)));
            lift.SendTo(1);
            Run(3);
            Assert.Near(0, Distance(new Vector3(7, 4, 0), lift.transform.position));
            Assert.Near(90, Yaw(lift.transform), 1e-3);
        }

        [Test]
        public static void AnOrderWaitsForTheSlowestClient()
        {
            Open();
            TicklineMover lift = AddLift(AddAuthority());
            lift.RoundTrip = 0.25;
            Run(1);
            lift.SendTo(1);
            Run(0.45, () => Assert.Equal(0, lift.Drawn.Value));
            Run(0.1);
            Assert.True(lift.Drawn.Value > 0);
        }

        [Test]
        public static void AfterARestartItStaysPutAndClientsFollowAgain()
        {
            using Feed feed = Feed.Steady();
            TicklineMover lift = AddLift(feed.Server), copy = AddLift(null);
            feed.Server.Ticked += _ => copy.Receive(lift.State);
            for (int order = 0; order < 5; order++)
            {
                lift.Toggle();
                Run(3);
            }
            feed.Server.Restart();
            Run(3, () => Assert.Near(5, lift.transform.position.y));
            lift.SendTo(0.5);
            Run(3);
            Assert.Near(3, copy.transform.position.y);
        }

        [Test]
        public static void AStateSentOnlyOnceOutlastsTheClientsReset()
        {
            using Feed feed = Feed.Steady();
            TicklineMover lift = AddLift(feed.Server), copy = AddLift(null);
            lift.Changed += () => copy.Receive(lift.State);
            Run(10);
            lift.SendTo(1);
            Run(3);
            feed.Server.Restart();
            Run(3);
            Assert.Near(5, copy.transform.position.y);
        }

        [Test]
        public static void ARoundTripThatIsNotMeasuredYetCountsAsZero()
        {
            Open();
            TicklineMover lift = AddLift(AddAuthority());
            lift.RoundTrip = -1;
            lift.SendTo(1);
            Run(2.5);
            Assert.Near(5, lift.transform.position.y);
        }

        [Test]
        public static void AnOrderWithNoAuthoritySaysWhatIsMissing()
        {
            Open();
            TicklineMover lift = AddLift(null);
            Run(0.1);
            Assert.Throws<InvalidOperationException>("add a TicklineClock", () => lift.Toggle());
            Add<TicklineClock>();
            Assert.Throws<InvalidOperationException>("only on the authority", () => lift.SendTo(1));
        }

        private static TicklineMover AddLift(TicklineClock clock)
        {
            var cabin = new GameObject("Lift");
            cabin.transform.position = new Vector3(2, 1, 0);
            TicklineMover lift = cabin.AddComponent<TicklineMover>();
            (lift.Clock, lift.Travel, lift.Duration) = (clock, new Vector3(0, 4, 0), 2);
            return lift;
        }
    }
}
