using System;
using System.Collections.Generic;
using System.Linq;
using StandIn;
using UnityEngine;
using static Tickline.Tests.Stage;

namespace Tickline.Tests
{
    internal struct SoldierInput
    {
        public float Run;
        [Press] public bool Jump;
        [Press] public bool Fire;
        [Aim] public Vector3 From, Direction;
    }

    internal struct SoldierState
    {
        [Blend(Tolerance = 0.01)] public float Rise;
        [Blend(Tolerance = 0.01)] public float Shove;
    }

    internal sealed class Soldier : TicklineCharacter<SoldierInput, SoldierState>
    {
        public Func<SoldierInput> Controls = () => default;
        public Action<ShotHit> Judged;
        public int Replays, Jumps;

        protected override SoldierInput ReadInput() => Controls();

        protected override void Simulate(in SoldierInput input, ref SoldierState state, float deltaTime)
        {
            bool jumps = IsGrounded && input.Jump;
            (Replays, Jumps) = (Replays + (IsReplaying ? 1 : 0), Jumps + (jumps && !IsReplaying ? 1 : 0));
            state.Rise = (jumps ? 5 : IsGrounded ? -1 : state.Rise) - 20 * deltaTime;
            state.Shove *= 0.9f;
            Controller.Move(new Vector3(3 * input.Run, state.Rise, state.Shove) * deltaTime);
            if (!input.Fire || !HasAuthority) return;
            Raycast(new Ray(input.From, input.Direction), out ShotHit hit, 100, 1 << gameObject.layer);
            Judged?.Invoke(hit);
        }
    }

    internal static class ShooterTests
    {
        private const ulong Shooter = 1, Target = 2, Lift = 3;
        private const float LimbRadius = 0.1f, Edge = 0.01f;

        private static readonly SimulatedLink Steady = new SimulatedLink { RoundTrip = 150 }, Lossy = new SimulatedLink { RoundTrip = 150, Jitter = 5, Loss = 5 };

        [Test]
        public static void EdgeShotsAtALimbThatTheServerSwingsAreJudgedAsSeen() => ShootAtEdges(SyncAuthority.Server);

        [Test]
        public static void EdgeShotsAtALimbThatItsOwnerSwingsAreJudgedAsSeen() => ShootAtEdges(SyncAuthority.Owner);

        [Test]
        public static void ARiderIsNeverCorrectedButAShoveIsOnce()
        {
            Party party = Open(2, Steady);
            party.Spawn(Lift, machine =>
            {
                GameObject lift = Prefabs.Lift(machine, default);
                lift.GetComponent<TicklineLift>().Stops[1] = new LiftStop { Offset = new Vector3(0, 3, 2), Angles = new Vector3(0, 40, 0) };
                return lift;
            });
            Run(3);
            Soldier own = party[1].Get<Soldier>(Shooter);
            long settled = own.Corrections;
            own.Controls = () => new SoldierInput { Run = Now % 1 < 0.5 ? 1 : -1 };
            double gap = 0, highest = 0, step = 0;
            Vector3 last = own.Visual.position;
            Run(15, () =>
            {
                foreach (Machine machine in party.Machines) gap = Math.Max(gap, Math.Abs(machine.Get<Soldier>(Shooter).Visual.position.y - 1.08 - machine.PlaceOf(Lift).y));
                (highest, step, last) = (Math.Max(highest, last.y), Math.Max(step, Distance(last, own.Visual.position)), own.Visual.position);
            });
            own.Controls = () => new SoldierInput { Jump = Now % 1.3 < 0.1 };
            Run(10);
            Console.WriteLine($"A predicted rider: {own.Corrections - settled} corrections, at most {1000 * gap:F1} mm off the lift on any machine.");
            Assert.Equal(settled, own.Corrections);
            Assert.True(gap < 0.005 && highest > 4 && step < 6 * FrameTime && own.Jumps > 5);

            own.Replays = 0;
            party.Host.Get<Soldier>(Shooter).State.Shove = 5;
            Run(5);
            Assert.Equal(settled + 1, own.Corrections);
            Assert.True(own.Replays > 5 && own.Jumps == party.Host.Get<Soldier>(Shooter).Jumps);
        }

