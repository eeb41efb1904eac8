#if UNITY_2021_3_OR_NEWER
using UnityEngine;

namespace Tickline
{
    /// <summary>Casts rays: Unity's physics finds the walls, and the server the hitboxes before them.</summary>
    internal sealed class Shots
    {
        private const float Skin = 0.001f;
        private const int MostPassed = 256;
        private const double GizmoSeconds = 3;

        private readonly Session session;
        private readonly (Vector3 From, Vector3 To, bool IsHit, double Until)[] recent = new (Vector3, Vector3, bool, double)[16];
        private readonly RewindHit[] hits = new RewindHit[32];
        private int next;

        public Shots(Session session) => this.session = session;

        public bool Cast(in Shot shot, out ShotHit hit)
        {
            hit = default;
            // A ray is often a client's word.
            if (!float.IsFinite(shot.Ray.origin.sqrMagnitude) || !(shot.Ray.direction.sqrMagnitude > 0.5f) || !(shot.Reach > 0) || shot.Layers == 0) return false;
            bool rewinds = session is ServerSession server && shot.Client is ulong client && server.HasClient(client);
            if (!rewinds) Physics.SyncTransforms();
            bool isHit = CastInScene(shot, !rewinds, out hit);
            if (!rewinds) return isHit;
            isHit |= CastInPicture(shot, isHit ? hit.Distance : shot.Reach, ref hit);
            recent[next] = (shot.Ray.origin, isHit ? hit.Point : shot.Ray.GetPoint(Mathf.Min(shot.Reach, 1000)), hit.IsHitbox, session.Frame.LocalTime + GizmoSeconds);
            next = (next + 1) % recent.Length;
            return isHit;
        }

        public void DrawGizmos()
        {
            foreach ((Vector3 from, Vector3 to, bool isHit, double until) in recent)
            {
                if (until <= session.Frame.LocalTime) continue;
                Gizmos.color = isHit ? Color.red : Color.gray;
                Gizmos.DrawLine(from, to);
                if (isHit) Gizmos.DrawWireSphere(to, 0.05f);
            }
        }

        private static bool IsShooters(in Shot shot, Collider collider) => shot.Shooter != null && collider.transform.IsChildOf(shot.Shooter.transform);

        /// <summary>A ray that starts inside a collider does not hit it, so each one that is passed is entered.</summary>
        private bool CastInScene(in Shot shot, bool takesHitboxes, out ShotHit hit)
        {
            PhysicsScene scene = (shot.Shooter != null ? shot.Shooter : session.Network.gameObject).scene.GetPhysicsScene();
            QueryTriggerInteraction triggers = takesHitboxes ? QueryTriggerInteraction.Collide : QueryTriggerInteraction.Ignore;
            float start = 0;
            for (int passed = 0; passed < MostPassed && start < shot.Reach; passed++)
            {
                if (!scene.Raycast(shot.Ray.GetPoint(start), shot.Ray.direction, out RaycastHit met, shot.Reach - start, shot.Layers, triggers)) break;
                Collider collider = met.collider;
                TicklineHitboxes hitboxes = HitboxesAbove(collider.transform);
                bool stops = hitboxes != null ? takesHitboxes && hitboxes.Has(collider) : !collider.isTrigger;
                if (stops && !IsShooters(shot, collider))
                {
                    hit = new ShotHit(collider, met.point, met.normal, start + met.distance, hitboxes != null);
                    return true;
                }
                start += met.distance + Skin;
            }
            hit = default;
            return false;
        }

        private bool CastInPicture(in Shot shot, float reach, ref ShotHit hit)
        {
            var ray = new RewindRay(shot.Ray.origin.ToDouble(), shot.Ray.direction.ToDouble(), reach);
            var filter = new ShotFilter { Layers = (uint)shot.Layers };
            int count = ((ServerSession)session).Server.RaycastAll(shot.Client.Value, ray, hits, filter, shot.View);
            for (int i = 0; i < count; i++)
            {
                // The object may have been destroyed since it was seen.
                if (!(session.Objects.Find(hits[i].Entity) is TicklineAnchor anchor) || anchor.Hitboxes == null) continue;
                Collider collider = anchor.Hitboxes.ColliderAt(hits[i].Hitbox);
                if (collider == null || IsShooters(shot, collider)) continue;
                hit = new ShotHit(collider, hits[i].Point.ToUnity(), hits[i].Normal.ToUnity(), (float)hits[i].Distance, true);
                return true;
            }
            return false;
        }

        private TicklineHitboxes HitboxesAbove(Transform place)
        {
            for (TicklineAnchor anchor = session.Objects.AnchorAbove(place); anchor != null; anchor = session.Objects.AnchorAbove(anchor.Frame.parent))
            {
                if (anchor.Hitboxes != null) return anchor.Hitboxes;
            }
            return null;
        }
    }
}
#endif
