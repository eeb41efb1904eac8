using System;
using System.Collections.Generic;
using System.Linq;
using StandIn;
using UnityEngine;
using static Tickline.Tests.Stage;

namespace Tickline.Tests
{
    internal static class LiftTests
    {
        [Test]
        public static void AClientsCallGivesEveryMachineEachEventOnceAndALateJoinerNoStaleOne()
        {
            var party = new Party(1);
            var heard = new Dictionary<Machine, string>();
            party.Spawn(1, machine =>
            {
                TicklineLift lift = Prefabs.Lift(machine, default, LiftService.OnCall).GetComponent<TicklineLift>();
                lift.Stops = new[] { 0, 3, 5 }.Select(height => new LiftStop { Offset = Vector3.up * height }).ToArray();
                heard[machine] = "";
                lift.Departed.AddListener(stop => heard[machine] += $"to {stop},");
                lift.Arrived.AddListener(stop => heard[machine] += $"at {stop} {lift.transform.position.y:F0},");
                return lift.gameObject;
            });
            Run(2);
            party[1].Get<TicklineLift>(1).Call(2);
            Run(2);
            Machine late = party.Join();
            Run(4, () => Assert.True(!late.Shows(1) || Math.Abs(late.PlaceOf(1).y - party.Host.PlaceOf(1).y) < 0.15));
            party.Host.Get<TicklineLift>(1).SetHeld(true);
            late.Get<TicklineLift>(1).Call(1);
            Run(2);
            Assert.Equal(2, late.Get<TicklineLift>(1).Stop);
            party.Host.Get<TicklineLift>(1).SetHeld(false);
            Run(3);
            Assert.Equal(("to 2,at 2 5,to 1,at 1 3,", heard[party.Host], "at 2 5,to 1,at 1 3,"), (heard[party.Host], heard[party[1]], heard[late]));

            party.Host.Get<TicklineLift>(1).ClientsMayCall = false;
            late.Get<TicklineLift>(1).Toggle();
            Run(2);
            Assert.Equal(1, late.Get<TicklineLift>(1).TargetStop);
            Assert.Throws<ArgumentOutOfRangeException>("no 3", () => late.Get<TicklineLift>(1).Call(3));
        }

        [Test]
        public static void ADoorRidesALiftAndShutsByItself()
        {
            var party = new Party(1);
            party.Spawn(1, machine =>
            {
                GameObject lift = Prefabs.Lift(machine, default);
                TicklineLift door = machine.Empty("Door", lift.transform, Vector3.right).AddComponent<TicklineLift>();
                (door.Stops[1], door.HomeStop) = (new LiftStop { Angles = new Vector3(0, 90, 0) }, 0);
                return lift;
            });
            Run(1);
            TicklineLift own = party[1].Objects[1].transform.Find("Door").GetComponent<TicklineLift>();
            own.Toggle();
            double widest = 0;
            Run(6, () =>
            {
                Assert.Near(0, Distance(party[1].PlaceOf(1) + Vector3.right, own.transform.position));
                widest = Math.Max(widest, Yaw(own.transform));
            });
            Assert.Near(90, widest + Yaw(own.transform), 1e-3);
        }

        [Test]
        public static void AKinematicLiftCarriesACrateSidewaysByFriction()
        {
            var party = new Party(1);
            party.Spawn(1, machine =>
            {
                GameObject lift = Prefabs.Lift(machine, Vector3.up).AddComponent<Rigidbody>().gameObject;
                lift.GetComponent<TicklineLift>().Stops[1].Offset = Vector3.right * 6;
                return lift;
            });
            party.Spawn(2, machine => Prefabs.Crate(machine, Vector3.up * 1.01f));
            Run(1);
            double furthest = 0;
            Run(10, () =>
            {
                foreach (Machine machine in party.Machines) Assert.Near(machine.PlaceOf(1).x, machine.PlaceOf(2).x, 0.03);
                furthest = Math.Max(furthest, party[1].PlaceOf(2).x);
            });
            Assert.Near(6, furthest, 0.03);
        }

        [Test]
        public static void ARiderWalksOnAndOffWithNoStepForOthers()
        {
            var party = new Party(2, new SimulatedLink { RoundTrip = 100 });
            party.Spawn(1, machine =>
            {
                GameObject lift = Prefabs.Lift(machine, default);
                lift.GetComponent<TicklineLift>().Stops[1].Offset = Vector3.forward * 2;
                return lift;
            });
            party.Spawn(2, machine =>
            {
                GameObject player = Prefabs.Figure(machine, new Vector3(-8, 1.08f, 0), SyncAuthority.Owner).AddComponent<TicklineRider>().gameObject;
                CharacterController controller = player.AddComponent<CharacterController>();
                return Prefabs.Moved(player, _ => controller.Move(new Vector3(2, -2, 0) * Time.deltaTime));
            }, 1);
            Run(1.5);
            (Vector3 last, int aboard) = (party[2].PlaceOf(2), 0);
            Run(7, () =>
            {
                Assert.True(Distance(last, party[2].PlaceOf(2)) < 0.06, $"a step of {Distance(last, party[2].PlaceOf(2))}");
                (last, aboard) = (party[2].PlaceOf(2), aboard + (party[1].Get<TicklineRider>(2).Lift != null ? 1 : 0));
            });
            Assert.True(aboard > 500 && aboard < 700 && party[2].Get<TicklineTransform>(2).Parent == null);
            Assert.Near(party[1].PlaceOf(2).z, last.z, 0.01);
        }

