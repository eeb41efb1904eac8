using System;
using StandIn;
using Tickline.Samples;
using Tickline.Samples.Coop;
using Tickline.Samples.Shooter;
using UnityEngine;
using static Tickline.Tests.Gamer;
using static Tickline.Tests.Stage;

namespace Tickline.Tests
{
    /// <summary>The sample project, and the package's two samples.</summary>
    internal static class SampleTests
    {
        private static Sample Game => GameObject.Find("Tickline sample").GetComponent<Sample>();

        [Test]
        public static void RunnersMoveInEveryFrameAndKeepToTheirPaths()
        {
            Start();
            Samples.Runner runner = Seen("Runner 0").GetComponent<Samples.Runner>();
            Vector3 last = runner.transform.position;
            Run(10, () =>
            {
                Vector3 place = runner.transform.position;
                Assert.True(Distance(last, place) > 0 && Distance(last, place) < 0.05);
                Assert.Near(0, Distance(runner.PoseAt(Game.Client.Bridge.Network.Frame.RenderTime).position, place), 0.05);
                last = place;
            });
        }

        [Test]
        public static void ThePlayerMovesAtOnceAndTheDoorBlocksItUntilItIsOpened()
        {
            Start();
            Hold(KeyCode.W, 0.06);
            Assert.True(Seen("Player/Visual").position.z > -5.9 && Game.Server.Player.transform.position.z == -6);
            Hold(KeyCode.W, 3);
            Assert.Near(Level.WallZ - 0.7, Seen("Player/Visual").position.z, 0.1);
            Press(KeyCode.E, 2);
            Assert.Near(-100, Yaw(Seen("Door")), 0.01);
            Hold(KeyCode.W, 1);
            Assert.True(Seen("Player/Visual").position.z > Level.WallZ + 2);
        }

        [Test]
        public static void ShotsAtWhatIsDrawnHitAlsoAfterUnevenFramesAndAPause()
        {
            Start();
            var random = new System.Random(1);
            for (int frame = 0; frame < 500; frame++) Engine.RunFrame(frame == 250 ? 30 : 0.05 * random.NextDouble());
            Run(3);
            Assert.Equal(20, ShootAtRunner(20));
            Assert.Equal("Hits: 20 of 20", Control("Hits").Text);
        }

        [Test]
        public static void TheSlidersChangeTheLinkAndTheGamePlaysOnAtTheirEnds()
        {
            Start();
            foreach (string slider in new[] { "Lag,", "Jitter:", "Loss:" }) Slide(slider, 0.9999f);
            Run(10);
            Assert.True(Control("Loss:").Text == "Loss: 30 %" && OverlayFigure("Round trip") > 500);
            Hold(KeyCode.D, 1);
            Run(3);
            Assert.Near(Player.RunSpeed, Game.Server.Player.transform.position.x, 1);
            Assert.Near(0, Distance(Game.Server.Player.transform.position, Seen("Player/Visual").position), 0.01);
        }

        [Test]
        public static void ARecompileLeavesNoNativeObjectBehind()
        {
            Engine.Stop();
            Library.DisposeAll();
            Start();
            (int native, int scene) = (Library.LiveObjects, Engine.ObjectCount);
            using var forgotten = new Clock();
            Engine.ReloadAssemblies();
            Run(3);
            Assert.Equal((true, native, scene), (forgotten.IsDisposed, Library.LiveObjects, Engine.ObjectCount));
            Assert.Equal(5, ShootAtRunner(5));
        }

        [Test]
        public static void InTheCoopSampleAClientCarriesTheCrateUpOnTheLiftAndIsRespawned()
        {
            Open();
            Add<CoopGame>();
            Run(2);
            Transform hostsView = GameObject.Find("Host").transform;
            Press(KeyCode.E, 0.1);
            Hold(KeyCode.A, 1.25);
            Hold(KeyCode.W, 1.3);
            Press(KeyCode.Space, 3);
            Assert.Near(4.1, hostsView.Find("Player 1").position.y, 0.05);
            Assert.Near(0, Distance(hostsView.Find("Player 1/Hand").position, hostsView.Find("Crate").position), 0.01);
            Press(KeyCode.E, 0.1);
            Press(KeyCode.R, 4);
            Assert.Near(0, Distance(new Vector3(2, 1.08f, -3), Seen("Player 1").position), 0.01);
            Assert.True(hostsView.Find("Crate").position.z > 6 && Distance(hostsView.Find("Crate").position, Seen("Crate").position) < 0.01);
        }

        [Test]
        public static void InTheShooterSampleShotsMeetWhatWasUnderThePointer()
        {
            Open();
            ShooterGame game = Add<ShooterGame>();
            Run(3);
            Hold(KeyCode.A, 0.3);
            Run(0.5);
            int arms = 0, shots = 0;
            for (; shots < 20; Run(0.1))
            {
                if (Seen("Dummy").position.x > 0) continue;
                ClickOn(game.OnClient.Eye, Seen("Dummy/Shoulder/Arm").TransformPoint(new Vector3(0.4f, 0, 0)), 0.4);
                (arms, shots) = (arms + (game.OnServer.LastHit?.name == "Arm" ? 1 : 0), shots + 1);
            }
            Assert.Equal(shots, arms);
            ClickOn(game.OnClient.Eye, Seen("Wall").position, 0.4);
            Assert.True(Control("The server says").Text.Contains("hit Wall"));
        }

        private static void Start()
        {
            Engine.Play(new[] { typeof(TicklineClock).Assembly, typeof(Sample).Assembly });
            Run(3);
        }

        private static int ShootAtRunner(int shots)
        {
            int before = Game.Server.Player.Hits;
            for (int shot = 0; shot < shots; shot++) ClickOn(Camera.main, Seen("Runner 3").position, 0.3);
            Run(1);
            return Game.Server.Player.Hits - before;
        }
    }
}
