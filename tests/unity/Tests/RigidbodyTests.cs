using System;
using UnityEngine;
using static Tickline.Tests.Stage;

namespace Tickline.Tests
{
    internal static class RigidbodyTests
    {
        private const ulong Crate = 1;

        [Test]
        public static void ItIsKinematicWhenRemoteAndCostsNothingAsleep()
        {
            var party = new Party(1);
            party.Spawn(Crate, machine => Prefabs.Crate(machine, Vector3.up * 5));
            Run(4);
            Assert.True(party[1].Get<Rigidbody>(Crate).isKinematic && party.Host.Get<Rigidbody>(Crate).IsSleeping());
            Assert.Near(0.25, party[1].PlaceOf(Crate).y, 0.01);
            long updates = party.Host.Network.Server.GetConnectionStats(1).UpdatesSent;
            Run(3);
            Assert.True(updates > 20 && party.Host.Network.Server.GetConnectionStats(1).UpdatesSent == updates);
        }

        [Test]
        public static void ItsVelocitiesAreHandedOverBothWays()
        {
            var party = new Party(1);
            party.Spawn(Crate, machine => Prefabs.Crate(machine, Vector3.up * 500));
            party.Host.Get<TicklineTransform>(Crate).Authority = SyncAuthority.Owner;
            (party.Host.Get<Rigidbody>(Crate).velocity, party.Host.Get<Rigidbody>(Crate).angularVelocity) = (Vector3.right * 4, Vector3.up * 2);
            foreach (int owner in new[] { 1, 0 })
            {
                Run(1);
                party.Host.Get<TicklineIdentity>(Crate).Owner = (ulong)owner;
                Run(1);
                Rigidbody body = party[owner].Get<Rigidbody>(Crate);
                Assert.True(!body.isKinematic && party[1 - owner].Get<Rigidbody>(Crate).isKinematic && body.velocity.y < -15);
                Assert.Near(6, body.velocity.x + body.angularVelocity.y, 0.03);
            }
        }

        [Test]
        public static void OfTwoGrabsOneIsRefusedAndTheCrateGoesToTheOtherHand()
        {
            Party party = Open();
            int refusals = 0;
            for (int id = 1; id <= 2; id++)
            {
                party[id].Get<TicklineRigidbody>(Crate).GrabRefused += () => refusals++;
                party[id].Get<TicklineRigidbody>(Crate).Grab(HandOf(party[id], id));
                Run(0.05);
            }
            Assert.True(party[1].Get<TicklineRigidbody>(Crate).IsHeld && party[2].Get<TicklineRigidbody>(Crate).IsHeld);
            Run(1);
            Assert.True(refusals == 1 && !party[2].Get<TicklineRigidbody>(Crate).IsHeld);
            foreach (Machine machine in party.Machines) Assert.Near(0, Distance(HandOf(machine, 1).position, machine.PlaceOf(Crate)), 0.01);

            party.Host.Get<TicklineRigidbody>(Crate).GrabRefused += () => refusals++;
            party.Host.Get<TicklineRigidbody>(Crate).Grab(HandOf(party.Host, 2));
            Assert.Equal(2, refusals);
        }

        [Test]
        public static void TheServerMayRefuseAndTheCrateGoesBack()
        {
            Party party = Open();
            Vector3 rest = party[1].PlaceOf(Crate);
            int refusals = 0;
            party[1].Get<TicklineRigidbody>(Crate).GrabRefused += () => refusals++;
            party.Host.Get<TicklineRigidbody>(Crate).CanGrab = client => client != 1;
            party[1].Get<TicklineRigidbody>(Crate).Grab(HandOf(party[1], 1));
            Run(1, () => Assert.Near(0, Distance(rest, party[2].PlaceOf(Crate)), 0.01));
            Assert.True(refusals == 1 && Distance(rest, party[1].PlaceOf(Crate)) < 0.01 && party[1].Get<Rigidbody>(Crate).isKinematic);
        }

        [Test]
        public static void AThrowBeforeTheServersAnswerFliesAndComesToRestEverywhere()
        {
            Party party = Open();
            TicklineRigidbody crate = party[1].Get<TicklineRigidbody>(Crate);
            crate.Grab(HandOf(party[1], 1));
            Run(2 * FrameTime);
            crate.Throw(new Vector3(0, 3, 5));
            float last = crate.transform.position.z;
            Run(5, () =>
            {
                Assert.True(crate.transform.position.z - last > -0.01 && crate.transform.position.z - last < 0.05);
                last = crate.transform.position.z;
            });
            Assert.True(last > 5 && party.Host.Get<TicklineTransform>(Crate).HasAuthority);
            Assert.Near(last, party[2].PlaceOf(Crate).z, 0.01);
        }

        [Test]
        public static void ACrateFallsWhenItsHolderLeavesOrTheServerTeleportsIt()
        {
            Party party = Open();
            party[2].Get<TicklineRigidbody>(Crate).Grab(HandOf(party[2], 2));
            Run(1);
            party.Host.Get<TicklineTransform>(Crate).Teleport(new Vector3(0, 1, 9), Quaternion.identity);
            Run(2);
            Assert.True(!party[2].Get<TicklineRigidbody>(Crate).IsHeld && Distance(new Vector3(0, 0.25f, 9), party[2].PlaceOf(Crate)) < 0.01);

            party[2].Get<TicklineRigidbody>(Crate).Grab(HandOf(party[2], 2));
            Run(1);
            Assert.True(party[1].PlaceOf(Crate).y > 1);
            party[2].Network.enabled = false;
            Run(3);
            Assert.Near(0.25, party[1].PlaceOf(Crate).y, 0.01);
        }

