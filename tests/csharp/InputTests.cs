using System;

namespace Tickline.Tests
{
    internal static class InputTests
    {
        [Flags]
        private enum Buttons : short { Run = 1, Fire = short.MinValue }

        [Test]
        private static void AttributesAndTheBuilderFoldFramesIntoATick()
        {
            InputLayout<Controls> layout = new InputLayout<Controls>().Delta(nameof(Controls.Wheel));
            using (Clock clock = Fixtures.Authority())
            using (var client = new InputClient<Controls>(layout: layout))
            using (var server = new InputServer<Controls>(layout: layout))
            {
                var tap = new Controls { Jump = true, Buttons = Buttons.Run | Buttons.Fire, Look = new Vec3(1, 0, 2), Yaw = 30, Wheel = 1 };
                client.Offer(clock.Advance(0), default);
                client.Offer(clock.Advance(0.005), tap);
                Assert.True(client.Peek().Jump);
                client.Offer(clock.Advance(0.04), new Controls { Look = new Vec3(1, 0, 2), Yaw = 45, Wheel = 2 });
                server.ReceiveLocal(clock, 0.04, client);
                Controls first = server.Take(clock, 1), second = server.Take(clock, 2);
                Assert.Equal((true, tap.Buttons, 4f, 30f, 3), (first.Jump, first.Buttons, first.Look.Z, first.Yaw, (int)first.Wheel));
                Assert.Equal((false, 0f), (second.Jump, second.Look.Z));
                Assert.Equal(first, client.Get(1));
            }
        }

        [Test]
        private static void AnInputTakesAPrecisionAndAnEarlierView()
        {
            using (Clock clock = Fixtures.Authority())
            using (var client = new InputClient<Controls>(layout: new InputLayout<Controls>().Quantized(nameof(Controls.Yaw), 4)))
            {
                client.Offer(clock.Advance(0), new InputView { RenderTime = -0.5 }, new Controls { Yaw = 0.3f });
                client.Offer(clock.Advance(0.02), new InputView { RenderTime = -0.25 }, new Controls { Yaw = 0.7f });
                client.Get(1, out Controls input, out InputView view);
                Assert.Equal((0.75f, -0.25), (input.Yaw, view.RenderTime));
            }
            Refused("Controls.Wheel: only floats", layout => layout.Quantized("Wheel", 4));
        }

        [Test]
        private static void AnInputThatCannotWorkIsRefusedByItsFieldsName()
        {
            Refused("Controls.Look: buttons must be", layout => layout.Held("Look"));
            Refused("Controls.Jump: deltas must be", layout => layout.Delta("Jump"));
            Refused("Controls.Wheel: the buttons 0x100 do not fit", layout => layout.Press("Wheel", 256));
            Refused("Controls.Wheel: Fire is neither", layout => layout.Press("Wheel", "Fire"));
            Refused("Controls.Look", layout => layout.Aim("Look"));
        }

        [Test]
        private static void ATickWithNoInputIsAnAnswerOrAnException()
        {
            using (Clock clock = Fixtures.Authority())
            using (var client = new InputClient<int>())
            using (var server = new InputServer<int>())
            {
                client.Offer(clock.Advance(0), 5);
                Assert.Equal(Status.ErrorNotFound, client.Get(50, out _, out _));
                Assert.Equal(Status.ErrorNotFound, Assert.Throws<TicklineException>("tick", () => client.Get(50)).Status);
                Assert.Equal(Status.InputNeutral, server.Take(clock, 0, out _, out _, out _));
                client.Clear();
                server.Clear();
                Assert.Equal((0L, 0L), (client.Stats.Committed, server.Stats.Ticks));
            }
        }

        private static void Refused(string text, Func<InputLayout<Controls>, InputLayout<Controls>> change) =>
            Assert.Throws<ArgumentException>(text, () => new InputClient<Controls>(layout: change(new InputLayout<Controls>())).Dispose());

        private struct Controls
        {
            [Press] public bool Jump;
            public sbyte Wheel;
            [Held(Buttons.Run), Press(Buttons.Fire)] public Buttons Buttons;
            [Delta] public Vec3 Look;
            [Aim] public float Yaw;
        }
    }
}
