using System;
using System.Linq;
using StandIn;
using UnityEngine;
using static Tickline.Tests.Stage;
using Object = UnityEngine.Object;

namespace Tickline.Tests
{
    /// <summary>The options of a <see cref="TicklineTransform"/>.</summary>
    internal static class SyncTests
    {
        private static readonly SimulatedLink Steady = new SimulatedLink { RoundTrip = 100 };

        [Test]
        public static void MotionInUnevenFramesIsDrawnAtItsTrueTime()
        {
            var party = new Party(1, Steady);
            party.Spawn(1, Gliding);
            Run(3);
            var random = new System.Random(1);
            for (int frame = 0; frame < 1000; frame++)
            {
                Engine.RunFrame(0.003 + 0.02 * random.NextDouble());
                Assert.Near(5 * party[1].Network.Frame.RenderTime, party[1].PlaceOf(1).x, 0.01);
            }
        }

        [Test]
        public static void MotionInTicksIsDrawnAtItsTrueTime()
        {
            var party = new Party(1, Steady);
            party.Spawn(1, Prefabs.Prop);
            party.Host.Get<TicklineTransform>(1).MovesInTicks = true;
            party.Host.Network.Ticked += tick => party.Host.Objects[1].transform.position = Vector3.right * (float)(5 * tick.Time);
            Run(3);
            Run(1, () => Assert.Near(5 * party[1].Network.Frame.RenderTime, party[1].PlaceOf(1).x, 0.01));
        }

        [Test]
        public static void OnlyWhatIsChosenTravelsInTheChosenSpaceAndPrecision()
        {
            var party = new Party(1);
            party.Spawn(1, machine =>
            {
                GameObject root = Prefabs.Prop(machine);
                TicklineTransform whole = root.GetComponent<TicklineTransform>(), part = root.AddComponent<TicklineTransform>();
                (whole.SyncRotation, whole.SyncScale, whole.Precision) = (false, true, TransformPrecision.Fine);
                (part.Target, part.SyncParent, part.Space) = (machine.Empty("Part", root.transform).transform, false, Space.Self);
                return root;
            });
            Run(1);
            (Transform there, Transform here) = (party.Host.Objects[1].transform, party[1].Objects[1].transform);
            (there.position, there.rotation, there.localScale) = (new Vector3(1.2341f, 0, 0), Quaternion.Euler(0, 90, 0), new Vector3(2, 3, 4));
            there.Find("Part").localPosition = new Vector3(0.5012f, 0, 0);
            Run(1);
            Assert.Near(1.234, here.position.x);
            Assert.Near(0, Yaw(here) + Distance(there.localScale, here.localScale), 1e-3);
            Assert.Near(0, Distance(new Vector3(0.5f, 0, 0), here.Find("Part").localPosition), 1e-4);
        }

        [Test]
        public static void AChangeOfParentTakesEffectAtPlaybackWithNoStep()
        {
            var party = new Party(1, Steady);
            party.Spawn(1, Gliding);
            party.Spawn(2, Prefabs.Prop);
            party.Host.Objects[1].transform.localScale = Vector3.one * 2;
            Run(2);
            Transform child = party.Host.Objects[2].transform, drawn = party[1].Objects[2].transform;
            Vector3 last = drawn.position;
            void ExpectNoStep()
            {
                Assert.True(Distance(last, drawn.position) < 2 * 5 * FrameTime, $"a step of {Distance(last, drawn.position)}");
                last = drawn.position;
            }
            child.SetParent(party.Host.Objects[1].transform, true);
            Run(1, ExpectNoStep);
            Assert.Equal(party[1].Objects[1].transform, party[1].Get<TicklineTransform>(2).Parent);
            Assert.Near(child.position.x - party.Host.PlaceOf(1).x, drawn.position.x - party[1].PlaceOf(1).x, 0.01);
            child.SetParent(null, true);
            Run(1, ExpectNoStep);
            Assert.Near(child.position.x, drawn.position.x, 0.01);
        }

        [Test]
        public static void AnAttachedObjectOutlivesItsParent()
        {
            var party = new Party(1, Steady);
            party.Spawn(1, Gliding);
            party.Spawn(2, Prefabs.Prop);
            Run(1);
            party.Host.Get<TicklineTransform>(2).Attach(party.Host.Objects[1].transform);
            Run(1);
            party.Despawn(1);
            Run(1, () => Assert.Near(4.5, party[1].PlaceOf(2).x, 0.7));
            Assert.Near(5, party[1].PlaceOf(2).x, 0.1);
        }

        [Test]
        public static void TwoObjectsThatAreAttachedToEachOtherStayWhereTheyAre()
        {
            var party = new Party(1, Steady);
            party.Spawn(1, Prefabs.Prop);
            party.Spawn(2, Prefabs.Prop, 1);
            party.Host.Get<TicklineTransform>(2).Authority = SyncAuthority.Owner;
            party.Host.Objects[1].transform.position = Vector3.right;
            Run(2);
            party.Host.Get<TicklineTransform>(1).Attach(party.Host.Objects[2].transform);
            party[1].Get<TicklineTransform>(2).Attach(party[1].Objects[1].transform);
            Run(3);
            foreach (Machine machine in party.Machines) Assert.Near(0, Distance(Vector3.right, machine.PlaceOf(1)) + machine.PlaceOf(2).magnitude, 0.02);
        }

