namespace Tickline.Tests
{
    internal static class PredictionTests
    {
        [Test]
        private static void AHostIgnoresTheStepsAndRecordsTheFramesTicks()
        {
            using (Clock clock = Fixtures.Authority())
            using (var predictor = new Predictor<double>())
            {
                double state = 0;
                for (int i = 0; i < 200; i++)
                {
                    Frame frame = clock.Advance(i / 144.0);
                    Assert.True(predictor.Update(frame, ref state, out _) != Status.PredictionRollBack);
                    foreach (long tick in frame.Ticks) predictor.Record(tick, state = clock.TimeOf(tick));
                    if (i < 10) continue;
                    Assert.True(predictor.TrySample(out double drawn));
                    Assert.Near(frame.ServerTime - clock.TickInterval, drawn);
                }
            }
        }

        private struct Pair
        {
            public double Runner;
            public float Door;
        }

        [Test]
        private static void AStateSplitsAtAFieldAndStartsAfresh()
        {
            using (var predictor = new Predictor<Pair>())
            {
                predictor.Record(1, new Pair { Runner = 1, Door = 2 });
                predictor.SplitAt(nameof(Pair.Door));
                Assert.True(!predictor.TryGetState(1, out _));
            }
        }

        [Test]
        private static void AMispredictionRollsTheStateBackAndMarksTheOldTicks()
        {
            using (Clock clock = Fixtures.Authority())
            using (var predictor = new Predictor<double>())
            {
                Assert.True(!predictor.TrySample(out _) && !predictor.TryGetState(1, out _));
                double state = 0;
                clock.Advance(0);
                predictor.Update(clock.Advance(3.5 / 60), ref state, out _);
                for (int tick = 0; tick <= 3; tick++) predictor.Record(tick, tick);
                Assert.Equal(Status.PredictionRollBack, predictor.Reconcile(1, 10));
                Assert.Equal(Status.PredictionRollBack, predictor.Update(clock.Advance(4.5 / 60), ref state, out PredictionSteps steps));
                string ran = "";
                foreach (long tick in steps.Ticks)
                {
                    ran += steps.IsResimulated(tick) ? $"({tick})" : $"{tick}";
                    predictor.Record(tick, ++state);
                }
                Assert.Equal("(2)(3)4", ran);
                Assert.True(predictor.TryGetState(4, out state) && state == 13 && predictor.Stats.Rollbacks == 1);
                predictor.Clear();
                Assert.Equal(0, predictor.Stats.Rollbacks);
            }
        }

        [Test]
        private static void TheDrawnPathGoesThroughAPointAndAProxyTakesPartialSteps()
        {
            using (Clock clock = Fixtures.Authority())
            using (var predictor = new Predictor<double>())
            {
                double state = 0;
                predictor.Record(0, 0);
                clock.Advance(0);
                Frame frame = clock.Advance(1.5 / 60);
                predictor.Update(frame, ref state, out _);
                predictor.RecordPoint(1, 0.5, 9);
                predictor.Record(1, 1);
                Assert.True(predictor.TrySample(out state, out DrawnInfo drawn) && !predictor.BeginPartial(ref state, out _));
                Assert.Near(9, state);
                Assert.Near(0.5 / 60, drawn.Time);
                predictor.SetRole(PredictorRole.Proxy);
                predictor.SetMode(PredictorRole.Proxy, PredictorMode.Predict);
                predictor.Update(clock.Advance(1.75 / 60), ref state, out _);
                Assert.True(predictor.BeginPartial(ref state, out double seconds) && state == 1);
                Assert.Near(0.75 / 60, seconds);
            }
        }
    }
}
