using System;

namespace Tickline.Tests
{
    internal static class RewindTests
    {
        private const ulong Platform = 1, Runner = 2, Crate = 3;

        private static readonly InputView Seen = new InputView { RenderTime = 10.5 / 60, FromTime = 9.0 / 60, ToTime = 12.0 / 60 };
        private static readonly RewindRay AtTheRunner = new RewindRay(new Vector3D(10.5, 5, -10), new Vector3D(0, 0, 1));

        private static RewindQuery Query => new RewindQuery { Tick = 20, RoundTrip = 0.1 };

        [Test]
        private static void AShotHitsWhatTheShooterSawAndMissesWithoutTheView()
        {
            using (RewindHistory history = Recorded())
            {
                Assert.True(history.Raycast(Query, Seen, AtTheRunner, out RewindHit hit));
                Assert.Equal((Runner, 0), (hit.Entity, hit.Hitbox));
                Assert.Near(9.5, hit.Distance);
                Assert.Near(-1, hit.Normal.Z);
                Assert.True(history.Raycast(Query, null, AtTheRunner, out hit) && hit.Entity == Crate);
                RewindQuery blind = Query;
                blind.Ignore(Runner);
                blind.Ignore(Crate);
                Assert.True(!history.Raycast(blind, Seen, AtTheRunner, out _));
                Assert.Equal(RewindClamp.None, history.CheckClaim(Query, Seen).Clamp);
                Assert.Equal(RewindClamp.Future, history.CheckClaim(Query, new InputView { RenderTime = 9, FromTime = 9, ToTime = 9 }).Clamp);
            }
        }

        [Test]
        private static void ListsFillFreshArrays()
        {
            using (RewindHistory history = Recorded())
            {
                var hits = new RewindHit[4];
                Assert.Equal((2, Runner, Crate), (history.RaycastAll(Query, Seen, AtTheRunner, hits), hits[0].Entity, hits[1].Entity));
                Assert.Equal(1, history.RaycastAll(Query, Seen, AtTheRunner, new RewindHit[1]));
                Assert.Equal(3, history.OverlapSphere(Query, Seen, new RewindSphere(default, 100), hits));
                Assert.Equal(3, history.GetPoses(Query, Seen, new RewindPose[8]));
                var hitboxes = new Hitbox[4];
                Assert.Equal((2, HitboxShape.Capsule), (history.GetHitboxes(Query, Seen, Runner, hitboxes), hitboxes[1].Shape));
                Assert.Equal(0, history.GetHitboxes(Query, Seen, 99, hitboxes));
                Assert.Equal(3, history.Stats.Entities);
                history.Clear();
                Assert.Equal(0, history.Stats.Ticks);
            }
        }

        [Test]
        private static void APredictedPlatformIsTakenAtTheTick()
        {
            using (RewindHistory history = Recorded())
            {
                RewindQuery query = Query;
                query.AddPredicted(Platform);
                Assert.True(history.TryGetPose(query, Seen, Runner, out RewindPose pose) && !history.TryGetPose(query, Seen, 99, out _));
                Assert.Near(20, pose.Position.X);
            }
        }

        [Test]
        private static void AQueryHoldsAsManyEntitiesAsItsArraysAndNoMore()
        {
            RewindQuery query = default;
            for (ulong entity = 0; entity < 8; entity++) query.Ignore(entity);
            for (ulong entity = 0; entity < 16; entity++) query.AddPredicted(entity);
            Assert.Throws<InvalidOperationException>("8", () => query.Ignore(8));
            Assert.Throws<InvalidOperationException>("16", () => query.AddPredicted(16));
        }

        [Test]
        private static void ListsReturnHowManyTheyWroteAndSayIfMoreWereFound()
        {
            using (RewindHistory history = Recorded())
            {
                var blast = new RewindSphere(default, 100);
                for (int room = 0; room <= 4; room++)
                {
                    (int, bool) ofTwo = (Math.Min(room, 2), room < 2), ofThree = (Math.Min(room, 3), room < 3);
                    Assert.Equal(ofTwo, (history.RaycastAll(Query, Seen, AtTheRunner, new RewindHit[room], out bool truncated), truncated));
                    Assert.Equal(ofThree, (history.OverlapSphere(Query, Seen, blast, new RewindHit[room], out truncated), truncated));
                    Assert.Equal(ofThree, (history.GetPoses(Query, Seen, new RewindPose[room], out truncated), truncated));
                    Assert.Equal(ofTwo, (history.GetHitboxes(Query, Seen, Runner, new Hitbox[room], out truncated), truncated));
                    Assert.Equal((0, false), (history.GetHitboxes(Query, Seen, 99, new Hitbox[room], out truncated), truncated));
                }
            }
        }

