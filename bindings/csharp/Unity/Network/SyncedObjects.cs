#if UNITY_2021_3_OR_NEWER
using System;
using System.Collections.Generic;
using UnityEngine;

namespace Tickline
{
    /// <summary>Keeps a session's objects in step with those that the networking library has spawned.</summary>
    internal sealed class SyncedObjects
    {
        private const int IndexBits = 8, IdBits = 55;

        private readonly Session session;
        private readonly Dictionary<ulong, SyncedObject> byId = new Dictionary<ulong, SyncedObject>();
        private readonly Dictionary<ulong, TicklineBehaviour> byEntity = new Dictionary<ulong, TicklineBehaviour>();
        private readonly Dictionary<Transform, TicklineAnchor> anchors = new Dictionary<Transform, TicklineAnchor>();
        private readonly List<TicklineBehaviour> candidates = new List<TicklineBehaviour>();
        private readonly List<TicklineBehaviour> refused = new List<TicklineBehaviour>();

        public SyncedObjects(Session session) => this.session = session;

        public List<SyncedObject> All { get; } = new List<SyncedObject>();

        public List<TicklineLift> Lifts { get; } = new List<TicklineLift>();

        public List<TicklineCharacter> Characters { get; } = new List<TicklineCharacter>();

        public List<TicklineAnimator> Animators { get; } = new List<TicklineAnimator>();

        public List<TicklineTransform> Transforms { get; } = new List<TicklineTransform>();

        public TicklineCharacter LocalCharacter => Characters.Find(character => character.IsLocal && character != null && character.isActiveAndEnabled);

        public TicklineBehaviour Find(ulong? entity) => entity.HasValue && byEntity.TryGetValue(entity.Value, out TicklineBehaviour part) && part != null ? part : null;

        /// <summary>The nearest synchronized transform at or above one.</summary>
        public TicklineAnchor AnchorAbove(Transform place)
        {
            for (; place != null; place = place.parent)
            {
                if (anchors.TryGetValue(place, out TicklineAnchor anchor)) return anchor;
            }
            return null;
        }

        public bool MarkForDestruction(GameObject root)
        {
            SyncedObject found = All.Find(each => each.Root == root);
            return found != null && (found.IsDoomed = true);
        }

        public void Refresh(TicklineBridge bridge)
        {
            for (int i = All.Count - 1; i >= 0; i--)
            {
                SyncedObject each = All[i];
                if (!each.IsSpawnedByLibrary && !each.IsPlayingOut) Remove(each);
                else RemoveDestroyedParts(each);
            }
            if (TicklineBehaviour.Unbound.Count == 0) return;
            candidates.Clear();
            foreach (TicklineBehaviour part in TicklineBehaviour.Unbound) candidates.Add(part);
            foreach (TicklineBehaviour part in candidates)
            {
                if (TicklineBehaviour.Unbound.Contains(part) && bridge.FindIdentity(part.gameObject) is ITicklineIdentity identity) Add(bridge, identity, part);
            }
        }

        public void Clear()
        {
            while (All.Count > 0) Remove(All[All.Count - 1]);
            foreach (TicklineBehaviour part in refused)
            {
                if (part != null && part.isActiveAndEnabled) TicklineBehaviour.Unbound.Add(part);
            }
        }

        private void Add(TicklineBridge bridge, ITicklineIdentity identity, TicklineBehaviour first)
        {
            if (byId.TryGetValue(identity.Id, out SyncedObject old) && !old.IsSpawnedByLibrary) Remove(old);
            TicklineBehaviour[] parts = Array.FindAll(
                identity.Root.GetComponentsInChildren<TicklineBehaviour>(true), part => bridge.FindIdentity(part.gameObject)?.Root == identity.Root);
            string fault = byId.TryGetValue(identity.Id, out old)
                ? old.Root == identity.Root ? "it was added after its object was spawned" : $"{old.Root.name} has the id {identity.Id} already"
                : identity.Id >> IdBits != 0 ? $"its id, {identity.Id}, is not below 2^{IdBits}"
                : parts.Length > 1 << IndexBits ? $"its object has more than {1 << IndexBits} synchronized components" : null;
            if (fault != null)
            {
                TicklineBehaviour.Unbound.Remove(first);
                refused.Add(first);
                Debug.LogError($"The {first.GetType().Name} of {first.name} is not synchronized: {fault}.", first);
                return;
            }
            var synced = new SyncedObject(session, identity);
            byId.Add(synced.Id, synced);
            All.Add(synced);
            for (int index = 0; index < parts.Length; index++) Bind(synced, parts[index], synced.Id << IndexBits | (uint)index);
            foreach (TicklineHitboxes hitboxes in synced.Root.GetComponentsInChildren<TicklineHitboxes>(true))
            {
                if (AnchorAbove(hitboxes.transform) is TicklineAnchor anchor && anchor.Synced == synced) anchor.Hitboxes = hitboxes;
            }
            foreach (TicklineBehaviour part in parts) Start(part);
            session.OnAdded(synced);
        }

        private void Bind(SyncedObject synced, TicklineBehaviour part, ulong entity)
        {
            TicklineBehaviour.Unbound.Remove(part);
            part.Bind(synced, entity);
            synced.Parts.Add(part);
            if (part is TicklineAnchor anchor) anchors.TryAdd(anchor.BindFrame(), anchor);
        }

        private void Start(TicklineBehaviour part)
        {
            try
            {
                if (part is TicklineAnchor anchor && anchors[anchor.Frame] != anchor)
                {
                    throw new ArgumentException($"a {anchors[anchor.Frame].GetType().Name} moves {anchor.Frame.name} already.");
                }
                part.Prepare();
                session.OnAdded(part);
                byEntity.Add(part.Entity, part);
                ListOf(part).Add(part);
            }
            catch (Exception refusal) when (refusal is TicklineException || refusal is ArgumentException)
            {
                Debug.LogError($"The {part.GetType().Name} of {part.name} is not synchronized: {refusal.Message}", part);
            }
        }

        private void Remove(SyncedObject synced)
        {
            foreach (TicklineBehaviour part in synced.Parts) Unbind(part);
            All.Remove(synced);
            byId.Remove(synced.Id);
            if (!synced.IsDoomed) synced.SetShown(true);
            else if (synced.Root != null) UnityEngine.Object.Destroy(synced.Root);
        }

        private void RemoveDestroyedParts(SyncedObject synced)
        {
            for (int i = synced.Parts.Count - 1; i >= 0; i--)
            {
                if (synced.Parts[i] != null) continue;
                Unbind(synced.Parts[i]);
                synced.Parts.RemoveAt(i);
            }
        }

        private void Unbind(TicklineBehaviour part)
        {
            if (part.IsSpawned) session.OnRemoved(part);
            if (part is TicklineAnchor anchor && anchors.TryGetValue(anchor.Frame, out TicklineAnchor known) && ReferenceEquals(known, anchor)) anchors.Remove(anchor.Frame);
            byEntity.Remove(part.Entity);
            ListOf(part).Remove(part);
            part.Unbind();
        }

        private System.Collections.IList ListOf(TicklineBehaviour part) => part switch
        {
            TicklineLift _ => Lifts,
            TicklineCharacter _ => Characters,
            TicklineAnimator _ => Animators,
            _ => (System.Collections.IList)Transforms,
        };
    }
}
#endif
