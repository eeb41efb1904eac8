using System;
using System.Collections.Generic;
using System.Linq;
using StandIn;
using UnityEngine;
using static Tickline.Tests.Stage;

namespace Tickline.Tests
{
    internal static class ClockTests
    {
        [Test]
        public static void EveryTickComesOnceAndASnapshotIsDueOnEveryThird()
        {
            Open();
            TicklineClock clock = AddAuthority();
            var ticks = new List<long>();
            clock.Ticked += ticks.Add;
            int due = 0;
            Run(10, () => due += clock.IsSnapshotDue ? 1 : 0);
            Assert.Near(600, ticks.Count, 1);
            Assert.True(ticks.Select((tick, i) => tick - i).Distinct().Count() == 1, "a tick was skipped or repeated");
            Assert.Near(200, due, 1);
        }

        [Test]
        public static void AFrameReceivesThenAdvancesThenTicksBeforeOtherScripts()
        {
            Open();
            TicklineClock clock = AddAuthority();
            Engine.RunFrame(1.0 / 60);
            string order = "";
            Add<Bystander>().Updated = () => order += "update ";
            clock.Receiving += () => order += "receive ";
            clock.Advanced += _ => order += "advance ";
            clock.Ticked += _ => order += "tick ";
            Engine.RunFrame(2.5 / 60);
            Assert.Equal("receive advance tick tick update ", order);
        }

        [Test]
        public static void AHandlerThatThrowsIsLoggedAndStopsNoOther()
        {
            Open();
            Engine.ExpectsErrors = true;
            TicklineClock clock = AddAuthority();
            int frames = 0, ticks = 0;
            Action broken = () => throw new InvalidOperationException();
            clock.Receiving += broken;
            clock.Advanced += _ => broken();
            clock.Ticked += _ => broken();
            clock.Advanced += _ => frames++;
            clock.Ticked += _ => ticks++;
            for (int i = 0; i < 20; i++) Engine.RunFrame(0.05);
            Assert.Equal(20, frames);
            Assert.Near(58, ticks, 1);
            Assert.Equal(2 * frames + ticks, Engine.Logged.Count);
            clock.Receiving -= broken;
            Engine.RunFrame(0.05);
            Assert.Equal(2 * frames + ticks - 1, Engine.Logged.Count);
        }

        [Test]
        public static void ARestartInATickEndsTheFramesTicks()
        {
            Open();
            TicklineClock clock = AddAuthority();
            Run(1);
            int ticks = 0;
            clock.Ticked += _ =>
            {
                ticks++;
                clock.Role = ClockRole.Client;
            };
            Engine.RunFrame(0.1);
            Assert.Equal(1, ticks);
        }

        [Test]
        public static void TheFixedStepsTimeIsNeverGivenToTheClock()
        {
            Open();
            TicklineClock clock = AddAuthority();
            Run(1);
            double frameTime = clock.Now;
            Engine.InFixedUpdate(0.5, () => Assert.Equal(frameTime, clock.Now));
        }

        [Test]
        public static void TheInspectorsDefaultsAreTheLibrarys()
        {
            Open();
            TicklineClock clock = Add<TicklineClock>();
            using var plain = new Clock();
            Run(0.1);
            Assert.Equal(plain.RenderPolicy, clock.Clock.RenderPolicy);
            Assert.Equal(plain.InputPolicy, clock.Clock.InputPolicy);
            Assert.Equal(plain.TickInterval, clock.TickInterval);
        }

        [Test]
        public static void AnUnsetSmoothnessIsTheDefault()
        {
            using var clock = new Clock { RenderPolicy = new BufferSettings { AddedDelay = 0.05 }.ToPolicy() };
            Assert.Equal((0.05, BufferSettings.Default.Smoothness), (clock.RenderPolicy.AddedDelay, clock.RenderPolicy.Smoothness));
        }

        [Test]
        public static void ABufferChangedDuringPlayTakesEffectAndABadOneIsLoggedOnce()
        {
            using Feed feed = Feed.Steady();
            TicklineClock clock = feed.Client.Clock;
            Run(2);
            clock.RenderBuffer.Kind = DelayPolicyKind.Fixed;
            clock.RenderBuffer.AddedDelay = 0.2;
            Run(8);
            Assert.Near(0.2, clock.Clock.Stats.RenderBuffer, 0.01);

            Engine.ExpectsErrors = true;
            clock.RenderBuffer.MinDelay = -1;
            Run(1);
            Assert.True(Engine.Logged.Single().Message.Contains("min_delay"));
            Assert.Near(Feed.Speed * feed.RenderTime, feed.Bodies[0].position.x, 1e-3);
        }

        [Test]
        public static void ANewRoleOrTickRateRestartsTheClock()
        {
            Open();
            TicklineClock clock = Add<TicklineClock>();
            Run(1);
            Assert.True(!clock.Frame.IsStarted && !clock.IsSnapshotDue);
            Clock first = clock.Clock;
            (clock.Role, clock.TickRate) = (ClockRole.Authority, 30);
            int ticks = 0;
            clock.Ticked += _ => ticks++;
            Run(2);
            Assert.Near(60, ticks, 1);
            Assert.True(first.IsDisposed);
        }

        [Test]
        public static void TheMainClockPassesOnWhenItsSceneGoes()
        {
            Open();
            Assert.True(TicklineClock.Main is null && TransformInterpolator.Main is null);
            TicklineClock first = Add<TicklineClock>();
            TransformInterpolator second = Add<TransformInterpolator>();
            Assert.True(TicklineClock.Main == first);
            UnityEngine.Object.Destroy(first.gameObject);
            Run(0.1);
            Assert.True(TransformInterpolator.Main == second);
        }

        [Test]
        public static void TheOverlayShowsTheClocksFigures()
        {
            using Feed feed = Feed.Steady();
            Add<TicklineOverlay>();
            Run(5);
            Assert.Near(1000 * feed.Client.Clock.Clock.Stats.Delay, OverlayFigure("Render delay"), 3);
            feed.IsCut = true;
            Run(10);
            Assert.True(OverlayFigure("Starved frames") > 1000);
            Assert.Near(feed.Client.Clock.Clock.Stats.StarvedFrames, OverlayFigure("Starved frames"), 0.25 / FrameTime + 1);
        }

        private sealed class Bystander : MonoBehaviour
        {
            public Action Updated;

            private void Update() => Updated();
        }
    }
}
