using System;
using System.Linq;
using Tickline.Native;

namespace Tickline.Benchmarks
{
    /// <summary>One interpolator, called once for all the entities or once for each.</summary>
    internal sealed class Interpolated : IContender
    {
        private readonly SnapshotInterpolator<Pose> interpolator;
        private readonly ulong[] ids;
        private readonly Status[] statuses;
        private readonly bool isBatched;

        public Interpolated(int count, bool isBatched)
        {
            interpolator = new SnapshotInterpolator<Pose>(new InterpolatorConfig { MaxEntities = count, Depth = Scene.Depth });
            (ids, statuses, this.isBatched) = (Enumerable.Range(0, count).Select(Scene.IdOf).ToArray(), new Status[count], isBatched);
            foreach (ulong id in ids) interpolator.Add(id);
        }

        public string Name => isBatched ? "interpolator, batches" : "interpolator, a call each";

        public void Push(Scene scene, int start, int length)
        {
            (double time, ulong[] sent, Pose[] poses) = (scene.Now, scene.Ids, scene.Poses);
            if (isBatched) interpolator.PushMany(sent.AsSpan(start, length), time, poses.AsSpan(start, length));
            else for (int i = start; i < start + length; i++) interpolator.Push(sent[i], time, poses[i]);
        }

        public void Sample(double now, Pose[] poses)
        {
            interpolator.Advance(new Frame(new tl_frame
            {
                size = (uint)Packets.SizeOf<tl_frame>(),
                flags = Api.TL_FRAME_STARTED,
                local_time = now,
                server_time = now,
                render_time = now - Scene.Delay,
            }));
            if (isBatched) interpolator.SampleMany(ids, poses, statuses);
            else for (int i = 0; i < ids.Length; i++) statuses[i] = interpolator.Sample(ids[i], ref poses[i]);
        }
    }

    /// <summary>A stream, and so a clock, for each entity.</summary>
    internal sealed class Streams : IContender
    {
        private readonly SnapshotStream<Pose>[] streams;

        public Streams(int count)
        {
            streams = Enumerable.Range(0, count).Select(_ => new SnapshotStream<Pose>()).ToArray();
            // The default policy does its usual work, and these bounds then give the others' delay.
            var policy = new DelayPolicy { MinDelay = Scene.Delay, MaxDelay = Scene.Delay };
            foreach (SnapshotStream<Pose> stream in streams) stream.SetPolicy(policy);
        }

        public string Name => "a stream each";

        public void Push(Scene scene, int start, int length)
        {
            (double time, int[] indices, Pose[] poses) = (scene.Now, scene.Indices, scene.Poses);
            for (int i = start; i < start + length; i++) streams[indices[i]].Push(time, time, poses[i]);
        }

        public void Sample(double now, Pose[] poses)
        {
            for (int i = 0; i < streams.Length; i++) streams[i].Sample(now, ref poses[i]);
        }
    }
}