        [Test]
        public static void AHostPlaysItsOwnCharacterSmoothlyAndATeleportIsNotDrawnOnTheWay()
        {
            Party party = Open(1, Steady);
            party.Host.Get<TicklineIdentity>(Shooter).Owner = 0;
            Soldier own = party.Host.Get<Soldier>(Shooter);
            own.Controls = () => new SoldierInput { Run = 1 };
            Run(1);
            Assert.True(own.IsLocal && !party[1].Get<Soldier>(Shooter).IsLocal);
            float last = own.Visual.position.x;
            Run(1, () =>
            {
                Assert.Near(3 * FrameTime, own.Visual.position.x - last, 1e-3);
                last = own.Visual.position.x;
            });
            own.Teleport(new Vector3(last, 1.08f, 5), Quaternion.identity);
            Run(1, () => Assert.True(party.Machines.TrueForAll(machine => Math.Abs(Math.Abs(machine.Get<Soldier>(Shooter).Visual.position.z - 2.5) - 2.5) < 0.01)));
            Assert.Near(5, party[1].PlaceOf(Shooter).z, 0.01);
        }

        [Test]
        public static void AWallStopsARewoundShotAndADisabledHitboxDoesNot()
        {
            Party party = Open(1, Steady);
            party.Spawn(Target, machine => Armed(machine, SyncAuthority.Server));
            Run(2);
            Collider limb = party.Host.Objects[Target].GetComponentInChildren<CapsuleCollider>();
            ShotHit hit = Fire(party, () => AimAtEdge(party[1], -LimbRadius));
            Assert.True(hit.IsHitbox && hit.Collider == limb && hit.Distance > 9);
            Assert.Equal("line sphere", string.Join(" ", Engine.GizmosOf(party.Host.Network).Select(gizmo => gizmo.Shape)));

            GameObject wall = party.Host.Box("Wall", null, new Vector3(0, 0, 5), new Vector3(50, 50, 1));
            hit = Fire(party, () => AimAtEdge(party[1], -LimbRadius));
            Assert.True(!hit.IsHitbox && hit.Collider.gameObject == wall);
            UnityEngine.Object.Destroy(wall);
            limb.enabled = false;
            Run(1);
            Assert.True(Fire(party, () => AimAtEdge(party[1], -LimbRadius)).Collider != limb);
            Assert.True(Fire(party, () => new SoldierInput { Fire = true, From = new Vector3(float.NaN, 0, 0) }).Collider == null);
        }

        [Test]
        public static void AShotThatComesByAnotherWayCarriesItsView()
        {
            var party = new Party(1, Steady);
            party.Spawn(Target, machine => Armed(machine, SyncAuthority.Server));
            Run(2);
            (SoldierInput aim, InputView view) = (AimAtEdge(party[1], -Edge), party[1].Network.Client.View);
            Run(0.075);
            Assert.True(party.Host.Network.Raycast(1, view, new Ray(aim.From, aim.Direction), out ShotHit hit, layerMask: 1 << party.Host.Layer) && hit.IsHitbox);
        }

        [Test]
        public static void TenThousandFramesAllocateNothing()
        {
            Party party = Open(1, Lossy);
            party.Spawn(Lift, machine => Prefabs.Lift(machine, default));
            party.Spawn(Target, machine => Armed(machine, SyncAuthority.Server));
            Run(1);
            int hits = 0;
            Transform arm = party[1].Objects[Target].transform.Find("Arm/Limb");
            party[1].Get<Soldier>(Shooter).Controls = () => new SoldierInput { Jump = Now % 2 < 1, Fire = Now % 0.5 < 0.1, From = Vector3.up * 9, Direction = arm.position - Vector3.up * 9 };
            party.Host.Get<Soldier>(Shooter).Judged = hit => hits += hit.IsHitbox ? 1 : 0;
            Run(10);
            Assert.Equal(0, Assert.BytesAllocatedBy(() => Run(10000 * FrameTime)));
            Assert.True(hits > 100);
        }

