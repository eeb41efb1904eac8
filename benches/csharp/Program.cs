using System;

namespace Tickline.Benchmarks
{
    internal static class Program
    {
        private static int Main()
        {
            Func<int, IContender> floats = count => new ManagedRings(count, usesNumerics: false);
            Func<int, IContender> numerics = count => new ManagedRings(count, usesNumerics: true);
            Func<int, IContender> batches = count => new Interpolated(count, isBatched: true);
            Func<int, IContender> calls = count => new Interpolated(count, isBatched: false);
            bool agree = Race.Report("even, 1,000 poses", 1000, isRough: false, floats, numerics, batches)
                & Race.Report("rough, 1,000 poses", 1000, isRough: true, floats, numerics, batches)
                & Race.Report("even, 64 poses", 64, isRough: false, floats, numerics, calls, count => new Streams(count));
            if (!agree) Console.Error.WriteLine("error: the contenders drew different poses");
            return agree ? 0 : 1;
        }
    }
}
