using System;
using System.Collections.Generic;
using StandIn;
using UnityEngine;
using static Tickline.Tests.Stage;

namespace Tickline.Tests
{
    internal static class AnimatorTests
    {
        private static readonly SimulatedLink Steady = new SimulatedLink { RoundTrip = 100 };

        [Test]
        public static void ChosenParametersStatesAndWeightsReachALateJoinerInMidFade()
        {
            var party = new Party(0, Steady);
            party.Spawn(1, machine =>
            {
                GameObject figure = Prefabs.Figure(machine, default);
                figure.GetComponent<TicklineAnimator>().Parameters = new[] { "Speed", "Runs" };
                return figure;
            });
            Animator source = party.Host.Get<Animator>(1);
            source.SetFloat(Prefabs.Speed, 1.5f);
            source.SetInteger(Prefabs.Ammo, 7);
            source.SetLayerWeight(1, 0.5f);
            Run(3.37);
            source.SetBool(Prefabs.Runs, true);
            Machine late = party.Join();
            var truth = new List<(double Time, double Angle)>();
            int fading = 0, compared = 0;
            Run(4, () =>
            {
                truth.Add((party.Host.Network.Frame.ServerTime, ArmOf(party.Host)));
                if (!late.Shows(1)) return;
                double time = late.Network.Frame.RenderTime;
                int next = truth.FindIndex(each => each.Time >= time);
                (double before, double after) = (truth[next - 1].Angle, truth[next].Angle);
                bool isFading = late.Get<Animator>(1).IsInTransition(0);
                (fading, compared) = (fading + (isFading ? 1 : 0), compared + 1);
                Assert.Near(after + (before - after) * (truth[next].Time - time) / FrameTime, ArmOf(late), compared > 100 ? 0.8 : 15);
            });
            Animator copy = late.Get<Animator>(1);
            Assert.Equal((1.5f, 0, true, 0.5f), (copy.GetFloat(Prefabs.Speed), copy.GetInteger(Prefabs.Ammo), copy.GetBool(Prefabs.Runs), copy.GetLayerWeight(1)));
            Assert.True(fading > 10 && compared > 400);
        }

        [Test]
        public static void AnOwnersTriggerPlaysOnceOnEachMachineWhenPlaybackGetsThere()
        {
            var party = new Party(2);
            party.Spawn(1, machine => Prefabs.Moved(Prefabs.Figure(machine, default, SyncAuthority.Owner), time => machine.Objects[1].transform.position = Vector3.right * time), 1);
            Run(2);
            var (triggers, waves, wasWaving) = (new int[3], new int[3], new bool[3]);
            float place = 0;
            foreach (Machine machine in party.Machines)
            {
                machine.Get<TicklineAnimator>(1).Triggered += hash =>
                {
                    triggers[machine.Bridge.Id] += hash == Prefabs.Wave ? 1 : 0;
                    Assert.Near(place, machine.PlaceOf(1).x, 0.25);
                };
            }
            for (int wave = 0; wave < 5; wave++)
            {
                place = party[1].PlaceOf(1).x;
                party[1].Get<TicklineAnimator>(1).SetTrigger("Wave");
                Run(2.1, () =>
                {
                    for (int id = 0; id < 3; id++)
                    {
                        bool isWaving = party[id].Get<Animator>(1).GetCurrentAnimatorStateInfo(1) is { loop: false, normalizedTime: > 0.5f };
                        (waves[id], wasWaving[id]) = (waves[id] + (isWaving && !wasWaving[id] ? 1 : 0), isWaving);
                    }
                });
            }
            Assert.Equal("5 5 5, 5 5 5", $"{string.Join(" ", triggers)}, {string.Join(" ", waves)}");
            Assert.Throws<InvalidOperationException>("authority", () => party[2].Get<TicklineAnimator>(1).SetTrigger("Wave"));
        }

        [Test]
        public static void AnAnimatorThatDoesNotFitIsNamedAndTheRestPlaysOn()
        {
            var party = new Party(1, Steady, machine => machine.Network.Animators.Layers = 1);
            Engine.ExpectsErrors = true;
            party.Spawn(1, machine => Prefabs.Figure(machine, Vector3.one));
            Run(1);
            Assert.True(Engine.Logged.Count == 2 && Engine.Logged[0].Message.Contains("needs 2 of the network's Animators.Layers") && party[1].Shows(1));
        }

        private static double ArmOf(Machine machine)
        {
            Vector3 along = machine.Objects[1].transform.Find("Arm").localRotation * Vector3.right;
            return Math.Atan2(along.y, along.x) * 180 / Math.PI;
        }
    }
}
