using System;
using System.Threading;
using Tickline.Native;

namespace Tickline.Tests
{
    internal static class LifetimeTests
    {
        [Test]
        private static void DisposingTwiceIsHarmlessAndLaterUseThrows()
        {
            var clock = new Clock();
            tl_clock handle = clock.Handle;
            clock.Dispose();
            using (var successor = new Clock())
            {
                clock.Dispose();
                successor.Advance(1);
            }
            Assert.Equal(Api.TL_ERROR_HANDLE, Api.tl_clock_clear(handle));
            Assert.Throws<ObjectDisposedException>("Clock", () => clock.Advance(0));
        }

        [Test]
        private static void ForgottenObjectsAreFreedByTheirFinalizers()
        {
            // Mono takes any word on a live stack for a reference, so they are made on a thread that ends.
            var handles = new tl_clock[100];
            var maker = new Thread(() =>
            {
                for (int i = 0; i < handles.Length; i++) handles[i] = new Clock().Handle;
                Assert.Throws<TicklineException>("tick_rate", () => _ = new Clock(new ClockConfig { TickRate = 5000 }));
            });
            maker.Start();
            maker.Join();
            GC.Collect();
            GC.WaitForPendingFinalizers();
            Assert.True(Array.FindAll(handles, handle => Api.tl_clock_clear(handle) == Api.TL_ERROR_HANDLE).Length >= 98);
        }

        [Test]
        private static void DisposeAllReleasesEveryKindOfObject()
        {
            Library.DisposeAll();
            Clock clock = Fixtures.Authority();
            NativeObject[] all =
            {
                clock, new SnapshotInterpolator<float>(), new SnapshotStream<float>(), new InputClient<int>(),
                new InputServer<int>(), new Predictor<float>(), new RewindHistory(clock), new LinkConditioner(),
                new MotionPath(new[] { default, new Vector3D(1, 0, 0) }), new Layout<float>().Compile(),
            };
            Assert.Equal(all.Length, Library.LiveObjects);
            tl_link link = ((LinkConditioner)all[7]).Handle;
            Library.DisposeAll();
            Assert.Equal(0, Library.LiveObjects);
            Assert.Equal(Api.TL_ERROR_HANDLE, Api.tl_link_clear(link));
            foreach (NativeObject each in all)
            {
                Assert.True(each.IsDisposed);
                each.Dispose();
            }
        }

        [Test]
        private static void DisposingWhileAnotherThreadCallsGivesOnlyObjectDisposed()
        {
            for (int round = 0; round < 50; round++)
            {
                var clock = new Clock();
                var disposer = new Thread(clock.Dispose);
                disposer.Start();
                Assert.Throws<ObjectDisposedException>("Clock", () =>
                {
                    while (true) clock.Advance(0);
                });
                disposer.Join();
            }
        }

        [Test]
        private static void MisuseThrowsWithTheLibrarysMessage()
        {
            using (var clock = new Clock())
            using (var inputs = new InputClient<int>())
            {
                TicklineException thrown = Assert.Throws<TicklineException>("now", () => clock.Advance(double.NaN));
                Assert.Equal(Status.ErrorArgument, thrown.Status);
                Assert.Equal(Library.LastError, thrown.Message);
                Assert.Throws<TicklineException>("arrival", () => clock.FeedSnapshot(double.NaN, 1));
                Assert.Equal(Status.ErrorBuffer, Assert.Throws<TicklineException>("", () => inputs.Pack(clock, 0, new byte[2])).Status);
                Assert.Throws<ArgumentNullException>("clock", () => inputs.Pack(null, 0, new byte[100]));
            }
        }

        [Test]
        private static void AConfigsRawStructIsAFilledCopyThatCannotLoseAWrite()
        {
            foreach (Type type in new[] { typeof(ClockConfig), typeof(RewindQuery), typeof(Hitbox), typeof(RewindRay) })
            {
                Assert.True(type.GetFields().Length == 0 && !type.GetProperty("Raw").CanWrite, type.Name);
            }
            tl_clock_config raw = new ClockConfig().Raw;
            raw.tick_rate = 30;
            Assert.Equal((30, 1), (new ClockConfig(raw).TickRate, new ClockConfig(raw).TickRateDivisor));
            Assert.Throws<ArgumentException>("tl_clock_config_init", () => _ = new ClockConfig(new tl_clock_config { tick_rate = 30 }));
        }

        [Test]
        private static void WhatIsNotSetInAConfigHasItsDefault()
        {
            Assert.Equal(60, default(ClockConfig).TickRate);
            var config = new ClockConfig { TickRate = 30 };
            Assert.Equal((30, 1, 16), (config.TickRate, config.TickRateDivisor, config.MaxTicksPerFrame));
            Assert.Equal(0, new ClockConfig { TickRate = 0 }.TickRate);
            Assert.Equal(uint.MaxValue, new RewindQuery { Tick = 3 }.Layers);
            Assert.Throws<TicklineException>("depth", () => _ = new SnapshotStream<float>(new StreamConfig { Depth = -1 }));
        }
    }
}
