using System;
using System.Collections.Generic;
using System.Linq;
using System.Numerics;

namespace Tickline.Benchmarks
{
    internal struct Pose
    {
        public Vector3 Position;
        public Quaternion Rotation;
    }

    /// <summary>What a client at 60 frames a second is told, when the server sends 20 times.</summary>
    internal sealed class Scene
    {
        public const int Depth = 32;
        public const int FramesPerSend = 3;
        public const double Delay = 0.105;

        private const int Steps = 16;
        private const int PacketSize = 40;
        private const double Loss = 0.05;

        private readonly Random random = new Random(1);
        private readonly Pose[][] walk = new Pose[Steps][];
        private readonly bool[] isSlow;
        private readonly bool isRough;

        /// <summary>In a rough scene half are sent at half rate, and all in a random order, in packets that may be lost.</summary>
        public Scene(int count, bool isRough)
        {
            this.isRough = isRough;
            (Indices, Ids, Poses) = (new int[count], new ulong[count], new Pose[count]);
            isSlow = Indices.Select(_ => isRough && random.Next(2) == 0).ToArray();
            walk[0] = Enumerable.Repeat(new Pose { Rotation = Quaternion.Identity }, count).ToArray();
            for (int step = 1; step < Steps; step++) walk[step] = walk[step - 1].Select(Moved).ToArray();
        }

        public int Frame { get; private set; }

        public double Now => Frame / 60.0;

        /// <summary>The parts of the three arrays that arrive in this frame, all stamped <see cref="Now"/>.</summary>
        public List<(int Start, int Length)> Packets { get; } = new List<(int, int)>();

        public int[] Indices { get; }

        public ulong[] Ids { get; }

        public Pose[] Poses { get; }

        public static ulong IdOf(int index)
        {
            ulong product = (ulong)(index + 1) * 0xD6E8FEB86659FD93;
            return product << 29 | product >> 35;
        }

        public void NextFrame()
        {
            Packets.Clear();
            if (++Frame % FramesPerSend != 0) return;
            int send = Frame / FramesPerSend, count = 0;
            for (int index = 0; index < Indices.Length; index++)
            {
                if (isSlow[index] && index % 2 != send % 2) continue;
                int place = isRough ? random.Next(count + 1) : count;
                Indices[count++] = Indices[place];
                Indices[place] = index;
            }
            // The walk is played forwards and backwards.
            Pose[] step = walk[Math.Abs(send % (2 * Steps - 2) - (Steps - 1))];
            for (int i = 0; i < count; i++) (Ids[i], Poses[i]) = (IdOf(Indices[i]), step[Indices[i]]);
            for (int start = 0, size = isRough ? PacketSize : count; start < count; start += size)
            {
                if (!isRough || random.NextDouble() >= Loss) Packets.Add((start, Math.Min(size, count - start)));
            }
        }

        private float Next() => (float)random.NextDouble();

        private Vector3 Direction() => Vector3.Normalize(new Vector3(Next(), Next(), Next()) - new Vector3(0.5f));

        private Pose Moved(Pose pose) => new Pose
        {
            Position = pose.Position + Direction() * Next(),
            Rotation = Quaternion.Normalize(pose.Rotation * Quaternion.CreateFromAxisAngle(Direction(), Next() * MathF.PI / 6)),
        };
    }
}
