using System;
using System.Collections.Generic;
using StandIn;
using UnityEngine;
using static Tickline.Tests.Stage;

namespace Tickline.Tests
{
    /// <summary>A host and three clients, watched on every machine in every frame.</summary>
    internal static class CoopTests
    {
        private const ulong Crate = 10, Cargo = 11, Lift = 12, Thrower = 1, Rider = 2, Respawner = 3;

        private static readonly Vector3 Shaft = new Vector3(0, 0, 30);

        [Test]
        public static void NothingIsDrawnMidTeleportOrAdriftOrFrozen() => Play(roundTrip: 60, longestFreeze: 0.3);

        /// <summary>A respawned player stands until its owner has heard, which takes a round trip and two jitter buffers.</summary>
        [Test]
        public static void OnASlowLinkOnlyTheRespawnTakesLonger() => Play(roundTrip: 200, longestFreeze: 0.5);

        [Test]
        public static void TenThousandFramesAllocateNothing()
        {
            var party = new Party(1);
            SpawnLevel(party, players: 3);
            party.Host.Get<TicklineIdentity>(Rider).Owner = 1;
            Add<TicklineOverlay>().Network = party[1].Network;
            Run(1);
            (TicklineRigidbody crate, Transform hand) = (party[1].Get<TicklineRigidbody>(Crate), party[1].Network.transform);
            void PlayFrames(int frames)
            {
                for (int frame = 0; frame < frames; frame++)
                {
                    Engine.RunFrame(FrameTime);
                    if (frame % 1000 == 100) crate.Grab(hand);
                    if (frame % 1000 == 300) crate.Throw(Vector3.up * 3);
                    if (frame % 1000 == 500) party[1].Get<TicklineAnimator>(Thrower).SetTrigger(Prefabs.Wave);
                }
            }
            PlayFrames(2000);
            Assert.Equal(0, Assert.BytesAllocatedBy(() => PlayFrames(10000)));
        }

        private static void Play(float roundTrip, double longestFreeze)
        {
            var party = new Party(2, new SimulatedLink { RoundTrip = roundTrip, Jitter = 5, Loss = 2 });
            var watch = new Watch(party);
            SpawnLevel(party, players: 3);
            Run(4, watch.Look);

            party.Join();
            SpawnPlayer(party, Respawner);
            Run(3, watch.Look);
            Assert.Near(party.Host.PlaceOf(Lift).y, party[3].PlaceOf(Lift).y, 0.1);

            for (int round = 0; round < 2; round++)
            {
                ThrowAndRespawn(party, watch);
                if (round > 0) break;
                party.ChangeServer();
                Run(0.05);
                SpawnLevel(party, players: 4);
                Run(3, watch.Look);
            }
            Console.WriteLine($"Co-op at {roundTrip} ms: {watch}");
            Assert.True(watch.LongestFreeze <= longestFreeze && watch.LongestStart <= 4 * longestFreeze && watch.MidTeleport == 0);
            Assert.True(watch.FromParent < 0.01 && watch.FromLift < 0.03 && watch.FramesInHand > 1000 && watch.HighestRider > 4);
        }

        private static void SpawnLevel(Party party, int players)
        {
            party.Spawn(Crate, machine => Prefabs.Crate(machine, new Vector3(3, 0, -4)));
            party.Spawn(Cargo, machine => Prefabs.Crate(machine, Shaft + new Vector3(3, 0.01f, 3)));
            party.Spawn(Lift, machine => Prefabs.Lift(machine, Shaft).AddComponent<Rigidbody>().gameObject);
            for (ulong id = 0; id < (ulong)players; id++) SpawnPlayer(party, id);
        }

        private static void SpawnPlayer(Party party, ulong id) =>
            party.Spawn(id, machine => Prefabs.Player(machine, id == Rider ? Shaft + Vector3.up * 0.01f : new Vector3(0, 0, -8f * id)), id);

