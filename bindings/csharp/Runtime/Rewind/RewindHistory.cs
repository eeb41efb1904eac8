using System;
using Tickline.Native;
using static Tickline.Native.Api;

namespace Tickline
{
    /// <summary>
    /// The server's history of hitboxes, in which shots are judged as the shooter saw them. Every query takes the view
    /// that came with the input; null means the world at the query's tick. Queries that fill a slice return how many
    /// they wrote, and each has an overload that says whether more were found. Rays and spheres keep the nearest.
    /// </summary>
    public sealed unsafe class RewindHistory : NativeObject
    {
        /// <summary>For <see cref="MarkSent"/>: every client.</summary>
        public const int AllViewers = unchecked((int)TL_REWIND_ALL_VIEWERS);

        /// <summary>Allocates all that the history will ever need. It takes its tick rate from the server's clock, and does not keep it.</summary>
        public RewindHistory(Clock clock, RewindConfig config = default)
        {
            tl_rewind_config raw = config.Filled();
            tl_rewind rewind;
            Check(tl_rewind_create(&raw, NotNull(clock, nameof(clock)).Handle, &rewind), clock);
            Own(rewind.id, id => tl_rewind_destroy(new tl_rewind { id = id }));
        }

        /// <summary>For the raw layer. Keep this object alive while it is in use.</summary>
        public tl_rewind Handle => new tl_rewind { id = Id };

        /// <summary>What the history holds now.</summary>
        public RewindStats Stats
        {
            get
            {
                tl_rewind_stats stats = RewindStats.Blank;
                Check(tl_rewind_get_stats(Handle, &stats));
                return new RewindStats(stats);
            }
        }

        /// <summary>Forgets every tick, as for a new session.</summary>
        public void Clear() => Check(tl_rewind_clear(Handle));

        /// <summary>Starts the records of a later tick. An entity that is not recorded in it has ceased to exist.</summary>
        public void BeginTick(long tick) => Check(tl_rewind_begin_tick(Handle, tick));

        /// <summary>Records an entity as it is at the end of the tick, after its parent. A platform may have no hitboxes.</summary>
        public void Record(in RewindBody body, ReadOnlySlice<Hitbox> hitboxes = default)
        {
            tl_rewind_body raw = body.Filled();
            fixed (Hitbox* first = hitboxes)
            {
                Check(tl_rewind_record(Handle, &raw, Hitbox.RequireSet(first, hitboxes.Length), hitboxes.Count, (uint)sizeof(Hitbox)));
            }
        }

        /// <summary>For entities that are not in every snapshot: this tick's records of them went to a viewer below 256.</summary>
        public void MarkSent(int viewer, ReadOnlySlice<ulong> entities)
        {
            fixed (ulong* first = entities) Check(tl_rewind_mark_sent(Handle, (uint)viewer, first, entities.Count));
        }

        /// <summary>Says how much of a view is granted. Every query makes the same check by itself.</summary>
        public RewindGrant CheckClaim(in RewindQuery query, InputView? view)
        {
            var asker = new Asker(query, view);
            tl_rewind_grant grant = RewindGrant.Blank;
            Check(tl_rewind_check_claim(Handle, &asker.Query, Asker.ViewOf(&asker), &grant));
            return new RewindGrant(grant);
        }

        /// <summary>Finds the first hitbox along a ray.</summary>
        public bool Raycast(in RewindQuery query, InputView? view, in RewindRay ray, out RewindHit hit)
        {
            var asker = new Asker(query, view);
            tl_ray shot = ray.Filled();
            tl_rewind_hit found = RewindHit.Blank;
            Status status = Check(tl_rewind_raycast(Handle, &asker.Query, Asker.ViewOf(&asker), &shot, &found));
            hit = new RewindHit(found);
            return status != Status.RewindMiss;
        }

        /// <summary>Finds every hitbox along a ray, nearest first.</summary>
        public int RaycastAll(in RewindQuery query, InputView? view, in RewindRay ray, Slice<RewindHit> hits) =>
            RaycastAll(query, view, ray, hits, out _);

        /// <summary>The same, and says whether there were more than fit.</summary>
        public int RaycastAll(in RewindQuery query, InputView? view, in RewindRay ray, Slice<RewindHit> hits, out bool truncated)
        {
            var asker = new Asker(query, view);
            tl_ray shot = ray.Filled();
            uint count;
            fixed (RewindHit* first = hits)
            {
                uint stride = StateSize(first);
                int status = tl_rewind_raycast_all(Handle, &asker.Query, Asker.ViewOf(&asker), &shot, (tl_rewind_hit*)first, hits.Count, stride, &count);
                truncated = Check(status) == Status.RewindTruncated;
            }
            return Written(count, hits.Length);
        }

