using System;
using Tickline.Native;
using static Tickline.Native.Api;

namespace Tickline.Replication
{
    public sealed unsafe partial class Server
    {
        /// <summary>Gives an entity these hitboxes from this tick on, in place of its kind's. Keep their order, since shots blend them.</summary>
        public void SetHitboxes(ulong entity, ReadOnlySlice<Hitbox> hitboxes)
        {
            fixed (Hitbox* first = hitboxes)
            {
                Check(tl_server_set_hitboxes(Handle, entity, Hitbox.RequireSet(first, hitboxes.Length), hitboxes.Count, (uint)sizeof(Hitbox)));
            }
        }

        /// <summary>
        /// Finds the first hitbox along a ray, as a client saw the world when it made its input of this tick. A game whose shots
        /// come another way passes the <see cref="Client.View"/> that was sent with the shot.
        /// </summary>
        public bool Raycast(ulong client, in RewindRay ray, out RewindHit hit, ShotFilter filter = default, InputView? view = null)
        {
            tl_shot_filter only = filter.Filled();
            tl_view seen = view.GetValueOrDefault().Raw;
            tl_ray shape = ray.Filled();
            tl_rewind_hit found = RewindHit.Blank;
            Status status = Check(tl_server_raycast(Handle, client, &only, view.HasValue ? &seen : null, &shape, &found));
            hit = new RewindHit(found);
            return status != Status.RewindMiss;
        }

        /// <summary>Finds every hitbox along a ray, nearest first, and gives how many it wrote.</summary>
        public int RaycastAll(ulong client, in RewindRay ray, Slice<RewindHit> hits, ShotFilter filter = default, InputView? view = null) =>
            RaycastAll(client, ray, hits, out _, filter, view);

        /// <summary>The same, and says whether there were more than fit.</summary>
        public int RaycastAll(ulong client, in RewindRay ray, Slice<RewindHit> hits, out bool truncated, ShotFilter filter = default, InputView? view = null)
        {
            tl_shot_filter only = filter.Filled();
            tl_view seen = view.GetValueOrDefault().Raw;
            tl_ray shape = ray.Filled();
            uint count;
            fixed (RewindHit* first = hits)
            {
                // The size in the first item counts for all.
                uint stride = *(uint*)first = (uint)sizeof(RewindHit);
                int status = tl_server_raycast_all(Handle, client, &only, view.HasValue ? &seen : null, &shape, (tl_rewind_hit*)first, hits.Count, stride, &count);
                truncated = Check(status) == Status.RewindTruncated;
            }
            return Math.Min((int)count, hits.Length);
        }

        /// <summary>Finds every hitbox that touches a sphere, nearest to its centre first.</summary>
        public int OverlapSphere(ulong client, in RewindSphere sphere, Slice<RewindHit> hits, ShotFilter filter = default, InputView? view = null) =>
            OverlapSphere(client, sphere, hits, out _, filter, view);

        /// <summary>The same, and says whether there were more than fit.</summary>
        public int OverlapSphere(ulong client, in RewindSphere sphere, Slice<RewindHit> hits, out bool truncated, ShotFilter filter = default, InputView? view = null)
        {
            tl_shot_filter only = filter.Filled();
            tl_view seen = view.GetValueOrDefault().Raw;
            tl_sphere shape = sphere.Filled();
            uint count;
            fixed (RewindHit* first = hits)
            {
                // The size in the first item counts for all.
                uint stride = *(uint*)first = (uint)sizeof(RewindHit);
                int status = tl_server_overlap_sphere(Handle, client, &only, view.HasValue ? &seen : null, &shape, (tl_rewind_hit*)first, hits.Count, stride, &count);
                truncated = Check(status) == Status.RewindTruncated;
            }
            return Math.Min((int)count, hits.Length);
        }

        /// <summary>An entity's state as a client drew it, for hit tests of the game's own. False if it was not drawn.</summary>
        public bool TryGetDrawnState<T>(ulong client, ulong entity, out T state, InputView? view = null) where T : unmanaged
        {
            tl_view seen = view.GetValueOrDefault().Raw;
            T drawn = default;
            Status status = Check(tl_server_get_drawn_state(Handle, client, view.HasValue ? &seen : null, entity, &drawn, (uint)sizeof(T)));
            state = drawn;
            return status != Status.EntityAbsent;
        }

        /// <summary>Says how much of a view is granted. Every shot makes the same check by itself.</summary>
        public RewindGrant CheckClaim(ulong client, InputView? view = null)
        {
            tl_view seen = view.GetValueOrDefault().Raw;
            tl_rewind_grant grant = RewindGrant.Blank;
            Check(tl_server_check_claim(Handle, client, view.HasValue ? &seen : null, &grant));
            return new RewindGrant(grant);
        }
    }
}