        private static Party Open(int clients, SimulatedLink link)
        {
            var party = new Party(clients, link, machine => machine.Network.Characters = new TicklineCharacter[] { Engine.Prefab("Soldier").AddComponent<Soldier>() });
            party.Spawn(Shooter, machine =>
            {
                Soldier soldier = machine.Empty("Soldier", null, Vector3.up * 1.1f).AddComponent<Soldier>();
                soldier.Visual = machine.Empty("Visual", soldier.transform).AddComponent<Renderer>().transform;
                return soldier.gameObject;
            }, 1);
            return party;
        }

        /// <summary>It strafes at up to 4 m/s, and its hand swings at up to 8 m/s.</summary>
        private static GameObject Armed(Machine machine, SyncAuthority authority)
        {
            GameObject figure = Prefabs.Figure(machine, new Vector3(0, 2, 10), authority);
            figure.GetComponent<Animator>().cullingMode = machine.Bridge.Server == null ? AnimatorCullingMode.CullUpdateTransforms : AnimatorCullingMode.AlwaysAnimate;
            CapsuleCollider limb = machine.Empty("Limb", figure.transform.Find("Arm"), new Vector3(0.6f, 0, 0)).AddComponent<CapsuleCollider>();
            (limb.direction, limb.height, limb.radius, limb.isTrigger) = (0, 1.2f, LimbRadius, true);
            figure.AddComponent<TicklineHitboxes>();
            return Prefabs.Moved(figure, time => figure.transform.position = new Vector3(4 * Mathf.Sin(time), 2, 10));
        }

        /// <summary>Straight at the drawn limb, near its end, and so far outside its edge.</summary>
        private static SoldierInput AimAtEdge(Machine machine, float outside, int side = 1)
        {
            Vector3 point = machine.Objects[Target].transform.Find("Arm/Limb").TransformPoint(new Vector3(0.4f, side * (LimbRadius + outside), 0));
            return new SoldierInput { Fire = true, From = new Vector3(point.x, point.y, 0.6f), Direction = Vector3.forward };
        }

        private static ShotHit Fire(Party party, Func<SoldierInput> aim)
        {
            ShotHit? judged = null;
            Soldier own = party[1].Get<Soldier>(Shooter);
            (party.Host.Get<Soldier>(Shooter).Judged, own.Controls) = (hit => judged = hit, aim);
            Run(FrameTime);
            own.Controls = () => default;
            Run(0.4);
            return judged.Value;
        }

        private static void ShootAtEdges(SyncAuthority authority)
        {
            const int Shots = 1000;
            Party party = Open(authority == SyncAuthority.Owner ? 2 : 1, Lossy);
            party.Spawn(Target, machine => Armed(machine, authority), 2);
            Run(5);
            var (seen, judged, frame) = (new List<bool>(), new List<bool>(), 0);
            party.Host.Get<Soldier>(Shooter).Judged = hit => judged.Add(hit.IsHitbox);
            party[1].Get<Soldier>(Shooter).Controls = () =>
            {
                if (++frame % 11 != 0 || seen.Count == Shots) return default;
                seen.Add(seen.Count % 2 == 0);
                return AimAtEdge(party[1], seen.Last() ? -Edge : Edge, seen.Count % 4 < 2 ? 1 : -1);
            };
            Run(11 * Shots * FrameTime + 1);
            int agreed = seen.Zip(judged, (drawn, verdict) => drawn == verdict).Count(agrees => agrees);
            Console.WriteLine($"Edge shots at a limb that the {authority} swings: {agreed} of {Shots} judged as seen.");
            Assert.Equal(Shots, judged.Count);
            Assert.True(agreed >= 0.99 * Shots);
        }
    }
}