        /// <summary>Finds every hitbox that touches a sphere, nearest to its centre first.</summary>
        public int OverlapSphere(in RewindQuery query, InputView? view, in RewindSphere sphere, Slice<RewindHit> hits) =>
            OverlapSphere(query, view, sphere, hits, out _);

        /// <summary>The same, and says whether there were more than fit.</summary>
        public int OverlapSphere(in RewindQuery query, InputView? view, in RewindSphere sphere, Slice<RewindHit> hits, out bool truncated)
        {
            var asker = new Asker(query, view);
            tl_sphere blast = sphere.Filled();
            uint count;
            fixed (RewindHit* first = hits)
            {
                uint stride = StateSize(first);
                int status = tl_rewind_overlap_sphere(Handle, &asker.Query, Asker.ViewOf(&asker), &blast, (tl_rewind_hit*)first, hits.Count, stride, &count);
                truncated = Check(status) == Status.RewindTruncated;
            }
            return Written(count, hits.Length);
        }

        /// <summary>Where the client saw one entity. False if it was not alive then.</summary>
        public bool TryGetPose(in RewindQuery query, InputView? view, ulong entity, out RewindPose pose)
        {
            var asker = new Asker(query, view);
            tl_rewind_pose raw = RewindPose.Blank;
            bool isAlive = CheckFound(tl_rewind_get_pose(Handle, &asker.Query, Asker.ViewOf(&asker), entity, &raw));
            pose = new RewindPose(raw);
            return isAlive;
        }

        /// <summary>Where the client saw every entity that was alive.</summary>
        public int GetPoses(in RewindQuery query, InputView? view, Slice<RewindPose> poses) =>
            GetPoses(query, view, poses, out _);

        /// <summary>The same, and says whether there were more than fit.</summary>
        public int GetPoses(in RewindQuery query, InputView? view, Slice<RewindPose> poses, out bool truncated)
        {
            var asker = new Asker(query, view);
            uint count;
            fixed (RewindPose* first = poses)
            {
                uint stride = StateSize(first);
                int status = tl_rewind_get_poses(Handle, &asker.Query, Asker.ViewOf(&asker), (tl_rewind_pose*)first, poses.Count, stride, &count);
                truncated = Check(status) == Status.RewindTruncated;
            }
            return Written(count, poses.Length);
        }

        /// <summary>An entity's hitboxes as the client saw them, relative to its pose; none if it was not alive then.</summary>
        public int GetHitboxes(in RewindQuery query, InputView? view, ulong entity, Slice<Hitbox> hitboxes) =>
            GetHitboxes(query, view, entity, hitboxes, out _);

        /// <summary>The same, and says whether there were more than fit.</summary>
        public int GetHitboxes(in RewindQuery query, InputView? view, ulong entity, Slice<Hitbox> hitboxes, out bool truncated)
        {
            var asker = new Asker(query, view);
            uint count = 0;
            fixed (Hitbox* first = hitboxes)
            {
                // Stating the size must not pass for setting a hitbox, if none is written.
                var raw = (tl_hitbox*)first;
                uint size = raw->size, stride = StateSize(first);
                int status = tl_rewind_get_hitboxes(Handle, &asker.Query, Asker.ViewOf(&asker), entity, raw, hitboxes.Count, stride, &count);
                if (count == 0 && hitboxes.Length > 0) raw->size = size;
                CheckFound(status);
                truncated = status == TL_REWIND_TRUNCATED;
                return Written(count, hitboxes.Length);
            }
        }

        /// <summary>With no room at all, the library counts what it found instead.</summary>
        private static int Written(uint count, int room) => Math.Min((int)count, room);

        /// <summary>Writes the size into an array's first item, where it counts for all, and returns it.</summary>
        private static uint StateSize<TItem>(TItem* first) where TItem : unmanaged => *(uint*)first = (uint)sizeof(TItem);

        /// <summary>The two arguments of every query, on the stack.</summary>
        private struct Asker
        {
            public tl_rewind_query Query;
            private tl_view view;
            private readonly bool hasView;

            public Asker(in RewindQuery query, InputView? view)
            {
                Query = query.Filled();
                this.view = view.GetValueOrDefault().Raw;
                hasView = view.HasValue;
            }

            public static tl_view* ViewOf(Asker* asker) => asker->hasView ? &asker->view : null;
        }
    }
}
