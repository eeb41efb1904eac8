using System;
using System.Diagnostics;
using System.Linq;
using System.Numerics;

namespace Tickline.Benchmarks
{
    internal interface IContender
    {
        string Name { get; }

        /// <summary>Takes one of the scene's packets.</summary>
        void Push(Scene scene, int start, int length);

        /// <summary>Writes every pose as it was <see cref="Scene.Delay"/> ago.</summary>
        void Sample(double now, Pose[] poses);
    }

    /// <summary>Times whole frames. The contenders take turns, so that a busy machine favours none.</summary>
    internal static class Race
    {
        private const int FramesPerRound = 60;
        private const int WarmRounds = 40;
        private const int Rounds = 60;

        /// <summary>Prints a table, and answers whether they all drew what the first did.</summary>
        public static bool Report(string title, int count, bool isRough, params Func<int, IContender>[] contenders)
        {
            Run[] runs = contenders.Select(create => new Run(create(count), new Scene(count, isRough))).ToArray();
            double[] agreement = new double[runs.Length];
            for (int round = -WarmRounds; round < Rounds; round++)
            {
                foreach (Run run in runs) run.Play(round);
                for (int i = 0; round >= 0 && i < runs.Length; i++)
                {
                    agreement[i] += runs[i].Drawn.Zip(runs[0].Drawn, AreAlike).Count(isAlike => isAlike) / (double)(count * Rounds);
                }
            }
            Console.WriteLine($"{title,-36}{"ns an entity a frame",22}{"of that, pushes",17}{"poses alike",13}");
            foreach ((Run run, double alike) in runs.Zip(agreement, ValueTuple.Create))
            {
                Console.WriteLine($"  {run.Name,-34}{run.FrameTime,22:F1}{run.PushTime,17:F1}{alike,13:P0}");
            }
            // After a loss, ours fade where the rings pop.
            return agreement.Min() > (isRough ? 0.9 : 0.999);
        }

        private static bool AreAlike(Pose a, Pose b) =>
            Vector3.Distance(a.Position, b.Position) < 1e-3 && Math.Abs(Quaternion.Dot(a.Rotation, b.Rotation)) > 1 - 1e-5;

        private sealed class Run
        {
            private readonly IContender contender;
            private readonly Scene scene;
            private readonly long[] frames = new long[Rounds * FramesPerRound], pushes = new long[Rounds * FramesPerRound];

            public Run(IContender contender, Scene scene)
            {
                (this.contender, this.scene, Drawn) = (contender, scene, new Pose[scene.Poses.Length]);
            }

            public string Name => contender.Name;

            public Pose[] Drawn { get; }

            public double FrameTime => Typical(frames);

            public double PushTime => Typical(pushes);

            public void Play(int round)
            {
                for (int frame = round * FramesPerRound; frame < (round + 1) * FramesPerRound; frame++)
                {
                    scene.NextFrame();
                    long start = Stopwatch.GetTimestamp();
                    foreach ((int first, int length) in scene.Packets) contender.Push(scene, first, length);
                    long pushed = Stopwatch.GetTimestamp();
                    contender.Sample(scene.Now, Drawn);
                    if (frame >= 0) (frames[frame], pushes[frame]) = (Stopwatch.GetTimestamp() - start, pushed - start);
                }
            }

            /// <summary>The median over the sends of the frames from one to the next, in ns an entity a frame.</summary>
            private double Typical(long[] ticks)
            {
                long[] sends = ticks.Select((each, frame) => (each, send: frame / Scene.FramesPerSend))
                    .GroupBy(frame => frame.send, (_, group) => group.Sum(frame => frame.each)).OrderBy(sum => sum).ToArray();
                return sends[sends.Length / 2] * 1e9 / Stopwatch.Frequency / Drawn.Length / Scene.FramesPerSend;
            }
        }
    }
}