        private static void ThrowAndRespawn(Party party, Watch watch)
        {
            TicklineRigidbody crate = party[1].Get<TicklineRigidbody>(Crate);
            Transform hand = party[1].Objects[Thrower].transform.Find("Arm/Hand");
            crate.Grab(hand);
            Run(FrameTime, watch.Look);
            Assert.Near(0, Distance(hand.position, crate.transform.position), 1e-4);
            Run(2, watch.Look);
            crate.Throw(new Vector3(5, 3, 0));
            party.Host.Get<TicklineTransform>(Respawner).Teleport(new Vector3(100, 1.08f, 0), Quaternion.identity);
            Run(4, watch.Look);
            Assert.True(party.Host.Get<TicklineTransform>(Crate).HasAuthority && party.Host.PlaceOf(Crate).x > 4);
            foreach (Machine machine in party.Machines)
            {
                Assert.Near(0, Distance(party.Host.PlaceOf(Crate), machine.PlaceOf(Crate)), 0.01);
                Assert.Near(100, machine.PlaceOf(Respawner).x, 2);
            }
        }

        private sealed class Track
        {
            public Vector3 Place;
            public Quaternion Arm;
            public double Spawned, Swung;
            public double? Moved;
            public bool WasShown;
        }

        private sealed class Watch
        {
            private readonly Party party;
            private readonly Dictionary<GameObject, Track> seen = new Dictionary<GameObject, Track>();

            public Watch(Party party) => this.party = party;

            public double LongestFreeze { get; private set; }

            public double LongestWait { get; private set; }

            public double LongestStart { get; private set; }

            public double FromParent { get; private set; }

            public double FromLift { get; private set; }

            public double HighestRider { get; private set; }

            public int MidTeleport { get; private set; }

            public int FramesInHand { get; private set; }

            public void Look()
            {
                foreach (Machine machine in party.Machines)
                {
                    for (ulong id = 0; id <= Respawner; id++) LookAtPlayer(machine, id);
                    if (!machine.Shows(Lift) || !machine.Shows(Rider) || !machine.Shows(Cargo) || !machine.Shows(Crate)) continue;
                    float deck = machine.PlaceOf(Lift).y;
                    HighestRider = Math.Max(HighestRider, machine.PlaceOf(Rider).y);
                    FromLift = Math.Max(FromLift, Math.Max(Math.Abs(machine.PlaceOf(Rider).y - 1.08 - deck), Math.Abs(machine.PlaceOf(Cargo).y - 0.25 - deck)));
                    Transform holder = machine.Get<TicklineTransform>(Crate).Parent;
                    if (holder == null) continue;
                    Assert.Equal(machine.Objects[Thrower].transform.Find("Arm/Hand"), holder);
                    (FromParent, FramesInHand) = (Math.Max(FromParent, Distance(holder.position, machine.PlaceOf(Crate))), FramesInHand + 1);
                }
            }

            public override string ToString() =>
                $"{MidTeleport} frames mid-teleport; at most {1000 * FromParent:F1} mm from a parent and {1000 * FromLift:F1} mm off the lift; " +
                $"longest freeze {LongestFreeze:F3} s; after the library's spawn, shown within {LongestWait:F3} s and under way within {LongestStart:F3} s.";

            private void LookAtPlayer(Machine machine, ulong id)
            {
                if (!machine.Objects.TryGetValue(id, out GameObject player)) return;
                (Vector3 place, Quaternion arm) = (player.transform.position, player.transform.Find("Arm").localRotation);
                if (!seen.TryGetValue(player, out Track track)) seen[player] = track = new Track { Spawned = Now };
                if (!machine.Shows(id))
                {
                    Assert.True(!track.WasShown, "it was hidden again");
                    LongestWait = Math.Max(LongestWait, Now - track.Spawned);
                    return;
                }
                if (track.WasShown && Distance(place + Vector3.up * (track.Place.y - place.y), track.Place) > 0) track.Moved = Now;
                if (!track.WasShown || !arm.Equals(track.Arm)) track.Swung = Now;
                (track.Place, track.Arm, track.WasShown) = (place, arm, true);
                // A player stands at its spawn until its owner has joined, and the owner's first states have come.
                if (track.Moved is double moved) LongestFreeze = Math.Max(LongestFreeze, Now - Math.Min(moved, track.Swung));
                else LongestStart = Math.Max(LongestStart, Now - track.Spawned);
                MidTeleport += place.x > 2 && place.x < 98 ? 1 : 0;
                FromParent = Math.Max(FromParent, Distance(place + Vector3.up * 0.8f, player.transform.Find("Head").position));
            }
        }
    }
}