        [Test]
        private static void InitializersGiveALayerAndAnEndlessRay()
        {
            using (RewindHistory history = Empty())
            {
                history.BeginTick(20);
                Hitbox[] shape = { new Hitbox { Radius = 1 }, new Hitbox { Layers = 4, Radius = 2 } }, found = new Hitbox[2];
                history.Record(new RewindBody { Entity = Crate, Position = new Vector3D(0, 0, 5000) }, shape);
                Assert.Equal(2, history.RaycastAll(Query, null, new RewindRay { Direction = new Vector3D(0, 0, 1) }, new RewindHit[2]));
                history.GetHitboxes(Query, null, 99, found);
                Assert.Equal(1u, found[0].Layers);
                history.GetHitboxes(Query, null, Crate, found);
                Assert.Equal((1u, 4u), (found[0].Layers, found[1].Layers));
                history.Record(new RewindBody { Entity = Runner }, found);
            }
        }

        [Test]
        private static void WhatCouldNeverHitThrows()
        {
            using (RewindHistory history = Empty())
            {
                history.BeginTick(20);
                var ball = new Hitbox { Radius = 1 };
                Assert.Throws<ArgumentException>("Hitbox 0 has not been set", () => history.Record(default, new[] { default, ball }));
                Assert.Throws<ArgumentException>("Hitbox 1 has not been set", () => history.Record(default, new[] { ball, default }));
                Assert.Throws<TicklineException>("layers", () => history.Record(default, new[] { new Hitbox { Layers = 0, Radius = 1 } }));
                Assert.Throws<TicklineException>("max_distance", () => history.Raycast(Query, null, new RewindRay(default, AtTheRunner.Direction, 0), out _));
                Assert.Throws<TicklineException>("tick: has not been set", () => history.Raycast(new RewindQuery(), null, AtTheRunner, out _));
            }
        }

        [Test]
        private static void AHistoryTakesItsTickRateFromALiveClock()
        {
            var clock = new Clock(new ClockConfig { Role = ClockRole.Authority, TickRate = 10 });
            using (var history = new RewindHistory(clock))
            {
                clock.Dispose();
                history.BeginTick(20);
                Assert.Near(2, history.CheckClaim(Query, null).GrantedTime);
            }
            Assert.Throws<ObjectDisposedException>("Clock", () => _ = new RewindHistory(clock));
            Assert.Throws<ArgumentNullException>("clock", () => _ = new RewindHistory(null));
        }

        private static RewindHistory Empty()
        {
            using (Clock clock = Fixtures.Authority()) return new RewindHistory(clock);
        }

        /// <summary>A platform that carries the runner one unit a tick, in front of a crate.</summary>
        private static RewindHistory Recorded()
        {
            RewindHistory history = Empty();
            Hitbox[] runner = { Hitbox.Sphere(default, 0.5f), Hitbox.Capsule(new Vector3D(0, -2, 0), new Vector3D(0, 0.5, 0), 0.4f) };
            Hitbox[] crate = { Hitbox.Box(default, new Vector3D(1, 1, 1)) };
            for (int tick = 0; tick <= 20; tick++)
            {
                history.BeginTick(tick);
                history.Record(new RewindBody { Entity = Platform, Position = new Vector3D(tick, 0, 0) });
                history.Record(new RewindBody { Entity = Runner, Parent = Platform, Position = new Vector3D(0, 5, 0) }, runner);
                history.Record(new RewindBody { Entity = Crate, Position = new Vector3D(10.5, 5, 8) }, crate);
                if (tick % 3 == 0) history.MarkSent(RewindHistory.AllViewers, new[] { Crate });
            }
            return history;
        }
    }
}