        [Test]
        public static void TheHostSeesARiderGlideOnAndOffAMovingDeck()
        {
            Party party = OpenFerry(new Vector3(-8, 1.08f, 6), Vector3.right * 3);
            (float last, double fastest, int aboard) = (party.Host.PlaceOf(2).z, 0, 0);
            Run(5, () =>
            {
                (last, fastest) = (party.Host.PlaceOf(2).z, Math.Max(fastest, Math.Abs(party.Host.PlaceOf(2).z - last) / FrameTime));
                aboard += party.Host.Get<TicklineTransform>(2).Parent != null ? 1 : 0;
            });
            Assert.True(fastest < 8 && aboard > 300 && party.Host.Get<TicklineTransform>(2).Parent == null, $"{fastest} m/s, {aboard} frames");
            Assert.Near(party[1].PlaceOf(2).z, last, 0.01);
        }

        [Test]
        public static void ATeleportOffADeckIsNotFaded()
        {
            foreach (int caller in new[] { 0, 1 })
            {
                Party party = OpenFerry(Vector3.up * 1.1f, default);
                party[caller].Get<TicklineTransform>(2).Teleport(new Vector3(8, 1.08f, 3), Quaternion.identity);
                Run(1, () => party.Machines.ForEach(machine => Assert.Near(4, Math.Abs(machine.PlaceOf(2).x - 4), 0.01)));
                Assert.Near(8, party.Host.PlaceOf(2).x, 0.01);
            }
        }

        [Test]
        public static void ALiftGoesOnWithItsRiderFromWhereItStands()
        {
            Action<Party>[] changes =
            {
                party => party.Host.Network.Restart(),
                party =>
                {
                    party.Host.Bridge.enabled = false;
                    (party[1].Bridge.Server, party[2].Bridge.Server, party[1].Get<TicklineIdentity>(2).Owner) = (null, party[1].Bridge, 2);
                },
            };
            foreach (Action<Party> change in changes)
            {
                foreach (double seconds in new[] { 2.0, 5 }) AssertGoesOn(seconds, change);
            }
        }

        [Test]
        public static void ALiftThatIsMovedOutOfPlayBeginsAfreshThere()
        {
            var party = new Party(0);
            party.Spawn(1, machine => Prefabs.Lift(machine, default, LiftService.OnCall));
            Run(0.1);
            party.Host.Get<TicklineLift>(1).Call(1);
            Run(3);
            party.Host.Objects[1].SetActive(false);
            Run(0.1);
            party.Host.Objects[1].transform.position = Vector3.right;
            party.Host.Objects[1].SetActive(true);
            Run(1);
            Assert.True(party.Host.Get<TicklineLift>(1).Stop == 0 && Distance(Vector3.right, party.Host.PlaceOf(1)) < 1e-4);
        }

        private static void AssertGoesOn(double secondsAfterCall, Action<Party> change)
        {
            var party = new Party(2);
            party.Spawn(1, machine =>
            {
                GameObject lift = Prefabs.Lift(machine, default, LiftService.OnCall);
                lift.GetComponent<TicklineLift>().Stops[1].Offset = Vector3.up * 6;
                return lift;
            });
            party.Spawn(2, machine => Walker(machine, Vector3.up * 1.1f, default), 2);
            Run(2);
            party.Host.Get<TicklineLift>(1).Call(1);
            Run(secondsAfterCall);
            float height = party[1].PlaceOf(1).y;
            change(party);
            Run(6, () => party.Machines.ForEach(machine => Assert.True(machine.PlaceOf(1).y > height - 0.1)));
            foreach (int id in new[] { 1, 2 })
            {
                Assert.Equal(1, party[id].Get<TicklineLift>(1).Stop);
                Assert.Near(6.01, party[id].PlaceOf(1).y, 1e-3);
                Assert.Near(7.09, party[id].PlaceOf(2).y, 0.02);
            }
            party[2].Get<TicklineLift>(1).Call(0);
            Run(6);
            Assert.Near(0.01, party[2].PlaceOf(1).y, 1e-3);
        }

        /// <summary>A deck that has just set off at 3 m/s, and a client's player.</summary>
        private static Party OpenFerry(Vector3 start, Vector3 walk)
        {
            var party = new Party(2, new SimulatedLink { RoundTrip = 250 });
            party.Spawn(1, machine =>
            {
                TicklineLift lift = Prefabs.Lift(machine, default).GetComponent<TicklineLift>();
                (lift.Stops[1].Offset, lift.Curve, lift.Speed) = (Vector3.forward * 30, EaseCurve.Linear, 3);
                return lift.gameObject;
            });
            party.Spawn(2, machine => Walker(machine, start, walk), 1);
            Run(1.5);
            return party;
        }

        private static GameObject Walker(Machine machine, Vector3 start, Vector3 walk)
        {
            GameObject player = Prefabs.Prop(machine);
            (player.transform.position, player.GetComponent<TicklineTransform>().Authority) = (start, SyncAuthority.Owner);
            CharacterController controller = player.AddComponent<CharacterController>();
            return Prefabs.Moved(player.AddComponent<TicklineRider>().gameObject, _ => controller.Move((walk + Vector3.down * 2) * Time.deltaTime));
        }
    }
}