        [Test]
        public static void AChangeOfOwnerShowsAThirdPlayerNoStep()
        {
            var party = new Party(3, Steady);
            party.Spawn(1, machine =>
            {
                GameObject prop = Prefabs.Prop(machine);
                prop.GetComponent<TicklineTransform>().Authority = SyncAuthority.Owner;
                return Prefabs.Moved(prop, _ => prop.transform.position += Vector3.right * Time.deltaTime);
            });
            Run(2);
            foreach (ulong? owner in new ulong?[] { 1, 2, 0, 1, null })
            {
                party.Host.Get<TicklineIdentity>(1).Owner = owner;
                float last = party[3].PlaceOf(1).x, start = last;
                Run(2, () =>
                {
                    Assert.True(Math.Abs(party[3].PlaceOf(1).x - last) < 0.03, $"a step of {party[3].PlaceOf(1).x - last}");
                    last = party[3].PlaceOf(1).x;
                });
                Assert.True(last - start > 1.4);
                Assert.Equal(party[(int)(owner ?? 0)], party.Machines.Single(machine => machine.Get<TicklineTransform>(1).HasAuthority));
            }
        }

        [Test]
        public static void AShortTeleportIsMarkedByWhoeverMayAndALongOneNeedsNoCode()
        {
            var party = new Party(2);
            party.Spawn(1, Prefabs.Prop, 1);
            party.Host.Get<TicklineTransform>(1).Authority = SyncAuthority.Owner;
            Run(2);
            Assert.Throws<InvalidOperationException>("server or its owner", () => party[2].Get<TicklineTransform>(1).Teleport(default, Quaternion.identity));
            Assert.Throws<InvalidOperationException>("authority", () => party[2].Get<TicklineTransform>(1).Attach(null));
            float from = 0;
            void Expect(float to, Action<Vector3> teleport)
            {
                teleport(Vector3.right * to);
                Run(1, () => Assert.True(party.Machines.TrueForAll(machine => Math.Min(Math.Abs(machine.PlaceOf(1).x - from), Math.Abs(machine.PlaceOf(1).x - to)) < 0.01)));
                Assert.True(party.Machines.TrueForAll(machine => Math.Abs(machine.PlaceOf(1).x - to) < 0.01));
                from = to;
            }
            Expect(2, place => party[1].Get<TicklineTransform>(1).Teleport(place, Quaternion.identity));
            Expect(4, place => party.Host.Get<TicklineTransform>(1).Teleport(place, Quaternion.identity));
            Expect(100, place => party[1].Objects[1].transform.position = place);
        }

        [Test]
        public static void AnObjectIsShownAndHiddenAtPlaybackAndOnlyToObservers()
        {
            var party = new Party(2, Steady);
            Run(2);
            double spawned = party.Host.Network.Frame.ServerTime;
            party.Spawn(1, Gliding);
            party.Host.Get<TicklineIdentity>(1).Observers = client => client == 1;
            Run(1, () => Assert.True(!party[2].Shows(1) && (party[1].Shows(1) == party[1].Network.Frame.RenderTime > spawned || party[1].Network.Frame.RenderTime - spawned < 0.03)));
            Assert.True(party[1].Shows(1) && party[2].Network.Client.Stats.Entities == 0);
            party.Host.Get<TicklineIdentity>(1).Observers = null;
            Run(0.3);
            Assert.True(party[2].Shows(1));

            float end = party.Host.PlaceOf(1).x, last = 0;
            party.Despawn(1);
            Run(1, () => last = party[1].Shows(1) ? party[1].PlaceOf(1).x : last);
            Assert.True(party[1].Objects[1] == null);
            Assert.Near(end, last, 0.15);
        }

        [Test]
        public static void AGameGoesOnAfterARecompileAndLeavesNoNativeObjectBehind()
        {
            Engine.Stop();
            Library.DisposeAll();
            var party = new Party(1);
            party.Spawn(1, Prefabs.Prop);
            party.Spawn(2, machine => Prefabs.Lift(machine, default));
            Run(2);
            Engine.ReloadAssemblies();
            party.Host.Objects[1].transform.position = Vector3.one;
            float highest = 0;
            Run(2.5, () => highest = System.Math.Max(highest, party[1].PlaceOf(2).y));
            Assert.Near(0, Distance(Vector3.one, party[1].PlaceOf(1)), 0.01);
            Assert.Near(3.01, highest, 1e-3);
            Object.Destroy(party.Host.Get<TicklineTransform>(1));
            Run(1);
            Assert.True(!party[1].Get<TicklineTransform>(1).IsSpawned);
            Engine.Stop();
            Assert.Equal(0, Library.LiveObjects);
        }

        private static GameObject Gliding(Machine machine)
        {
            GameObject prop = Prefabs.Prop(machine);
            return Prefabs.Moved(prop, _ => prop.transform.position = Vector3.right * (float)(5 * machine.Network.Frame.ServerTime));
        }
    }
}