        [Test]
        public static void ACrateFallsFromTheHandOfAHolderThatIsGone()
        {
            Action<Party, ulong>[] endings =
            {
                (party, player) => party.Despawn(player),
                (party, player) => party.Machines.ForEach(machine => UnityEngine.Object.Destroy(machine.Objects[player])),
                (party, player) => party.Machines.ForEach(machine => machine.Objects[player].SetActive(false)),
                (party, player) => party.Host.Objects[player].SetActive(false),
            };
            foreach (Action<Party, ulong> end in endings)
            {
                for (int holder = 0; holder <= 1; holder++) AssertDrops(Open(), holder, party => end(party, 11));
            }
        }

        [Test]
        public static void ACrateFallsWhenItsHolderNoLongerHasIt()
        {
            AssertDrops(Open(), 1, party => party.Host.Get<TicklineIdentity>(Crate).Observers = client => client != 1);
            AssertDrops(Open(), 1, party => UnityEngine.Object.Destroy(party[1].Objects[Crate]));

            Party owned = Open();
            (owned.Host.Get<TicklineTransform>(Crate).Authority, owned.Host.Get<TicklineIdentity>(Crate).Owner) = (SyncAuthority.Owner, 2);
            AssertDrops(owned, 1, party => party[1].Network.enabled = false);
        }

        [Test]
        public static void TheHostGrabsByTheSameRulesAsAClient()
        {
            Party party = Open();
            TicklineRigidbody crate = party.Host.Get<TicklineRigidbody>(Crate);
            int refusals = 0;
            crate.GrabRefused += () => refusals++;
            foreach ((bool isGrabbable, bool isAllowed) in new[] { (true, false), (false, true), (true, true) })
            {
                (crate.IsGrabbable, crate.CanGrab) = (isGrabbable, machine => isAllowed && machine == party.Host.Bridge.HostId);
                crate.Grab(HandOf(party.Host, 1));
                Assert.Equal(isGrabbable && isAllowed, crate.IsHeld);
            }
            Assert.Equal(2, refusals);
        }

        [Test]
        public static void AThrowBeginsWithNoLongStepAnywhere()
        {
            const float Speed = 6;
            for (int frames = 0; frames < 5; frames++)
            {
                Party party = Open();
                party[1].Get<TicklineRigidbody>(Crate).Grab(SteadyHandOf(party[1]));
                Run(1 + frames * FrameTime);
                party[1].Get<TicklineRigidbody>(Crate).Throw(new Vector3(Speed, 4, 0));
                float[] last = party.Machines.ConvertAll(machine => machine.PlaceOf(Crate).x).ToArray();
                Run(0.8, () =>
                {
                    foreach (int other in new[] { 0, 2 })
                    {
                        double speed = (party[other].PlaceOf(Crate).x - last[other]) / FrameTime;
                        Assert.True(speed > -0.5 && speed < 1.5 * Speed, $"{speed} m/s on machine {other}");
                        last[other] = party[other].PlaceOf(Crate).x;
                    }
                });
            }
        }

        private static void AssertDrops(Party party, int holder, Action<Party> end)
        {
            TicklineRigidbody crate = party[holder].Get<TicklineRigidbody>(Crate);
            crate.Grab(SteadyHandOf(party[holder]));
            Run(1);
            Machine[] watchers = { party.Host, party[2] };
            Vector3 held = party.Host.PlaceOf(Crate);
            end(party);
            Run(3, () => Array.ForEach(watchers, machine => Assert.Near(held.x, machine.PlaceOf(Crate).x, 0.1)));
            Assert.True(held.y > 2 && !crate.IsHeld);
            foreach (Machine machine in watchers)
            {
                Assert.Near(0.25, machine.PlaceOf(Crate).y, 0.01);
                Assert.True(machine.Get<TicklineTransform>(Crate).Parent == null);
            }
            party[2].Get<TicklineRigidbody>(Crate).Grab(HandOf(party[2], 2));
            Run(1);
            Assert.True(party[2].Get<TicklineRigidbody>(Crate).IsHeld);
        }

        private static Transform HandOf(Machine machine, int player) => machine.Objects[10 + (ulong)player].transform.Find("Arm/Hand");

        private static Transform SteadyHandOf(Machine machine) => machine.Objects[11].transform.Find("Steady Hand");

        private static Party Open()
        {
            var party = new Party(2, new SimulatedLink { RoundTrip = 100 });
            party.Spawn(Crate, machine => Prefabs.Crate(machine, default));
            foreach (ulong id in new ulong[] { 1, 2 }) party.Spawn(10 + id, machine => Prefabs.Figure(machine, new Vector3(3 * id, 2, 0), SyncAuthority.Owner), id);
            Run(2);
            party.Machines.ForEach(machine => machine.Empty("Steady Hand", machine.Objects[11].transform, new Vector3(1, 0.5f, 0)));
            return party;
        }
    }
}
